"""Finds the words that ask for an extreme, a comparison, a change, a total or a mean."""

from collections.abc import Sequence

from d2t_jax.facts import english
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.reader.mentions import Asked, Cue, Mention, Phrase, Quantity, Selector
from d2t_jax.facts.reader.phrases import FAR, TIGHT, best_measures, distance
from d2t_jax.facts.reader.quantities import longest_phrase
from d2t_jax.facts.reader.sentence import Sentence
from d2t_jax.facts.vocabulary import OWN, SAME

_ASKED: dict[str, tuple[Asked, int]] = {
    "total": ("total", 1),
    "mean": ("mean", 1),
    "highest": ("extreme", 1),
    "lowest": ("extreme", -1),
    "more": ("comparison", 1),
    "less": ("comparison", -1),
    "rise": ("change", 1),
    "fall": ("change", -1),
}
_DIMENSIONS = {
    english.stem(word): x
    for word, x in (("duration", "time"), ("weight", "mass"), ("speed", "speed"))
}
_JUDGEMENTS = ("better", "best", "worse", "worst", "improved")


def find_cues(sentence: Sentence, facts: Facts) -> list[Cue]:
    """Returns the cues among the free tokens. The "maximum" of a header is none."""
    free = sentence.free(Phrase)
    keys = [token.key * is_free for token, is_free in zip(sentence.tokens, free, strict=True)]
    for phrase in sentence.all(Phrase):
        for at in (
            at for words in phrase.matches.values() for at, x in words.items() if x.strength == OWN
        ):
            if (
                english.CUES.get((keys[at],)) not in ("mean", "total")
                and not longest_phrase(keys, at - 1, english.ADJECTIVES)[1:]
            ):
                keys[at] = ""
    found: list[Cue] = []
    for at in range(len(keys)):
        if (not found or at >= found[-1].last) and (cue := _cue_at(keys, at, facts)):
            found.append(cue)
    return found


def _cue_at(keys: Sequence[str], at: int, facts: Facts) -> Cue | None:
    if words := longest_phrase(keys, at, english.ADJECTIVES):
        adjective = english.ADJECTIVES[words]
        asks: Asked = "extreme" if adjective.is_superlative else "comparison"
        signs = {
            x: sign for stem, sign in reversed(adjective.senses) for x in _meant_by(stem, facts)
        }
        # "Youngest" is about dates only where no column gives an age.
        signs = {x: sign for x, sign in signs.items() if x in facts.of_kind("number")} or signs
        return Cue(
            at,
            at + len(words),
            asks,
            adjective.senses[0][1],
            dict(reversed(signs.items())),
            is_adjective=True,
        )
    if words := longest_phrase(keys, at, english.CUES):
        cue = Cue(at, at + len(words), *_ASKED[english.CUES[words]])
        if keys[at].startswith("out"):  # "Outsold" names its own measure.
            cue.signs = dict.fromkeys(_meant_by(english.stem(keys[at][3:]), facts), cue.sign)
            cue.is_adjective = bool(cue.signs)
        return cue
    if keys[at] in ("before", "after") and (dates := facts.of_kind("date")):
        sign = 1 if keys[at] == "after" else -1
        return Cue(at, at + 1, "comparison", sign, dict.fromkeys(dates, sign), is_adjective=True)
    return None


def _meant_by(stem: str, facts: Facts) -> list[int]:
    """Returns the measures that a word such as "weight" names, or else whose unit suits it."""
    if stem == "date":
        return facts.of_kind("date")
    matches = facts.vocabulary.stem_matches(stem)
    own = [x for x in facts.of_kind("number") if x in matches]
    by_unit = [
        at
        for at, x in enumerate(facts.measures)
        if x.unit and x.unit.dimension == _DIMENSIONS.get(stem)
    ]
    return [x for x in own if matches[x].strength >= SAME] or own or by_unit


def settle(sentence: Sentence, facts: Facts) -> None:
    """Drops each cue that is none in its place, and each header's word that is only a cue."""
    numeric = set(facts.of_kind("number"))
    headers = [x for x in sentence.all(Phrase) if x.matches.keys() & numeric]
    for cue in sentence.all(Cue):
        same = [x for x in headers if (x.first, x.last) == (cue.first, cue.last)]
        # "Lowest" is a row's minimum temperature, unless the sentence has named a measure.
        others = [
            x for x in headers if x not in same and (x.first <= cue.last or cue.asks != "extreme")
        ]
        is_header = any(
            len(facts.vocabulary.words[x]) == 1 for phrase in same for x in phrase.matches
        )
        if others and not (is_header and cue.asks == "total"):
            sentence.replace(same)
        if _is_idle(cue, sentence, facts):
            sentence.replace([cue])


def _is_idle(cue: Cue, sentence: Sentence, facts: Facts) -> bool:
    word, before = sentence.key(cue.first), sentence.key(cue.first - 1)
    if any(
        x.first <= cue.first < x.last
        and x.last - x.first > 1
        and cue.asks in ("total", "mean")
        and any(len(words) == len(facts.vocabulary.words[n]) for n, words in x.matches.items())
        for x in sentence.all(Phrase)
    ):
        return True  # The header is "total bill".
    if word == "top":  # "The top three".
        return any(x.first == cue.last and not x.is_ordinal for x in sentence.all(Quantity))
    if word in ("most", "least"):  # "Most games", "the most of all" and "at least".
        is_marked = before in ("the", "its", "their", "his", "her") or before in english.ORDINALS
        is_marked |= "'" in sentence.gap(cue.first).replace("’", "'") or before in (
            "nd",
            "rd",
            "th",
        )
        return not (
            is_marked
            or cue.is_adjective
            or cue.last == len(sentence.tokens)
            or (cue.first > 0 and sentence.key(cue.last) in ("in", "on"))
        )
    if word in ("before", "after", "above", "below", "behind"):  # "55 km below the surface".
        sides = [*sentence.all(Selector), *(x for x in sentence.all(Cue) if x.asks == "mean")]
        return not any(0 <= x.first - cue.last <= 1 for x in sides)
    if cue.asks == "change":  # "More rain fell", or "the tower rises 21 metres".
        values = sentence.all(Selector)
        has_times = any(facts.measures[x].kind == "date" for x in facts.keys)
        has_times |= any(x.ends for x in values) or len({min(x.options) for x in values}) < len(
            values
        )
        return not has_times or any(
            x.asks == "comparison" and 0 < cue.first - x.first < 4 for x in sentence.all(Cue)
        )
    return False


def aim(cue: Cue, sentence: Sentence, values: Sequence[Mention], facts: Facts) -> None:
    """Decides which measures a cue is about, from the headers and figures around it."""
    ordered = {*facts.of_kind("number"), *cue.signs} - {x for x in facts.keys if x not in cue.signs}
    spans = [
        (x, 0.5 if x.first < cue.last < x.last else distance(sentence, x, cue, values))
        for x in sentence.all(Phrase)
        if not cue.first <= x.first < x.last <= cue.last
    ]
    following = [(x, far) for x, far in spans if far <= TIGHT and x.last > cue.last]
    spans = [
        (x, far)
        for x, far in spans
        if ordered & x.matches.keys() and not (isinstance(x.owner, Selector) and far > 0.5)
    ]
    tight = [(x, far) for x, far in spans if (x, far) in following]
    named = best_measures(tight, ordered, facts)
    is_sure = any(
        m.strength >= SAME for x, _ in tight for n in named for m in x.matches.get(n, {}).values()
    )
    if cue.is_adjective and not is_sure and (cue.signs or not _is_of_size(cue, sentence)):
        # "The oldest" is about age or dates, whatever else the sentence names.
        near = best_measures([(x, far) for x, far in spans if far <= FAR], {*cue.signs}, facts)
        cue.signs = {x: cue.signs[x] for x in near} or cue.signs
        return
    # A header of text, as in "the highest score" over "3-2", leaves the cue nothing to rank.
    is_text = any(
        not x.matches.keys() & {*facts.keys, *ordered}
        and len(facts.columns[min(x.matches)].groups) > len(facts) / 2
        and not (isinstance(x.owner, Selector) and x.matches.keys() & x.owner.options.keys())
        for x, _ in following
    )
    if not (named or is_text):
        measured = {x for x in ordered if facts.measures[x].role not in ("position", "identifier")}
        named = _from_afar(cue, spans, values, measured, facts)
    cue.signs = {x: cue.signs.get(x, cue.sign) for x in named}
    if sentence.key(cue.last - 1) in _JUDGEMENTS:
        unwanted = set(map(english.stem, english.WORDS["unwanted"]))
        own = {x: unwanted.isdisjoint(map(english.stem, facts.vocabulary.words[x])) for x in named}
        cue.signs = {
            x: cue.sign if is_wanted else -cue.sign for x, is_wanted in own.items() if is_sure
        }


def _is_of_size(cue: Cue, sentence: Sentence) -> bool:
    """Returns whether an adjective can describe any measure, as "largest" can."""
    return sentence.key(cue.last - 1).startswith(("larg", "bigg", "small"))


def _from_afar(
    cue: Cue,
    spans: Sequence[tuple[Phrase, float]],
    values: Sequence[Mention],
    ordered: set[int],
    facts: Facts,
) -> list[int]:
    """Returns the measures of the nearest header, or figure, or earlier header, or the only one."""
    nearest = min((far for _, far in spans), default=FAR)
    close = [(x, far) for x, far in spans if far <= min(nearest, FAR) + 1]
    figures = [x for x in values if isinstance(x, Quantity) and x.is_bound]
    figure = min(figures, key=lambda x: abs(x.first - cue.first), default=None)
    earlier = [(x, far) for x, far in spans if x.first < cue.first]
    only = (
        facts.of_kind("number")
        if len(facts.of_kind("number")) == 1 and len(facts.measures) < 5
        else []
    )
    return (
        best_measures(close, ordered, facts)
        or (figure.measures if figure else [])
        or best_measures(earlier[-1:], ordered, facts)
        or only
    )
