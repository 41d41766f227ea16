"""Finds the words of measures' names, and decides which value each stands with."""

from collections.abc import Sequence

from d2t_jax.facts import english
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.reader.tables.matching import is_akin
from d2t_jax.facts.reader.tables.mentions import CellMention, Phrase, Quantity, Selector, Stranger
from d2t_jax.facts.reader.tables.sentence import Clause, TableSentence
from d2t_jax.facts.tokens import Token
from d2t_jax.facts.vocabulary import SAME, Match

# Distances are in rough words. A header further than `FAR` from a value does not name it.
TIGHT, CLOSE, FAR = 1.4, 2.8, 4.6
Spans = Sequence[tuple[Phrase, float]]  # Phrases, each with its distance from something.


def find_phrases(tokens: Sequence[Token], free: Sequence[bool], facts: Facts) -> list[Phrase]:
    """Returns each run of free words that all belong to the name of some one measure."""
    phrases: list[Phrase] = []
    for at, token in enumerate(tokens):
        if not (matches := facts.vocabulary.matches(token.key) if free[at] else {}):
            continue
        if phrases and (shared := _continued(phrases[-1], tokens, at, matches)):
            last = phrases[-1]
            last.matches, last.last = (
                {x: last.matches[x] | {at: matches[x]} for x in shared},
                at + 1,
            )
        elif token.key not in english.FUNCTION_WORDS:
            phrases.append(Phrase(at, at + 1, {k: {at: x} for k, x in matches.items()}))
    return phrases


def _continued(
    phrase: Phrase, tokens: Sequence[Token], at: int, matches: dict[int, Match]
) -> list[int]:
    """Returns the measures to whose name in `phrase` a token adds another word."""
    between = tokens[phrase.last : at]
    is_number = phrase.last - phrase.first == 1 and tokens[phrase.first].is_number
    if len(between) > 2 * (not is_number) or any(
        x.gap.strip(" -(/.") for x in (*between, tokens[at])
    ):
        return []
    if any(token.key not in ("of", "the", "in", "a", "per") for token in between):
        return []
    known = phrase.matches
    return [
        x
        for x in matches
        if x in known and all(m.word != matches[x].word for m in known[x].values())
    ]


def distance(
    sentence: TableSentence, phrase: CellMention, value: CellMention, values: Sequence[CellMention]
) -> float:
    """Returns how loosely a header stands with a value. "3 goals" is tighter than "goals of 3"."""
    is_after = phrase.first >= value.last
    start, end = (value.last, phrase.first) if is_after else (phrase.last, value.first)
    keys = sentence.keys(start, end)
    commas = sum(bool(sentence.gap(at).strip(" -\"'“”(:")) for at in range(start, end + 1))
    others = [x for x in values if x is not value and start <= x.first < end]
    words = len(keys) - sum(x.last - x.first - 1 for x in others)
    figures = sum(isinstance(other, Quantity) for other in others)
    crossed = 1.5 * figures + 2 * len(english.WORDS["breaks"].intersection(keys))
    if not is_after:
        return 1 + 0.25 * words + 1.2 * commas + crossed
    if not commas and len(keys) < 2 and set(keys) <= english.WORDS["fillers"]:
        return 0.5 + 0.8 * len(keys)
    if not commas and len(keys) < 2 and not set(keys) & english.FUNCTION_WORDS:
        return TIGHT  # "40 new customers".
    return 2.2 + 0.25 * words + 2 * commas + crossed


def bind(sentence: TableSentence, values: Sequence[CellMention], facts: Facts) -> None:
    """Gives each phrase to its nearest value of the right kind, and each value its measures."""
    phrases = [x for x in sentence.all(Phrase) if x.owner is None]
    far = {(x, value): distance(sentence, x, value, values) for x in phrases for value in values}
    for phrase in phrases:
        fitting = [x for x in values if _may_have(x, facts) & phrase.matches.keys()]
        # A header goes to its own value if that is close, even past a nearer one.
        own = [
            x
            for x in fitting
            if isinstance(x, Selector)
            and x.options.keys() & phrase.matches.keys()
            and far[phrase, x] <= CLOSE
        ]
        fitting = [x for x in fitting if not own or x in own or isinstance(x, Quantity)]
        nearest = min(fitting, key=lambda x: far[phrase, x], default=None)
        phrase.owner = nearest if nearest and far[phrase, nearest] <= FAR else None
    for value in values:
        spans = [(x, far[x, value]) for x in phrases]
        if isinstance(value, Quantity) and not value.counts_rows:
            _bind_quantity(value, spans, sentence, facts)
        elif isinstance(value, Selector | Stranger):
            close = [(x, apart) for x, apart in spans if x.owner is value and apart <= CLOSE]
            value.bound |= {*best_measures(close, _may_have(value, facts), facts)}
            value.bound |= _linked(sentence, value, facts)


def best_measures(spans: Spans, among: set[int], facts: Facts) -> list[int]:
    """Returns the measures that some phrases name best, the likeliest first.

    "Maximum temperature" names one measure, while "temperature" alone may name two.
    """
    scores, used = {}, {}
    for measure in sorted(among):
        weights: dict[int, float] = {}
        for phrase, far in spans:
            for word, strength in phrase.matches.get(measure, {}).values():
                weights[word] = max(weights.get(word, 0), strength / (1 + far))
        if weights:
            missing = len(facts.vocabulary.needed(measure) - weights.keys())
            scores[measure] = sum(weights.values()) * 0.8**missing
            used[measure] = {at for phrase, _ in spans for at in phrase.matches.get(measure, {})}
    ranked = sorted(scores, key=lambda measure: -scores[measure])
    return [
        x for x in ranked if scores[x] >= 0.7 * scores[ranked[0]] and not used[x] < used[ranked[0]]
    ]


def names_in_full(spans: Spans, measure: int, facts: Facts) -> bool:
    """Returns whether some phrases have every word of a measure's name, or one of its meaning."""
    matches = (x for phrase, _ in spans for x in phrase.matches.get(measure, {}).values())
    return facts.vocabulary.needed(measure) <= {x.word for x in matches if x.strength >= SAME}


def _may_have(value: CellMention, facts: Facts) -> set[int]:
    if isinstance(value, Quantity):
        numeric = {x for x in facts.of_kind("number") if facts.measures[x].role != "identifier"}
        if value.is_ordinal:
            return {x for x in numeric if facts.measures[x].role != "amount"}
        return set() if value.counts_rows else numeric - {*facts.keys}
    if isinstance(value, Selector) and facts.measures[min(value.options)].kind != "text":
        return set(value.options)
    return set(facts.of_kind("text"))


def _bind_quantity(said: Quantity, spans: Spans, sentence: TableSentence, facts: Facts) -> None:
    numeric = _may_have(said, facts)
    own = [(x, far) for x, far in spans if x.owner is said]
    if said.is_ordinal or said.is_obscure:
        own = [(x, far) for x, far in own if far <= (0.5 if said.is_spelled else TIGHT)]
    close = [(x, far) for x, far in own if far <= CLOSE]
    named = best_measures(own, numeric, facts)
    # In "a goal in the second period", either header may be the one that is meant.
    named += [
        x
        for x in sorted(numeric)
        if x not in named
        and any(
            names_in_full([span], x, facts) and x in best_measures([span], numeric, facts)
            for span in own
        )
    ]
    by_unit = _of_its_unit(said, numeric, facts)
    is_misnamed = bool(close and named) and all(facts.measures[x].unit for x in named)
    if by_unit and not (is_misnamed and not by_unit & {*named}):
        # A unit outweighs a header that has none, as in "revenue rose by 5%".
        named = (
            best_measures(own, by_unit, facts)
            or best_measures(spans, by_unit, facts)
            or sorted(by_unit)
        )
    said.measures, said.is_bound = named, bool(named)
    is_named = any(names_in_full(close, x, facts) for x in named) or (
        len(named) > 1 and bool(close)
    )
    # In "a 7.3 quake" or "500 m of passages", an unknown noun is the figure's real header.
    noun = said.last + (sentence.key(said.last) == "of")
    is_noun = not sentence.gap(said.last).strip() and Clause(sentence, noun, noun + 1).unknown_words
    has_other_noun = is_noun and all(far > TIGHT or x.first < said.first - 1 for x, far in own)
    said.is_guessed = not (len(by_unit) == 1 or (is_named and not has_other_noun))
    if not (named or said.unit or said.is_ordinal or said.is_obscure):
        # In "120 units in May and 130 in June", the second figure shares the header.
        earlier = [
            (x, far) for x, far in spans if x.first < said.first and numeric & x.matches.keys()
        ]
        said.measures = best_measures(earlier[-1:], numeric, facts)


def _of_its_unit(said: Quantity, among: set[int], facts: Facts) -> set[int]:
    """Returns the measures that have a figure's very unit, or else one that is akin to it."""
    units = {x: unit for x in among if (unit := facts.measures[x].unit)}
    if said.unit is None:
        return set()
    akin = {x for x, unit in units.items() if is_akin(said.unit, unit)}
    return {x for x in akin if units[x][1:] == said.unit[1:]} or akin


def _linked(sentence: TableSentence, value: Selector | Stranger, facts: Facts) -> set[int]:
    """Returns those of a value's own measures that the word before it links to."""
    word = sentence.key(value.first - 1 - (sentence.key(value.first - 1) == "the"))
    own = (
        [*value.options]
        if isinstance(value, Selector)
        else facts.of_kind("text") * (word in ("to", "by"))
    )
    return {measure for measure in own if word in facts.vocabulary.links(measure)}
