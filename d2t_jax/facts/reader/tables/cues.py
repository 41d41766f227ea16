"""Finds the words that ask for an extreme, a comparison, a change, a total or a mean."""

from collections.abc import Sequence

from d2t_jax.facts import english
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.reader.tables.mentions import Asked, Cue, Phrase, Quantity, Selector
from d2t_jax.facts.reader.tables.quantities import longest_phrase
from d2t_jax.facts.reader.tables.sentence import TableSentence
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


def find_cues(sentence: TableSentence, facts: Facts) -> list[Cue]:
    """Returns the cues among the free tokens. The "maximum" of a header is none."""
    free = sentence.free(Phrase)
    keys = [token.key * is_free for token, is_free in zip(sentence.tokens, free, strict=True)]
    matches = (x for phrase in sentence.all(Phrase) for x in phrase.matches.values())
    for at in {at for words in matches for at, match in words.items() if match.strength == OWN}:
        is_sum = english.CUES.get((keys[at],)) in ("mean", "total")
        if not (is_sum or len(longest_phrase(keys, at - 1, english.ADJECTIVES)) > 1):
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
        signs: dict[int, int] = {}
        for stem, sign in adjective.senses:
            signs |= {x: sign for x in _meant_by(stem, facts) if x not in signs}
        # "Youngest" is about dates only where no column gives an age.
        signs = {x: sign for x, sign in signs.items() if x in facts.of_kind("number")} or signs
        return Cue(at, at + len(words), asks, adjective.senses[0][1], signs, is_adjective=True)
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


def settle(sentence: TableSentence, facts: Facts) -> None:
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


def _is_idle(cue: Cue, sentence: TableSentence, facts: Facts) -> bool:
    word = sentence.key(cue.first)
    if cue.asks == "total":  # The header may be "total bill".
        around = [x for x in sentence.all(Phrase) if x.first <= cue.first < x.last]
        matches = (item for phrase in around for item in phrase.matches.items())
        return any(1 < len(words) == len(facts.vocabulary.words[x]) for x, words in matches)
    if cue.asks == "change":  # "More rain fell", or "the tower rises 21 metres".
        earlier = [x for x in sentence.all(Cue) if 0 < cue.first - x.first < 4]
        return any(x.asks == "comparison" for x in earlier) or not _has_times(sentence, facts)
    if word == "top":  # "The top three".
        return any(x.first == cue.last and not x.is_ordinal for x in sentence.all(Quantity))
    if word in ("most", "least"):
        return not (cue.is_adjective or _is_superlative(cue, sentence))
    if word in ("before", "after", "above", "below", "behind"):  # "55 km below the surface".
        sides = [*sentence.all(Selector), *(x for x in sentence.all(Cue) if x.asks == "mean")]
        return not any(0 <= x.first - cue.last <= 1 for x in sides)
    return False


def _has_times(sentence: TableSentence, facts: Facts) -> bool:
    """Returns whether anything can change: the rows run over dates, or two are set apart."""
    values = sentence.all(Selector)
    has_two = any(x.ends for x in values) or len({min(x.options) for x in values}) < len(values)
    return has_two or any(facts.measures[x].kind == "date" for x in facts.keys)


def _is_superlative(cue: Cue, sentence: TableSentence) -> bool:
    """Returns whether a "most" is that of "the most games", and not of "most games"."""
    before = sentence.key(cue.first - 1)
    is_ranked = before in english.ORDINALS or before in ("nd", "rd", "th")
    is_owned = before in english.WORDS["pronouns"] or sentence.follows_possessive(cue.first)
    is_last = cue.first > 0 and sentence.key(cue.last) in ("", "in", "on")
    return before == "the" or is_ranked or is_owned or is_last
