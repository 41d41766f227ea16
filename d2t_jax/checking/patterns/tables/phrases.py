"""Cuts a sentence into phrases, each the longest that the table or the finder knows."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from d2t_jax.checking.patterns.tables.lexicon import Lexicon
from d2t_jax.checking.patterns.tables.numbers import read_date, read_number
from d2t_jax.checking.patterns.tables.phrase import HARMLESS, WORDS, Phrase, by_phrase
from d2t_jax.facts import english
from d2t_jax.facts.tokens import Token

_KNOWN = by_phrase(WORDS["phrases"])
_LONGEST = max(map(len, _KNOWN))
_PERIODS = {"year": "year", "month": "month", "day": "day", "date": "day", "night": "day"}
_UNREADABLE_MARKS = re.compile(r"[?/\\&#@*]")


class _Cutter:
    def __init__(self, text: str, tokens: Sequence[Token], lexicon: Lexicon) -> None:
        self._text, self._tokens, self._lexicon = text, tokens, lexicon

    def phrase(self, kind: str, first: int, last: int, **fields: Any) -> Phrase:
        start, end = self._tokens[first].start, self._tokens[last - 1].end
        return Phrase(kind, first, last, start, end, self._text[start:end], **fields)

    def options(self, at: int, before: Phrase | None) -> Iterator[Phrase]:
        """Yields what may start at a token. Of those that are longest, the first is meant."""
        tokens, lexicon = self._tokens, self._lexicon
        last, names = lexicon.name_at(tokens, at)
        name = self.phrase("name", at, last, names=names) if names else None
        if name and self._is_surely_a_name(name, before):
            yield name
        if lexicon.outline.of_kind("date") and (date := read_date(self._text, tokens, at)):
            yield self.phrase("date", at, date[0], value=date[1])
        last, headers = lexicon.header_at(tokens, at)
        if headers and not (last == at + 1 and tokens[at].key in english.FUNCTION_WORDS):
            yield self.phrase("header", at, last, headers=headers)
        yield from self._numbers(at, before)
        yield from self._known(at)
        if name:
            yield name
        yield self._word(at)

    def _is_surely_a_name(self, name: Phrase, before: Phrase | None) -> bool:
        """Returns whether words are a cell's, where they could also be a header's or English."""
        keys = tuple(x.key for x in self._tokens[name.first : name.last])
        is_exact = name.text in name.names.values()
        if keys in _KNOWN or (keys[0].isdecimal() and len(keys) == 1):
            is_a_link = (
                _KNOWN.get(keys) in HARMLESS
                and name.text.islower()
                and keys[0] in english.FUNCTION_WORDS
            )
            return is_exact and name.first > 0 and not is_a_link
        if len(keys) == 1 and self._lexicon.header_words(keys[0]):
            is_measured = before is not None and (before.kind == "number" or before.text == "of")
            is_header = bool(self._lexicon.header_at(self._tokens, name.first)[1])
            return (is_exact and (name.text[0].isupper() or not is_measured)) or not (
                is_measured or is_header
            )
        return True

    def _numbers(self, at: int, before: Phrase | None) -> Iterator[Phrase]:
        lexicon, token = self._lexicon, self._tokens[at]
        if not (found := read_number(self._text, self._tokens, at, lexicon.units)):
            return
        if found.unit and found.unit.dimension == "time":
            found = self._without_counted_period(at, found)
        is_year = found.last == at + 1 and re.fullmatch(r"(?:1[5-9]|20)\d\d", token.text)
        if is_year and (headers := lexicon.header_words(token.key)):
            yield self.phrase("header", at, at + 1, headers=headers, value=token.text)
        elif is_year and self._is_a_year(at, before):
            yield self.phrase("date", at, at + 1, value=token.text)
        else:
            fields = {"value": found.value, "relation": found.relation, "unit": found.unit}
            yield self.phrase(found.kind, at, found.last, **fields)

    def _without_counted_period(self, at: int, found: Any) -> Any:
        """In "23 days" the days are counted, unless some column is a length of time."""
        units = self._lexicon.units.values()
        if any(x.dimension == "time" for x in units) or not self._lexicon.outline.of_kind("date"):
            return found
        return found._replace(last=found.last - 1, value=found.value.split(" ")[0], unit=None)

    def _is_a_year(self, at: int, before: Phrase | None) -> bool:
        """Returns whether four digits are a year, as in "in 2019" and not in "sold 2019 units"."""
        lexicon = self._lexicon
        if not lexicon.outline.of_kind("date"):
            return False
        following = (
            lexicon.header_words(self._tokens[at + 1].key) if at + 1 < len(self._tokens) else {}
        )
        words = [token.key for token in self._tokens[max(0, at - 5) : at]]
        named = next(
            (
                x
                for word in reversed(words)
                if (x := lexicon.header_words(word)) and word not in english.FUNCTION_WORDS
            ),
            {},
        )
        if before is None or before.text.lower() in (
            "in",
            "since",
            "between",
            "before",
            "after",
            "during",
            "by",
            "until",
        ):
            return True
        if any(x.kind == "number" for x in following) and not self._tokens[at + 1].gap.strip():
            return False
        is_value = before.text in ("of", "is", "was", "are", "were", "had", "has", "at")
        return not is_value or not named or any(x.kind == "date" for x in named)

    def _known(self, at: int) -> Iterator[Phrase]:
        lexicon, tokens = self._lexicon, self._tokens
        for size in range(min(_LONGEST, len(tokens) - at), 0, -1):
            if any(x.gap.strip(" -") for x in tokens[at + 1 : at + size]):
                continue
            keys = tuple(x.key for x in tokens[at : at + size])
            kind, adjective = _KNOWN.get(keys), english.ADJECTIVES.get(keys)
            is_function_word = keys[0] in english.FUNCTION_WORDS
            headers = lexicon.header_words(keys[0]) if size == 1 and not is_function_word else {}
            if adjective and (senses := lexicon.senses(adjective)):
                own = kind or ("highest" if adjective.is_superlative else "more")
                yield self.phrase(
                    own, at, at + size, senses=senses, headers=headers, is_spare=bool(kind)
                )
            elif kind in ("harmless", "things", "ranked") and headers:
                yield self.phrase(
                    "header",
                    at,
                    at + size,
                    headers=headers,
                    is_spare=kind != "things",
                    value=kind or "",
                )
            elif kind:
                yield self.phrase(
                    kind, at, at + size, headers=headers or _verbs_header(keys, lexicon)
                )

    def _word(self, at: int) -> Phrase:
        key, lexicon = self._tokens[at].key, self._lexicon
        if multiple := WORDS["multiplied"].get(key):
            return self.phrase("multiplied", at, at + 1, value=multiple)
        if headers := lexicon.header_words(key):
            return self.phrase("header", at, at + 1, headers=headers)
        if headers := lexicon.opposed(key):
            return self.phrase("header", at, at + 1, headers=headers, is_negative=True)
        if (period := _PERIODS.get(key.removesuffix("s"))) and lexicon.outline.of_kind("date"):
            return self.phrase("period", at, at + 1, value=period)
        return self.phrase("harmless" if key in lexicon.title else "unknown", at, at + 1)


def _verbs_header(keys: Sequence[str], lexicon: Lexicon) -> Any:
    """Returns the columns that a verb such as "outsold" is about."""
    word = keys[-1] if keys[0] == "out" else keys[0].removeprefix("out")
    return lexicon.header_words(word) if keys[0].startswith("out") else {}


def phrases_of(text: str, tokens: Sequence[Token], lexicon: Lexicon) -> list[Phrase]:
    """Returns a sentence's phrases, with a phrase for each mark that parts them."""
    cutter, found, at = _Cutter(text, tokens, lexicon), list[Phrase](), 0
    while at < len(tokens):
        before = found[-1] if found else None
        phrase = max(cutter.options(at, before), key=lambda option: option.last)
        if before and (mark := _mark(text[before.end : phrase.start], before, phrase)):
            found.append(
                Phrase(
                    mark, at, at, before.end, phrase.start, text[before.end : phrase.start].strip()
                )
            )
        found.append(phrase)
        at = phrase.last
    if found and "?" in text[found[-1].end :] and found[-1].kind not in ("name", "header"):
        found.append(Phrase("unknown", at, at, found[-1].end, len(text), "?"))
    return found


def _mark(gap: str, before: Phrase, after: Phrase) -> str | None:
    """Returns the kind of phrase that the marks between two phrases are, if they are one."""
    is_between_figures = before.kind in ("number", "date") and after.kind in ("number", "date")
    if is_between_figures and gap.strip() in ("-", "–"):
        return "to" if before.kind == "date" else "unknown"
    if _UNREADABLE_MARKS.search(gap) and before.kind not in ("name", "header"):
        return "unknown"
    if re.search(r"[;—]| [-–] ", gap):
        return "stop"
    return "comma" if re.search(r"[,:()]", gap) else None
