"""Decides what part each number plays in its sentence: a figure, a count of rows, or none."""

import itertools

from d2t_jax.facts import english
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.reader.tables.mentions import Cue, Phrase, Quantity, Selector
from d2t_jax.facts.reader.tables.phrases import best_measures
from d2t_jax.facts.reader.tables.sentence import TableSentence
from d2t_jax.facts.vocabulary import SAME

_DAY = 86_400  # In seconds.


def return_units_to_headers(sentence: TableSentence, facts: Facts) -> None:
    """Takes a unit from its figure where the word belongs to a header.

    In "40 hours worked" the unit is a header's word, and in "on five days" it names rows.
    """
    has_long_times = any(
        x.unit and x.unit.dimension == "time" and x.unit.size >= _DAY for x in facts.measures
    )
    for said in sentence.all(Quantity):
        if not (said.unit and said.first < said.unit_at == said.last - 1):
            continue
        matches = facts.vocabulary.matches(sentence.key(said.unit_at))
        is_header = any(
            match.strength >= SAME and (x in facts.keys or not facts.columns[x].heading.unit)
            for x, match in matches.items()
        )
        is_long = said.unit.dimension == "time" and said.unit.size >= _DAY
        is_placed = sentence.key(said.opening - 1) in ("on", "in", "the") or said.opening == 0
        if is_header or (is_long and (is_placed or (facts.of_kind("date") and not has_long_times))):
            said.unit, said.last = None, said.unit_at


def read_zeros(sentence: TableSentence, facts: Facts) -> None:
    """Reads the "no" of "no rain" as a zero."""
    free, numeric = sentence.free(), facts.of_kind("number")
    for phrase in sentence.all(Phrase):
        at, best = phrase.first - 1, best_measures([(phrase, 1)], set(phrase.matches), facts)
        if sentence.key(at) in ("no", "without") and free[at] and best and best[0] in numeric:
            sentence.mentions.append(Quantity(at, at + 1, 0, 1e-9, at, is_spelled=True))


def settle(sentence: TableSentence, facts: Facts) -> None:
    """Gives the "second" of "second highest" to its cue, drops pronouns, and marks the rest."""
    for said in sentence.all(Quantity):
        cue = next((x for x in sentence.all(Cue) if x.first == said.last), None)
        if said.is_ordinal and cue and cue.asks == "extreme":
            cue.rank, cue.first = int(said.value), said.first
            sentence.replace([said])
        elif _is_pronoun(said, sentence):
            sentence.replace([said])
        else:
            said.is_obscure |= _is_part(said, sentence)
            said.counts_rows = not said.is_obscure and _counts_rows(said, sentence, facts)


def _is_pronoun(said: Quantity, sentence: TableSentence) -> bool:
    before, after = sentence.key(said.first - 1), sentence.key(said.last)
    if sentence.keys(said.first, said.last) == ["two"]:
        return before == "the" and (not after or bool(sentence.gap(said.last).strip()))
    if sentence.keys(said.first, said.last) != ["one"] or before in (
        "just",
        "exactly",
        "of",
        "is",
        "was",
    ):
        return False
    is_one_of = after in ("of", "with", "that", "for", "per", "") and before != "only"
    return (
        is_one_of or before in ("the", "no", "any", "this") or sentence.key(said.first - 2) == "the"
    )


def _is_part(said: Quantity, sentence: TableSentence) -> bool:
    """Returns whether a number is a part of "3-2", "7-day", "4 times as" or "7 to 12 May"."""
    tokens, free = sentence.tokens, sentence.free()
    for at, other in ((said.first, said.first - 1), (said.last, said.last)):
        is_tied = sentence.gap(at).strip() in ("-", "–", ":", "/") and 0 <= other < len(tokens)
        if is_tied and tokens[other].is_number and not said.is_spelled:
            return True
    has_suffix = said.last < len(tokens) and free[said.last] and tokens[said.last].text.isalpha()
    is_ratio = sentence.key(said.last) == "times" and sentence.key(said.last + 1) in (
        "as",
        "the",
        "its",
        "more",
        "higher",
    )
    is_gap = {"before", "after", "short", "shy"} & {
        *sentence.keys(said.last, said.last + 1 + (not said.unit))
    }
    is_day = sentence.key(said.last) in ("to", "and") and any(
        x.date and x.date.day and x.first == said.last + 1 for x in sentence.all(Selector)
    )
    return (
        is_ratio
        or bool(is_gap)
        or is_day
        or (has_suffix and not said.unit and sentence.gap(said.last) in ("", "-"))
    )


def _counts_rows(said: Quantity, sentence: TableSentence, facts: Facts) -> bool:
    """Returns whether a number counts rows, as in "four products" or "two of them"."""
    is_small = said.value % 1 == 0 and 0 <= said.value <= max(20, 3 * len(facts))
    if said.unit or said.is_ordinal or not is_small or len(facts) == 1 or said.step < 1:
        return False
    if sentence.key(said.last) == "rows":
        return True
    if any(_measures(phrase, said, sentence, facts) for phrase in sentence.all(Phrase)):
        return False
    before = sentence.key(said.opening - 1)
    opens = said.opening <= 1 or "," in sentence.gap(said.opening) or before == "and"
    if before == "top" or (opens and said.is_spelled and not sentence.gap(said.last).strip()):
        return True
    for at in range(said.last, said.last + 3):
        key = sentence.key(at)
        if sentence.gap(at).strip(" -") or key in english.FUNCTION_WORDS - {"of", "out"}:
            break
        if key in ("of", "out") or english.is_plural_word(key) or said.value == 1:
            return True
    return False


def _measures(phrase: Phrase, said: Quantity, sentence: TableSentence, facts: Facts) -> bool:
    """Returns whether a measure's header stands so near a number that it is that measure's."""
    if phrase.matches.keys() & {*facts.keys} or not phrase.matches.keys() & {
        *facts.of_kind("number")
    }:
        return False  # "Three orders" counts rows, even if there is an order total.
    following = sentence.key(said.last)
    is_parted = (
        english.is_plural_word(following)
        or following in english.FUNCTION_WORDS
        or said.opening == 0
    )
    may_skip = sentence.key(said.opening - 1) not in english.WORDS["before_rows"]
    return (
        0 <= phrase.first - said.last <= (not is_parted)
        or 0 <= said.opening - phrase.last <= may_skip
    )


def pair(sentence: TableSentence) -> None:
    """Gives each figure of "5 and 7, respectively" or "5 versus 7" the name in the same place."""
    runs: list[list[Quantity]] = []
    for said in (x for x in sentence.all(Quantity) if not (x.counts_rows or x.is_obscure)):
        if runs and _follows(runs[-1][-1], said, sentence):
            runs[-1].append(said)
        else:
            runs.append([said])
    for run in (run for run in runs if len(run) > 1):
        names = _as_many_names(run, sentence)
        best = max(run, key=lambda said: (said.is_bound and not said.is_guessed, said.is_bound))
        for said, name in zip(run, names, strict=False):
            said.subject, said.unit = name, said.unit or run[-1].unit
            said.measures, said.is_bound, said.is_guessed = (
                best.measures,
                best.is_bound,
                best.is_guessed,
            )


def _follows(last: Quantity, said: Quantity, sentence: TableSentence) -> bool:
    between = sentence.keys(last.last, said.opening)
    own = [x for x in sentence.all(Phrase) if x.first == last.last and x.owner is last]
    between = between[own[0].last - own[0].first :] if own else between
    is_other = last.is_bound and said.is_bound and not {*last.measures} & {*said.measures}
    return set(between) <= english.WORDS["pairing"] and not is_other


def _as_many_names(run: list[Quantity], sentence: TableSentence) -> list[Selector]:
    """Returns the names of one column that precede some figures, if they are just as many."""
    earlier = [x for x in sentence.all(Selector) if x.first < run[0].first]
    later = [x for x in sentence.all(Selector) if x.first > run[-1].first]
    for value in [*reversed(earlier), *later[:1]]:
        if len(names := value.parts or value.ends or ()) == len(run):
            return list(names)
    if later and later[0].first - run[-1].last < 3:
        return []  # "5 for Ada and 7 for Ben" pairs by itself.
    by_column = itertools.groupby(
        sorted(earlier, key=lambda x: min(x.options)), lambda x: min(x.options)
    )
    groups = [list(group) for _, group in by_column]
    return next((group for group in groups if len(group) == len(run)), [])
