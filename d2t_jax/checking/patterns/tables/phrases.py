"""Cuts a sentence into phrases, each the longest that the table or the finder knows."""

import dataclasses
import itertools
import re
from collections.abc import Iterator, Sequence

from d2t_jax.checking.patterns.tables.lexicon import Lexicon, whole_headers
from d2t_jax.checking.patterns.tables.numbers import Number, read_date, read_number
from d2t_jax.checking.patterns.tables.phrase import NOWHERE, SETS, WORDS, Headers, Phrase, by_phrase
from d2t_jax.checking.patterns.tables.stated_phrases import parts_at
from d2t_jax.data.dates import MONTHS
from d2t_jax.facts import english, grammar
from d2t_jax.facts.tokens import Token, keys_of

_NOUNS = by_phrase(WORDS["nouns"])
_PLURALS: dict[tuple[str, ...], str] = {(grammar.plural(x[0]),): kind for x, kind in _NOUNS.items()}
_KNOWN = {**_NOUNS, **_PLURALS, **by_phrase(WORDS["phrases"])}
_LONGEST = max(map(len, _KNOWN))
_SIGNED = by_phrase(WORDS["profits"])
_SAME_ADJECTIVES = by_phrase(WORDS["adjectives"]).items()
_ADJECTIVES = {**english.ADJECTIVES, **{x: english.ADJECTIVES[(y,)] for x, y in _SAME_ADJECTIVES}}
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
# Such as "3.645", which is in the thousands where a comma marks the decimals.
TWO_WAY_NUMBER = re.compile(r"(?<![\d.,])\d{1,3}(?:,\d{3}|(?:\.\d{3})+)(?![\d.,]*\d)")
_UNREADABLE_MARKS = re.compile(r"[?/\\&#@*]")
# A header's word of one of these kinds stands for its header first.
_YIELDING = ("harmless", "verb", "things", "people", "ranked", "opinion", "whole")


class _Cutter:
    def __init__(self, text: str, tokens: Sequence[Token], lexicon: Lexicon) -> None:
        self._text, self._tokens, self._lexicon = text, tokens, lexicon

    def _phrase(self, kind: str, first: int, last: int) -> Phrase:
        start, end = self._tokens[first].start, self._tokens[last - 1].end
        is_open = self._text.count("(", start, end) > self._text.count(")", start, end)
        if is_open and (closing := re.match(r" ?\)", self._text[end : end + 2])):
            end += closing.end()  # The bracket of "gross (worldwide)" is the header's own.
        phrase = Phrase(kind, first, last, start, end, self._text[start:end])
        phrase.is_possessive = bool(re.match(r"['’]s?(?!\w)", self._text[end : end + 3]))
        phrase.is_hyphenated = bool(re.match(r"-\w", self._text[end : end + 2]))
        return phrase

    def _header(self, first: int, last: int, headers: Headers) -> Phrase:
        phrase = dataclasses.replace(self._phrase("header", first, last), headers=headers)
        if _YEAR.fullmatch(phrase.text):
            phrase.value = phrase.text  # It tells columns apart, as in "Sales 2024".
        if (kind := _KNOWN.get(self._keys(first, last), "")) in _YIELDING:
            phrase.plain_kind = kind
        return phrase

    def _keys(self, first: int, last: int) -> tuple[str, ...]:
        return tuple(token.key for token in self._tokens[first:last])

    def options(self, at: int, before: Phrase) -> Iterator[Phrase]:
        """Yields what may start at a token. Of those that are longest, the first is meant."""
        tokens, lexicon = self._tokens, self._lexicon
        for part in parts_at(lexicon.outline, tokens, at):
            if part.names_the_column:
                header = self._phrase("header", at, part.last)
                yield dataclasses.replace(header, headers=whole_headers([part.field]))
            else:
                yield self._phrase("harmless", at, part.last)
        last, names = lexicon.name_at(tokens, at)
        name = dataclasses.replace(self._phrase("name", at, last), names=names) if names else None
        if name and (self._is_surely_a_name(name, before) or tokens[at].gap.endswith("#")):
            yield name
        if self._may_open_a_date(at) and (date := read_date(self._text, tokens, at)):
            yield dataclasses.replace(self._phrase("date", at, date[0]), value=date[1])
        last, headers = lexicon.header_at(tokens, at)
        if headers and not (last == at + 1 and tokens[at].key in english.FUNCTION_WORDS):
            yield self._header(at, last, headers)
        if number := read_number(self._text, tokens, at, lexicon.units):
            yield self._number(at, number, before)
        yield from self._signed(at)
        yield from self._row_noun(at)
        yield from self._known(at)
        yield from self._word(at)
        if name:
            yield name
        if names := lexicon.short_name_at(tokens, at):
            yield dataclasses.replace(self._phrase("name", at, at + 1), names=names)
        yield self._phrase("title" if tokens[at].key in lexicon.title else "unknown", at, at + 1)

    def _may_open_a_date(self, at: int) -> bool:
        """If months have a column beside the years, "July 2002" is two values and no date."""
        outline = self._lexicon.outline
        dates = outline.of_kind("date")
        if not dates or self._tokens[at].text not in MONTHS:
            return bool(dates)
        has_months = any(field.words == ("month",) for field in outline.fields)
        return not (has_months and all(field.grain == "year" for field in dates))

    def _is_surely_a_name(self, name: Phrase, before: Phrase) -> bool:
        """Returns whether words are a cell's, where they could also be a header's or English."""
        keys = self._keys(name.first, name.last)
        is_exact = any(name.text == x.rstrip(".") for x in name.names.values())
        if len(keys) == 1 and keys[0] in english.FUNCTION_WORDS:
            return is_exact and name.first > 0 and not name.text.islower()
        if len(keys) == 1 and self._lexicon.header_words(keys[0]):
            # "Rain" may be a kind of weather, but "9 mm of rain" is a figure.
            is_measured = before.kind in ("number", "of", "more", "less", "highest", "lowest")
            is_a_header = bool(self._lexicon.header_at(self._tokens, name.first)[1])
            if is_exact and name.text[0].isupper():
                return True
            return not is_measured and (is_exact or not is_a_header)
        is_a_number = len(keys) == 1 and keys[0].isdecimal()
        if is_a_number or _KNOWN.get(keys, "things") not in ("things", "people", "opinion"):
            return is_exact and (name.first > 0 or _KNOWN.get(keys) in _YIELDING)
        return True

    def _number(self, at: int, number: Number, before: Phrase) -> Phrase:
        token = self._tokens[at]
        if number.last == at + 1 and self._is_in_the_title(at):
            return self._phrase("title", at, at + 1)
        if number.last == at + 1 and _YEAR.fullmatch(token.text):
            if headers := self._lexicon.header_words(token.key):
                return self._header(at, at + 1, headers)
            if self._is_a_year(at, before):
                return dataclasses.replace(self._phrase("date", at, at + 1), value=token.text)
            is_counting = any(map(self._lexicon.header_words, self._keys(at + 1, at + 2)))
            if token.key in self._lexicon.title and not is_counting:
                return self._phrase("title", at, at + 1)
            if before.word in ("the", *SETS["before_years"]) and not is_counting:
                return self._phrase("unknown", at, at + 1)  # A year, in a table without dates.
        number = self._without_idle_unit(number)
        header_end, _ = self._lexicon.header_at(self._tokens, number.last - 1)
        if (
            number.unit
            and self._tokens[number.last - 1].text.isalpha()
            and header_end > number.last
        ):
            # In "18 miles per gallon", the unit is the first word of a header.
            number = number._replace(last=number.last - 1, value=number.value.split()[0], unit=None)
        if self._counts_periods(number):
            number = number._replace(last=number.last - 1, value=number.value.split()[0], unit=None)
        phrase = self._phrase(number.kind, at, number.last)
        phrase.value, phrase.relation, phrase.unit = number.value, number.relation, number.unit
        is_two_way = "." in phrase.text and TWO_WAY_NUMBER.search(phrase.text)
        if is_two_way and self._lexicon.outline.has_points_for_thousands:
            phrase.value = phrase.value.translate(str.maketrans(",.", ".,"))
        is_bracketed = token.gap.endswith("(") and self._text[phrase.end : phrase.end + 1] == ")"
        if is_bracketed and before.word in SETS["before_values"]:
            # Accountants write a negative figure so, as in "a profit of ($300)".
            phrase.start, phrase.end = phrase.start - 1, phrase.end + 1
            phrase.value, phrase.text = f"-{phrase.value}", f"({phrase.text})"
        return phrase

    def _is_in_the_title(self, at: int) -> bool:
        """Returns whether a number stands beside a word as in the title: "the 1980 Finals"."""
        pairs = (self._keys(max(0, at - 1), at + 1), self._keys(at, at + 2))
        own = set(itertools.pairwise(self._lexicon.title))
        return any(x in own and english.FUNCTION_WORDS.isdisjoint(x) for x in pairs)

    def _without_idle_unit(self, number: Number) -> Number:
        """Returns a number without a unit that claims nothing: "years old", or bare "degrees"."""
        is_an_age = self._keys(number.last - 1, number.last + 1) == ("years", "old")
        if is_an_age and number.unit and not self._lexicon.outline.of_unit(number.unit):
            return number._replace(value=number.value.split()[0], unit=None)
        if number.unit is None or number.unit.written != "degrees":
            return number
        scales = [x for x in self._lexicon.units.values() if x.written.startswith("°")]
        if len(scales) != 1:
            return number
        value = number.value.replace("degrees", scales[0].written)
        return number._replace(value=value, unit=scales[0])

    def _counts_periods(self, number: Number) -> bool:
        """In "23 days" the days are counted, if they are the table's rows or a header's word."""
        word = self._tokens[number.last - 1].key
        if not (number.unit and number.unit.dimension == "time") or "." in number.value:
            return False
        outline = self._lexicon.outline
        if any(own.kind != "number" for own in self._lexicon.header_words(word)):
            return word in WORDS["periods"] and not outline.of_unit(number.unit, exactly=True)
        is_dated = bool(outline.of_kind("date")) and word in WORDS["periods"]
        return is_dated and not outline.of_unit(number.unit)

    def _is_a_year(self, at: int, before: Phrase) -> bool:
        """Returns whether four digits are a year, as in "in 2019" and not in "sold 2019 units"."""
        lexicon, tokens = self._lexicon, self._tokens
        if not lexicon.outline.of_kind("date"):
            return False
        if before is NOWHERE or before.word in SETS["before_years"] or before.is_possessive:
            return True
        for token in tokens[at + 1 : at + 2]:
            counted = (own.kind == "number" for own in lexicon.header_words(token.key))
            if token.gap == " " and any(counted) and before.kind != "harmless":
                return False
        if before.kind in ("from", "to"):  # Unless it is like "from 1950 in 2001".
            return self._keys(at + 1, at + 2) not in (("in",), ("on",), ("for",))
        if before.word not in SETS["before_values"] and before.kind not in ("verb", "header"):
            return True
        # In "the revenue was 2019", the nearest header says what the number is.
        for word in reversed(self._keys(max(0, at - 5), at)):
            if (fields := lexicon.header_words(word)) and word not in english.FUNCTION_WORDS:
                return any(field.kind == "date" for field in fields)
        return True

    def _signed(self, at: int) -> Iterator[Phrase]:
        """Yields words that give the sign of a profit, such as "in the red"."""
        profits = self._lexicon.having("profits")
        if not profits or self._lexicon.header_words(self._tokens[at].key).keys() - profits.keys():
            return
        for last in range(min(at + 4, len(self._tokens)), at, -1):
            if side := _SIGNED.get(self._keys(at, last)):
                sign = -1 if side == "below" else 1
                yield dataclasses.replace(self._header(at, last, profits), sign=sign)

    def _row_noun(self, at: int) -> Iterator[Phrase]:
        """Yields the schema's own noun for the rows, unless a header or the time has its words."""
        noun = self._lexicon.outline.row_noun
        if not noun or noun in WORDS["periods"] or self._lexicon.header_words(self._tokens[at].key):
            return
        for words in map(keys_of, (noun, grammar.plural(noun))):
            if words and self._keys(at, at + len(words)) == words:
                yield self._phrase("rows", at, at + len(words))

    def _known(self, at: int) -> Iterator[Phrase]:
        """Yields the phrases of the finder's own English that start at a token."""
        lexicon, tokens = self._lexicon, self._tokens
        word = tokens[at].key
        headers = {} if word in english.FUNCTION_WORDS else lexicon.header_words(word)
        for last in range(min(at + _LONGEST, len(tokens)), at, -1):
            if any(token.gap.strip(" -") for token in tokens[at + 1 : last]):
                continue
            keys = self._keys(at, last)
            if keys == ("in", "all") and last < len(tokens) and tokens[last].gap == " ":
                continue  # As in "in all five years".
            kind, adjective = _KNOWN.get(keys, ""), _ADJECTIVES.get(keys)
            if kind == "each_step" and not self._tells_of_a_change():
                continue  # "Every year" is then just all the years.
            phrase = self._phrase(kind, at, last)
            if last == at + 1:
                phrase.headers = headers
            if adjective and (senses := lexicon.senses(adjective)):
                phrase.kind = kind or ("highest" if adjective.is_superlative else "more")
                phrase.senses = senses
                if kind:  # "Largest" has a meaning of its own too, so its senses are only a hint.
                    phrase.plain_kind = "harmless"
                yield phrase
            elif kind in _YIELDING and headers and (last == at + 1 or kind == "verb"):
                yield self._header(at, last, headers)
            elif kind == "outdid" and word.startswith("out"):
                phrase.headers = lexicon.header_words(keys[-1].removeprefix("out"))
                yield phrase
            elif kind and not self._hides_a_header(at, last):
                yield phrase

    def _tells_of_a_change(self) -> bool:
        return any(_KNOWN.get((token.key,)) in ("rise", "fall") for token in self._tokens)

    def _hides_a_header(self, first: int, last: int) -> bool:
        """Returns whether a phrase such as "a high of" has a word that is the table's own."""
        words = [x for x in self._keys(first, last) if x not in english.FUNCTION_WORDS]
        if last == first + 1 or self._tokens[last - 1].key != "of":
            return False
        fields = self._lexicon.outline.of_kind("number")
        near = (x for x in words if x in ("high", "low") and self._lexicon.header_words(x))
        return any(near) or any(word in own.words for word in words for own in fields)

    def _word(self, at: int) -> Iterator[Phrase]:
        word, lexicon = self._tokens[at].key, self._lexicon
        period = WORDS["periods"].get(word, "")
        if headers := lexicon.header_words(word):
            yield self._header(at, at + 1, headers)
        elif headers := lexicon.denied_flags(word):
            yield dataclasses.replace(self._header(at, at + 1, headers), sign=-1)
        elif period and (lexicon.outline.of_kind("date") or lexicon.outline.time):
            yield dataclasses.replace(self._phrase("period", at, at + 1), value=period)


def phrases_of(text: str, tokens: Sequence[Token], lexicon: Lexicon) -> list[Phrase]:
    """Returns a sentence's phrases, with a phrase for each mark that parts them."""
    cutter, found, at = _Cutter(text, tokens, lexicon), list[Phrase](), 0
    while at < len(tokens):
        before = found[-1] if found else NOWHERE
        phrase = max(cutter.options(at, before), key=lambda option: option.last)
        gap = text[before.end : phrase.start]
        if found and (mark := _mark(gap, before, phrase)):
            found.append(Phrase(mark, at, at, before.end, phrase.start, gap.strip()))
        found.append(phrase)
        at = phrase.last
    if found and "?" in text[found[-1].end :] and not _holds_mark(found[-1], "?"):
        found.append(Phrase("unknown", at, at, found[-1].end, len(text), "?"))
    return found


def _mark(gap: str, before: Phrase, after: Phrase) -> str | None:
    """Returns the kind of phrase that the marks between two phrases are, if they are one."""
    is_between_figures = before.kind in ("number", "date") and after.kind in ("number", "date")
    if is_between_figures and gap.strip() in ("-", "–"):
        return "to" if before.kind == "date" else "unknown"
    for mark in _UNREADABLE_MARKS.findall(gap):
        if not (_holds_mark(before, mark) or _holds_mark(after, mark)):
            return "unknown"
    if ";" in gap:
        return "stop"
    if "(" in gap:
        return "bracket"
    if ":" in gap:
        return "colon"
    return "comma" if re.search(r"[,)—]| [-–] ", gap) else None


def _holds_mark(phrase: Phrase, mark: str) -> bool:
    """Returns whether a mark belongs to a name or a header, as in "#1001" and "Passed?"."""
    spellings = [*phrase.names.values(), *(own.measure.header for own in phrase.headers)]
    return any(mark in spelling for spelling in spellings)
