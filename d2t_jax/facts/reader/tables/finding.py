"""Splits a text into sentences, and finds everything that each one mentions."""

import itertools
import re
from collections.abc import Iterator, Sequence

from d2t_jax.facts import english
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.reader.tables import cells, cues, numbers, phrases, selectors
from d2t_jax.facts.reader.tables.aiming import aim
from d2t_jax.facts.reader.tables.mentions import (
    CellMention,
    Cue,
    Phrase,
    Quantity,
    Selector,
    Stranger,
)
from d2t_jax.facts.reader.tables.quantities import find_quantities
from d2t_jax.facts.reader.tables.sentence import TableSentence
from d2t_jax.facts.tokens import Token, keys_of, tokenize

_LONGEST = 150  # Tokens. A longer sentence is read in parts, which keeps the time linear.
_END = re.compile(r"[.!?][\"'”’)]*\s|\n")


def find_sentences(text: str, facts: Facts) -> Iterator[TableSentence]:
    tokens = tokenize(text)
    # A full stop within a name, as in "St. Ives", ends no sentence.
    values = cells.find_values(text, tokens, facts)
    inside = {at for value in values for at in range(value.first + 1, value.last)}
    start = 0
    for at in range(1, len(tokens) + 1):
        is_end = at == len(tokens) or _ends(tokens, at) or at - start >= _LONGEST
        if is_end and at not in inside:
            own = tokens[start:at]
            yield _found(TableSentence(own, [*cells.find_values(text, own, facts)]), facts)
            start = at


def _ends(tokens: Sequence[Token], at: int) -> bool:
    last, gap = tokens[at - 1], tokens[at].gap
    is_initial = len(last.text) == 1 and last.text.isupper() and tokens[at - 2].key != "°"
    is_short = is_initial or last.key in english.WORDS["abbreviations"]
    return "\n" in gap or (bool(_END.search(gap)) and not is_short)


def _found(sentence: TableSentence, facts: Facts) -> TableSentence:
    """Adds every mention. Each step has the first pick of the words that the earlier ones left."""
    tokens, mentions = sentence.tokens, sentence.mentions
    _yield_to_headers(sentence, facts)
    mentions += _numbered_headers(sentence, facts)
    mentions += _numbers_of_title(sentence, facts)
    mentions += _codes(sentence)
    mentions += find_quantities(tokens, sentence.free(), facts)
    numbers.return_units_to_headers(sentence, facts)
    mentions += phrases.find_phrases(tokens, sentence.free(), facts)
    mentions += list(cells.find_parts(tokens, sentence.free(), facts))
    selectors.read_identifiers(sentence, facts)
    selectors.read_years(sentence, facts)
    selectors.read_flags(sentence, facts)
    numbers.read_zeros(sentence, facts)
    mentions += cues.find_cues(sentence, facts)
    selectors.join(sentence, facts)
    cues.settle(sentence, facts)
    numbers.settle(sentence, facts)
    mentions += _names(sentence, facts)
    mentions += list(cells.find_allusions(tokens, sentence.free(), facts))
    values = [x for x in mentions if isinstance(x, Selector | Quantity | Stranger)]
    phrases.bind(sentence, values, facts)
    numbers.pair(sentence)
    for cue in sentence.all(Cue):
        aim(cue, sentence, values, facts)
    selectors.narrow(sentence, facts)
    return sentence


def _yield_to_headers(sentence: TableSentence, facts: Facts) -> None:
    """Gives a header the words that it shares with a cell.

    In "wind speed" or "5 mm of rain", a word that is also a cell's value names a measure.
    """
    numeric = {*facts.of_kind("number")}
    for phrase in phrases.find_phrases(sentence.tokens, [True] * len(sentence.tokens), facts):
        for value in sentence.all(Selector):
            if not phrase.first <= value.first < value.last <= phrase.last:
                continue
            before = sentence.keys(value.first - 4, value.first)
            has_own_header = any(
                facts.vocabulary.matches(x).keys() & value.options.keys() for x in before
            )
            is_amount = before[-1:] == ["of"] and any(x[-1].isdecimal() for x in before)
            is_amount |= english.CUES.get(tuple(before[-1:])) in (
                "more",
                "less",
                "total",
                "highest",
                "lowest",
            )
            is_longer = phrase.last - phrase.first > value.last - value.first
            is_measured = is_amount and numeric & phrase.matches.keys() and not has_own_header
            if is_measured or (is_longer and not phrase.matches.keys() & value.options.keys()):
                sentence.replace([value])


def _numbered_headers(sentence: TableSentence, facts: Facts) -> list[Phrase]:
    """Returns the headers that a sentence names by a number.

    The number of "Q1 sales", or of 2023 where "loans 2023" is a column, is no figure.
    """

    def is_numbered(phrase: Phrase) -> bool:
        keys = sentence.keys(phrase.first, phrase.last)
        has_number = any(key[-1].isdecimal() or key in english.ORDINALS for key in keys)
        return has_number and (len(keys) > 1 or cells.is_year(keys[0]))

    return list(filter(is_numbered, phrases.find_phrases(sentence.tokens, sentence.free(), facts)))


def _numbers_of_title(sentence: TableSentence, facts: Facts) -> Iterator[CellMention]:
    """Yields the title's numbers, where a neighbouring word is the title's too, and its years."""
    title, free = ("", *keys_of(facts.title), ""), sentence.free()
    pairs = set(itertools.pairwise(title))
    dated = (
        {str(x.year) for at in facts.of_kind("date") for x in facts.columns[at].dates.values()}
        if any(map(cells.is_year, title))
        else ()
    )
    for at, token in enumerate(sentence.tokens):
        if free[at] and token.is_number and token.key in title:
            around = {
                (sentence.key(at - 1) or "?", token.key),
                (token.key, sentence.key(at + 1) or "?"),
            }
            if around & pairs or (cells.is_year(token.key) and token.key not in dated):
                yield CellMention(at, at + 1)


def _codes(sentence: TableSentence) -> Iterator[Stranger]:
    """Yields each time or code that no cell has, such as 2:10:54 or "AB-12"."""
    free, at = sentence.free(), 0
    while at < len(free):
        last = at + 1
        while last < len(free) and free[last] and sentence.gap(last) in ("", "-", ":"):
            last += 1
        written = "".join(x.gap * (n > 0) + x.text for n, x in enumerate(sentence.tokens[at:last]))
        is_code = free[at] and re.fullmatch(
            r"\d+(?::\d\d)+(?:\.\d+)?|(?![A-Z]{3}\d+$)[A-Z]+-?\d[\w-]*", written
        )
        if is_code:
            yield Stranger(at, last)
        at = last if is_code else at + 1


def _names(sentence: TableSentence, facts: Facts) -> list[Stranger]:
    """Returns the runs of capitalised words that are left."""
    found: list[Stranger] = []
    title = {english.stem(key) for key in keys_of(facts.title)}
    known = {key for x in facts.measures if x.unit for key in keys_of(x.unit.written)}
    known |= english.FUNCTION_WORDS | {"i", "us"}
    for at, (token, is_free) in enumerate(zip(sentence.tokens, sentence.free(), strict=True)):
        if not (is_free and token.text[0].isupper()):
            continue
        if token.key in known or english.stem(token.key) in title:
            continue
        if found and found[-1].last == at and not token.gap.strip(" -."):
            found[-1].last += 1
        else:
            found.append(Stranger(at, at + 1))
    return [x for x in found if x.last > 1]  # Any word has a capital at the start of a sentence.
