"""Finds the words of measures' names, and decides which value each stands with."""

from collections.abc import Sequence

from d2t_jax.facts import english
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.reader.mentions import Mention, Phrase, Quantity, Selector, Stranger
from d2t_jax.facts.tokens import Token
from d2t_jax.facts.vocabulary import SAME, Match

# Distances are in rough words. A header further than `FAR` from a value does not name it.
CLOSE, FAR = 2.8, 4.6
_BREAKS = frozenset(["and", "with", "while", "but", "whereas", "which", "than"])
_FILLERS = frozenset(["of", "in", "more", "fewer", "less"])  # "5 in revenue", "3 more goals".


def find_phrases(tokens: Sequence[Token], free: Sequence[bool], facts: Facts) -> list[Phrase]:
    """Returns each run of free words that all belong to the name of some one measure."""
    phrases: list[Phrase] = []
    for at, token in enumerate(tokens):
        if not (matches := facts.vocabulary.matches(token.key) if free[at] else {}):
            continue
        last = phrases[-1] if phrases else None
        between = {x.key for x in tokens[last.last : at]} if last else set()
        is_near = last and at - last.last < 3 and between <= {"of", "the", "in", "a", "per"}
        is_near = is_near and not token.gap.strip(" -(/.")
        shared = {*matches} & {*last.matches} if last and is_near else set()
        if last and any(_adds_a_word(last.matches[x], matches[x]) for x in shared):
            last.matches = {x: last.matches[x] | {at: matches[x]} for x in shared}
            last.last = at + 1
        elif token.key not in english.FUNCTION_WORDS:
            phrases.append(Phrase(at, at + 1, {k: {at: x} for k, x in matches.items()}))
    return phrases


def _adds_a_word(known: dict[int, Match], new: Match) -> bool:
    return all(match.word != new.word for match in known.values())


def distance(
    tokens: Sequence[Token], phrase: Mention, value: Mention, values: Sequence[Mention]
) -> float:
    """Returns how loosely a header stands with a value. "3 goals" is tighter than "goals of 3"."""
    is_after = phrase.first >= value.last
    start, end = (value.last, phrase.first) if is_after else (phrase.last, value.first)
    keys = [token.key for token in tokens[start:end]]
    commas = sum(bool(token.gap.strip(" -\"'“”(:")) for token in tokens[start : end + 1])
    others = [x for x in values if x is not value and start <= x.first < end]
    words = len(keys) - sum(x.last - x.first - 1 for x in others)
    numbers = sum(isinstance(other, Quantity) for other in others)
    crossed = 1.5 * numbers + 2 * len(_BREAKS.intersection(keys))
    if not is_after:
        return 1 + 0.25 * words + 1.2 * commas + crossed
    if not commas and len(keys) < 2 and set(keys) <= _FILLERS:
        return 0.5 + 0.8 * len(keys)
    if not commas and len(keys) < 2 and not set(keys) & english.FUNCTION_WORDS:
        return 1.4  # "40 new customers".
    return 2.2 + 0.25 * words + 2 * commas + crossed


def bind(
    tokens: Sequence[Token], phrases: Sequence[Phrase], values: Sequence[Mention], facts: Facts
) -> None:
    """Gives each phrase to its nearest value of the right kind, and each value its measures."""
    for phrase in phrases:
        fitting = [x for x in values if _may_have(x, facts) & phrase.matches.keys()]
        # A header goes to its own value if that is close, even past a nearer one.
        own = [
            x
            for x in fitting
            if isinstance(x, Selector) and x.options.keys() & phrase.matches.keys()
        ]
        own = [x for x in own if distance(tokens, phrase, x, values) <= CLOSE]
        fitting = [x for x in fitting if not own or x in own or isinstance(x, Quantity)]
        nearest = min(fitting, key=lambda x: distance(tokens, phrase, x, values), default=None)
        if nearest and distance(tokens, phrase, nearest, values) <= FAR:
            phrase.owner = nearest
    for value in values:
        spans = [(x, distance(tokens, x, value, values)) for x in phrases]
        own = [(x, far) for x, far in spans if x.owner is value]
        if isinstance(value, Quantity) and not value.counts_rows:
            _bind_quantity(value, own, spans, facts)
        elif isinstance(value, Selector | Stranger):
            close = [(x, far) for x, far in own if far <= CLOSE]
            value.bound |= set(best_measures(close, _may_have(value, facts), facts))
            value.bound |= _linked(tokens, value, facts)


def best_measures(
    spans: Sequence[tuple[Phrase, float]], among: set[int], facts: Facts
) -> list[int]:
    """Returns the measures that some phrases name best, given each one's distance.

    "Maximum temperature" names one measure, while "temperature" alone may name two.
    """
    scores, used = {}, {}
    for measure in sorted(among):
        weights: dict[int, float] = {}
        used[measure] = {
            at: m.strength for x, _ in spans for at, m in x.matches.get(measure, {}).items()
        }
        for phrase, far in spans:
            for word, strength in phrase.matches.get(measure, {}).values():
                weights[word] = max(weights.get(word, 0), strength / (1 + far))
        if weights:
            missing = len(facts.vocabulary.needed(measure) - weights.keys())
            scores[measure] = sum(weights.values()) * 0.8**missing
    ranked = sorted(scores, key=lambda measure: -scores[measure])
    return [
        x
        for x in ranked
        if scores[x] >= 0.7 * scores[ranked[0]] and not used[x].keys() < used[ranked[0]].keys()
    ]


def _may_have(value: Mention, facts: Facts) -> set[int]:
    if isinstance(value, Quantity):
        return set() if value.counts_rows else set(facts.of_kind("number"))
    if isinstance(value, Selector) and (
        value.date or value.ends or facts.measures[min(value.options)].kind != "text"
    ):
        return set(value.options)
    return set(facts.of_kind("text"))


def _bind_quantity(
    said: Quantity,
    own: Sequence[tuple[Phrase, float]],
    spans: Sequence[tuple[Phrase, float]],
    facts: Facts,
) -> None:
    numeric = set(facts.of_kind("number"))
    units = {x: facts.measures[x].unit for x in numeric}
    alike = {
        x
        for x, unit in units.items()
        if unit and said.unit and unit.dimension == said.unit.dimension
    }
    same = {x for x in alike if units[x].size == said.unit.size} or alike  # type: ignore[union-attr]
    named = best_measures(own, numeric, facts)
    is_close = any(far <= CLOSE for _, far in own)
    if alike and not (is_close and named and all(units[x] for x in named) and not alike & {*named}):
        # A unit outweighs a header that has none, as in "revenue rose by 5%".
        named = best_measures(own, alike, facts) or (named if is_close and len(own) > 1 else [])
        named = named or best_measures(spans, same, facts) or sorted(same)
    said.measures, said.is_bound = named, bool(named)
    strengths = [m.strength for x, _ in own for n in named for m in x.matches.get(n, {}).values()]
    said.is_guessed = not alike and max(strengths, default=0) < SAME
    if not named:  # In "120 units in May and 130 in June", the second figure shares the header.
        earlier = [
            (x, far) for x, far in spans if x.first < said.first and numeric & x.matches.keys()
        ]
        said.measures = best_measures(earlier[-1:], numeric, facts)


def _linked(tokens: Sequence[Token], value: Mention, facts: Facts) -> set[int]:
    """Returns those of a value's own measures that the word before it links to."""
    before = [token.key for token in tokens[max(0, value.first - 2) : value.first]]
    word = "".join(before[-2:-1] if before[-1:] == ["the"] else before[-1:])
    own = value.options if isinstance(value, Selector) else ()
    return {measure for measure in own if word in facts.vocabulary.links(measure)}
