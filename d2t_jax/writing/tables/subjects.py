"""Says which of a table's measures a summary is about. Tables put their subject first."""

from collections.abc import Collection

import numpy as np

from d2t_jax.data.dates import MONTHS
from d2t_jax.data.tables import meanings
from d2t_jax.facts import english, grammar
from d2t_jax.facts.tokens import keys_of
from d2t_jax.writing.tables import names
from d2t_jax.writing.tables.groups import correlation, explained
from d2t_jax.writing.tables.layout import Layout
from d2t_jax.writing.tables.measures import Measure
from d2t_jax.writing.tables.news import year_columns

FEW_MEASURES = 4  # With no more than these, every one is told.
_FIRST_MEASURES = 2  # Of more, so many are told for their place, and the rest for their names.
_SAMPLE = 5000  # Rows enough to rank the measures by.
_CASES = ("total", "count", "cases", "deaths")
_BESIDE_THE_CLOSE = ("open", "high", "low")  # A share's other prices follow its closing one.


def candidates(layout: Layout) -> list[Measure]:
    """Returns the measures that a summary could be about, in the order of their columns."""
    current = [x for x in layout.measures if year_columns.is_the_latest(layout, x)]
    # One with few values may be a code. It groups the rows, and is a subject only if it must be.
    varied = [x for x in current if not x.has_few_values or x.schema.adds_up == "yes"] or current
    if layout.timeline and any(x.schema.name in _CASES for x in varied):
        varied = [x for x in varied if x.schema.name != "population"]
    if layout.timeline and any(x.schema.name == "close" for x in varied):
        varied = [x for x in varied if x.schema.name not in _BESIDE_THE_CLOSE]
    return [x for x in varied if not _is_bookkeeping(x)] or varied


def ranked(layout: Layout, without: Collection[int] = ()) -> list[Measure]:
    """Returns the measures in the order in which they deserve room, the table's subject first."""
    measures = [x for x in candidates(layout) if x.at not in without]
    if not measures:
        return []
    measures.sort(key=lambda x: (not _is_in_the_title(layout, x), _is_a_sideline(layout, x)))
    subject = _subject(layout, measures)
    others = [x for x in measures if x is not subject]
    if len(measures) > FEW_MEASURES:
        others = [x for x in others if _renown(layout, x) > -1] or others
        first = [x for x in others if x in measures[:_FIRST_MEASURES]]
        rest = sorted((x for x in others if x not in first), key=lambda x: -_renown(layout, x))
        others = [*first, *rest]
    kept = [subject]
    for measure in others:
        is_few = len(measures) <= FEW_MEASURES
        if not any(_repeats(layout, measure, x, is_few=is_few) for x in kept[:FEW_MEASURES]):
            kept.append(measure)
    return kept


def _subject(layout: Layout, measures: list[Measure]) -> Measure:
    """Returns the first measure, unless the title, money or the table's shape points to another."""
    if _is_in_the_title(layout, measures[0]):
        return measures[0]
    if layout.is_a_sample or len(measures) > FEW_MEASURES:
        return max(measures, key=lambda x: _merit(layout, x, measures))
    takings = (x for x in measures if x.schema.is_money and x.schema.adds_up == "yes")
    clear = (x for x in measures if _renown(layout, x) >= 0)
    return next((x for x in takings if _is_among(x, "headlines")), next(clear, measures[0]))


def _merit(layout: Layout, measure: Measure, every: list[Measure]) -> float:
    merit = _renown(layout, measure) + 1.3 / (1 + every.index(measure))
    if not layout.is_a_sample:
        return merit
    # A sample may have its subject last, as the outcome of the other columns.
    if measure is every[-1]:
        merit += 0.5 if len(every) > 2 else 0.7
    sample = layout.rows & (np.arange(len(layout.rows)) % (1 + layout.size // _SAMPLE) == 0)
    codes = (layout.facts.columns[at].codes for at in layout.categories if at != measure.at)
    return merit + max((explained(x, measure.numbers, sample) for x in codes), default=0) * 1.5


def _renown(layout: Layout, measure: Measure) -> float:
    """Returns how likely it is from a measure's header that a reader came for it."""
    schema, renown = measure.schema, 0.0
    if _is_a_sideline(layout, measure):
        return -1.0
    if schema.name.removesuffix(" value") in MONTHS:
        return -0.5  # One month's column is only a part of the year.
    if schema.name == "population" and layout.timeline:
        return -0.5  # Beside other series, it is their background.
    if _is_among(measure, "headlines"):
        renown += 1.0
    elif _is_among(measure, "seconds"):
        renown += 0.4
    if schema.is_money and schema.adds_up == "yes":
        renown += 0.7
    if schema.name == "age":
        renown -= 1
    if schema.period:
        renown += 0.75
    if names.names_a_measure(schema):
        renown += 0.5
    return renown - 1.5 if '"' in measure.noun else renown


def _nouns(measure: Measure) -> set[str]:
    name = measure.schema.name.lower().removesuffix(f" {measure.schema.period}")
    return {grammar.head_noun(name), name.split()[-1]}


def _is_among(measure: Measure, words: str) -> bool:
    return not english.WORDS[words].isdisjoint(_nouns(measure))


def _is_in_the_title(layout: Layout, measure: Measure) -> bool:
    title = set(map(english.stem, keys_of(layout.facts.title)))
    return not title.isdisjoint(map(english.stem, _nouns(measure)))


def _is_bookkeeping(measure: Measure) -> bool:
    """Returns whether a column only restates others, or says how or when they were gathered."""
    words = meanings.words_of(measure.schema.name)
    return not english.WORDS["bookkeeping"].isdisjoint(words) or words[-1] == "d"  # A date's day.


def _is_a_sideline(layout: Layout, measure: Measure) -> bool:
    """Returns whether a measure is mostly empty, derived from others, or only their background."""
    name = measure.schema.name
    if name == "population" and any(x.schema.name in _CASES for x in layout.measures):
        return True  # It is only what the cases are counted out of.
    is_sparse = measure.filled.sum() < 0.4 * max(x.filled.sum() for x in layout.measures)
    is_derived = not english.WORDS["sidelines"].isdisjoint(meanings.words_of(name))
    return bool(is_sparse) or is_derived


def _repeats(layout: Layout, measure: Measure, other: Measure, *, is_few: bool) -> bool:
    """Returns whether one measure so follows another that it has no news of its own."""
    if layout.timeline is not None:
        # All that grows goes together, so only nearly equal figures repeat, as a high and a close.
        both = layout.rows & measure.filled & other.filled
        gap = np.abs(measure.numbers - other.numbers)[both].sum()
        return bool(gap < 0.05 * np.abs(other.numbers[both]).sum())
    if is_few:
        return False
    words, others = (set(x.schema.name.split()) - {"total"} for x in (measure, other))
    if words and others and (words <= others or others <= words):
        return True  # As "calories from fat" follows "calories".
    return layout.size > 10 and abs(correlation(measure.numbers, other.numbers, layout.rows)) > 0.96
