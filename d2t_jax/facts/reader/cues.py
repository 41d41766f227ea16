"""Finds the words that ask for an extreme, a comparison, a change, a total or a mean."""

from collections.abc import Iterator, Sequence

from d2t_jax.facts import english
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.reader.mentions import Asked, Cue, Mention, Phrase, Quantity, Selector
from d2t_jax.facts.reader.phrases import FAR, best_measures, distance
from d2t_jax.facts.reader.quantities import longest_phrase
from d2t_jax.facts.tokens import Token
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


def find_cues(
    tokens: Sequence[Token], free: Sequence[bool], phrases: Sequence[Phrase], facts: Facts
) -> Iterator[Cue]:
    """Yields the cues among the free tokens. A header's own word, as in "total cost", is none."""
    keys = [token.key if is_free else "" for token, is_free in zip(tokens, free, strict=True)]
    named = {
        at
        for phrase in phrases
        for words in phrase.matches.values()
        for at, match in words.items()
        if match.strength == OWN and english.CUES.get((keys[at],)) not in ("mean", "total")
    }
    at = 0
    while at < len(keys):
        adjective, plain = (longest_phrase(keys, at, x) for x in (english.ADJECTIVES, english.CUES))
        size = max(len(adjective), len(plain), 1)
        if at in named and size == 1:
            pass
        elif adjective:
            yield _of_adjective(at, size, english.ADJECTIVES[adjective], facts)
        elif plain:
            cue = Cue(at, at + size, *_ASKED[english.CUES[plain]])
            if keys[at].startswith("out"):  # "Outsold" names its own measure.
                own = facts.vocabulary.matches(keys[at].removeprefix("out"))
                best = [x for x, match in own.items() if match.strength >= SAME] or [*own]
                cue.signs, cue.is_adjective = dict.fromkeys(best, cue.sign), bool(best)
            yield cue
        elif keys[at] in ("before", "after") and facts.of_kind("date"):
            sign = 1 if keys[at] == "after" else -1
            signs = dict.fromkeys(facts.of_kind("date"), sign)
            yield Cue(at, at + 1, "comparison", sign, signs, is_adjective=True)
        at += size


def _of_adjective(at: int, size: int, adjective: english.Adjective, facts: Facts) -> Cue:
    signs: dict[int, int] = {}
    for stem, sign in adjective.senses:
        matches = facts.vocabulary.stem_matches(stem)
        own = [x for x in facts.of_kind("number") if x in matches]
        sure = [x for x in own if matches[x].strength >= SAME]
        dimension = {"durat": "time", "weight": "mass", "speed": "speed"}.get(stem)
        by_unit = [
            x for x, m in enumerate(facts.measures) if m.unit and m.unit.dimension == dimension
        ]
        for measure in facts.of_kind("date") if stem == "date" else sure or own or by_unit:
            signs.setdefault(measure, sign)
    asks: Asked = "extreme" if adjective.is_superlative else "comparison"
    return Cue(at, at + size, asks, adjective.senses[0][1], signs, is_adjective=True)


def aim(
    cue: Cue,
    tokens: Sequence[Token],
    phrases: Sequence[Phrase],
    values: Sequence[Mention],
    facts: Facts,
) -> None:
    """Decides which measures a cue is about, from the headers and figures around it."""
    ordered = {*facts.of_kind("number"), *cue.signs}
    spans = [
        (x, distance(tokens, x, cue, values))
        for x in phrases
        if not cue.first <= x.first < cue.last or x.last > cue.last
    ]
    spans = [(x, 0.5 if x.first < cue.last <= x.last - 1 else far) for x, far in spans]
    spans = [
        (x, far)
        for x, far in spans
        if ordered & x.matches.keys() and not (isinstance(x.owner, Selector) and far > 0.5)
    ]
    tight = best_measures([(x, far) for x, far in spans if far <= 0.5], ordered, facts)
    is_named = any(
        m.strength >= SAME
        for x, far in spans
        if far <= 0.5
        for n in tight
        for m in x.matches.get(n, {}).values()
    )
    is_judgement = tokens[cue.first].key in ("better", "best", "worse", "worst")
    if cue.is_adjective and is_judgement and not {*tight} & {*cue.signs}:
        cue.signs = {}  # Whether more is better depends on the measure.
        return
    if cue.is_adjective and not is_named:
        # "The oldest" is about age or dates, whatever else the sentence names.
        named = best_measures([(x, far) for x, far in spans if far <= FAR], {*cue.signs}, facts)
        cue.signs = {x: cue.signs[x] for x in named} or cue.signs
        return
    close = [(x, far) for x, far in spans if far <= FAR + 1]
    nearest = min((far for _, far in close), default=0)
    named = best_measures([(x, far) for x, far in close if far <= nearest + 1], ordered, facts)
    figures = [x for x in values if isinstance(x, Quantity) and x.is_bound]
    figure = min(figures, key=lambda x: abs(x.first - cue.first), default=None)
    only = [x for x in ordered if facts.measures[x].role in ("amount", "level")]
    earlier = [(x, far) for x, far in spans if x.first < cue.first]
    named = named or ([] if figure else best_measures(earlier[-1:], ordered, facts))
    named = tight or named or (figure.measures if figure else only if len(only) == 1 else [])
    cue.signs = {x: cue.signs.get(x, cue.sign) for x in named}
