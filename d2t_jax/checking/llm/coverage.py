"""Finds what a sentence says that none of its statements and remarks accounts for."""

import calendar
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from d2t_jax.checking.findings import Span
from d2t_jax.checking.llm import words
from d2t_jax.checking.llm.names import Mention
from d2t_jax.checking.llm.numbers import Number, numbers_in
from d2t_jax.checking.llm.schema import TEAMS, Schema
from d2t_jax.checking.llm.sentences import Sentence
from d2t_jax.checking.llm.validation import Reading
from d2t_jax.checking.outline import Outline
from d2t_jax.data.dates import MONTHS
from d2t_jax.facts.tokens import Token, keys_of

STRETCH = 4  # So many unexplained words in a row, outside all quotes, are unread.
WIDEST = 10  # The unexplained words that one quote may hold.
_TIMES = frozenset((*MONTHS, *calendar.day_name))


class Gap(NamedTuple):
    """Words that were not read. They `bear_on_rest` if they may change what the others mean."""

    span: Span
    why: str
    bear_on_rest: bool = True


def gaps_in(
    sentence: Sentence,
    readings: Sequence[Reading],
    marked: Sequence[Span],
    schema: Schema,
    *,
    is_strict: bool = False,
) -> list[Gap]:
    """Returns a sentence's gaps. The `marked` spans already have a remark, and need no more.

    If it `is_strict`, only a lone word such as a verb may stand outside all quotes, and not last.
    """
    if not (readings or marked):
        is_a_title = sentence.passage.kind == "heading" and not _claims_something(sentence)
        return [] if is_a_title else [Gap((0, len(sentence.text)), "no line reads this sentence")]
    terms = {term for x in readings for term in x.grounds.terms} | set(keys_of(_title(schema)))
    used = [x.span for x in sentence.mentions if _is_used(x, readings)]
    found = [
        *_numbers(sentence, readings, used, schema),
        *_names(sentence, readings, used, terms, schema),
        *_cues(sentence, readings, used, terms),
    ]
    gaps: list[Gap] = []
    for gap in found:
        if not any(words.overlap(gap.span, x) for x in (*marked, *(x.span for x in gaps))):
            gaps.append(gap)
    runs = _unquoted(sentence, readings, [*marked, *(x.span for x in gaps)], terms)
    for run in filter(None, runs):
        is_addition = len(run) > 1 or run is runs[-1]
        if len(run) >= STRETCH or (is_strict and is_addition):
            why = "no tight quote covers these words"
            gaps.append(Gap((run[0].start, run[-1].end), why, bear_on_rest=False))
    return gaps


def _title(schema: Schema) -> str:
    return schema.source.title if isinstance(schema.source, Outline) else ""


def _claims_something(heading: Sentence) -> bool:
    lists = ("rising", "falling", "more", "less", "highest", "lowest", "beats", "loses")
    has_digits = any(x.form == "digits" for x in heading.numbers)
    return has_digits or any(words.has(name, heading.tokens) for name in lists)


def _is_used(mention: Mention, readings: Sequence[Reading]) -> bool:
    return any(mention.names & x.grounds.names for x in readings)


def _numbers(
    sentence: Sentence, readings: Sequence[Reading], used: Sequence[Span], schema: Schema
) -> Iterator[Gap]:
    """Each number must be a stated value, or be in a filter, a name or a column's name."""
    values = [*used, *(x.value for x in readings if x.value)]
    sizes = [size for x in readings for size in x.grounds.sizes]
    sizes += _sizes_in(_title(schema))
    # A column "Profit" may be of the year that its neighbour "Sales 2024" gives.
    if not any(_is_year(size) for size in sizes) and not schema.is_game:
        sizes += filter(_is_year, _sizes_in(" ".join(schema.columns(""))))
    traits = {trait for x in readings for trait in x.grounds.traits}
    spare = list(set(sizes))
    for number in sentence.numbers:
        if any(words.overlap(number.span, span) for span in values):
            continue
        fitting = [x for x in sizes if any(math.isclose(x, size) for size in number.sizes)]
        if _is_idle(number, sentence, traits):
            continue
        if fitting and not _is_a_count(number, sentence):
            continue
        # A filter accounts for one count, so that a second "3" still needs its own statement.
        if fitting and fitting[0] in spare:
            spare.remove(fitting[0])
        else:
            yield Gap(number.span, "no statement accounts for this number")


def _sizes_in(text: str) -> list[float]:
    return [size for number in numbers_in(text) for size in number.sizes]


def _is_year(size: float) -> bool:
    return 1800 <= size <= 2100


def _is_a_count(number: Number, sentence: Sentence) -> bool:
    start, end = number.span
    is_joined = "-" in (sentence.text[end : end + 1], sentence.text[start - 1 : start])
    return number.form in ("digits", "word") and not is_joined and not _is_year(number.sizes[0])


def _is_idle(number: Number, sentence: Sentence, traits: set[str]) -> bool:
    """Returns whether a word such as "one", "first" or "half" counts nothing here."""
    word = sentence.text[slice(*number.span)].lower()
    before = [x.key for x in sentence.before(number.span[0])[-1:]]
    after = [x.key for x in sentence.after(number.span[1])[:1]]
    if word == "one":
        return before in (["no"], ["not"], ["the"], ["every"], ["any"], ["this"]) or after == ["of"]
    if word == "first":
        return "extreme" in traits
    if word == "half":
        return "period" in traits
    if word == "two" and "game" in traits:
        return after in (["teams"], ["clubs"], ["sides"])
    return False


def _names(
    sentence: Sentence,
    readings: Sequence[Reading],
    used: Sequence[Span],
    terms: set[str],
    schema: Schema,
) -> Iterator[Gap]:
    """Each name must be in a statement, or else "Quill scored 20" could be read as Pask's 20."""
    teams = {label for x in sentence.mentions for label in x.of(TEAMS)} if schema.is_game else set()
    has_a_team = any(name.group == TEAMS for x in readings for name in x.grounds.names)
    for mention in sentence.mentions:
        tokens = sentence.within(mention.span)
        if mention.span in used or all(x.key in terms for x in tokens):
            continue
        if len(teams) == 2 and has_a_team and mention.of(TEAMS):
            continue  # What is said of one side is said against the other.
        is_capitalised = tokens[0].text[0].isupper() and mention.span[0] > 0
        is_beside = any(0 <= mention.span[0] - end <= 1 for _, end in used)  # "Lavender plants".
        is_of_column = any(x.means(tokens[0].key) for own in readings for x in own.grounds.columns)
        is_a_name = (
            mention.is_whole or schema.is_game or (is_capitalised and len(mention.names) == 1)
        )
        if (
            is_a_name
            and not (is_beside or is_of_column)
            and not words.is_in("function", tokens[0].key)
        ):
            yield Gap(mention.span, "no statement accounts for this name")
    for token in sentence.tokens:
        if token.text in _TIMES and token.key not in terms:
            yield Gap((token.start, token.end), "no statement accounts for this time")


def _cues(
    sentence: Sentence, readings: Sequence[Reading], used: Sequence[Span], terms: set[str]
) -> Iterator[Gap]:
    """A word such as "not" or "median" needs a statement that has something of the kind."""
    traits = {trait for x in readings for trait in x.grounds.traits}
    for cue in words.CUES:
        if cue.traits & traits:
            continue
        exempt = [*used, *words.places(cue.unless, sentence.tokens)]
        for span in words.places(cue.words, sentence.tokens):
            is_of_column = all(x.key in terms for x in sentence.within(span))
            if not is_of_column and not any(words.overlap(span, x) for x in exempt):
                yield Gap(span, "no statement accounts for this word")


def _unquoted(
    sentence: Sentence, readings: Sequence[Reading], marked: Sequence[Span], terms: set[str]
) -> list[list[Token]]:
    """Returns the unexplained words before, between and after the quotes, some of them none."""
    named = [x.span for x in sentence.mentions] + [x.span for x in sentence.numbers]
    columns = [column for x in readings for column in x.grounds.columns]

    def is_explained(token: Token) -> bool:
        if words.is_in("function", token.key) or token.key in terms or not token.key.isalpha():
            return True
        is_named = any(words.overlap((token.start, token.end), span) for span in named)
        return is_named or any(column.means(token.key) for column in columns)

    unexplained = [token for token in sentence.tokens if not is_explained(token)]
    quotes = list(marked)
    for reading in readings:
        inside = [x for x in unexplained if words.overlap((x.start, x.end), reading.quote)]
        if len(inside) <= WIDEST:
            quotes.append(reading.quote)
        elif reading.value:
            quotes.append(reading.value)
    runs: list[list[Token]] = [[]]
    for token in sentence.tokens:
        if any(words.overlap((token.start, token.end), span) for span in quotes):
            runs.append([])
        elif token in unexplained:
            runs[-1].append(token)
    return runs
