"""Statements that something else has found, which are validated as a language model's are."""

import functools
import json
import re
from collections.abc import Sequence
from typing import Any

from d2t_jax.checking.basis import FinderMaker, built_in
from d2t_jax.checking.findings import Finding, Span
from d2t_jax.checking.llm.answers import FaultError, parsed
from d2t_jax.checking.llm.schema import schema_of
from d2t_jax.checking.llm.sentences import sentences_of
from d2t_jax.checking.llm.sheet import Sheet
from d2t_jax.checking.outline import Outline
from d2t_jax.checking.passages import Passage
from d2t_jax.checking.patterns.games.cast import Cast
from d2t_jax.checking.statements import Remark, Statement
from d2t_jax.errors import InputError, warn
from d2t_jax.files import PathLike, read_text

_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder(parse_float=str)  # So that 2.50 keeps its last digit.
_FORMS = "Give a JSON list of statements for each text, or what `d2t check --format jsonl` prints."


def read_statements(path: PathLike, count: int) -> list[list[Statement | Remark]]:
    """Returns the statements and remarks for each of `count` texts.

    The file has a JSON value for each text: a list, or an object with `claims`.

    Raises:
        InputError: with the file, the line and the field of the first fault.
    """
    text = read_text(path)
    found, position, line = [], 0, 1
    while (start := _end_of_space(text, position)) < len(text):
        line += text.count("\n", position, start)
        try:
            value, position = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(
                f"{path}: line {error.lineno}, column {error.colno}: not valid JSON "
                f"({error.msg}). Mend the syntax there."
            ) from error
        except (RecursionError, ValueError) as error:
            raise InputError(f"{path}: line {line}: is too deep or too large. {_FORMS}") from error
        found.append(_entries(value, f"{path}: line {line}"))
        line += text.count("\n", start, position)
    if len(found) != count:
        raise InputError(
            f"{path}: the number of lists is {len(found)}, and that of texts is {count}. {_FORMS}"
        )
    return found


def _end_of_space(text: str, position: int) -> int:
    found = _SPACE.match(text, position)
    return found.end() if found else position


def _entries(value: Any, where: str) -> list[Statement | Remark]:
    is_output = isinstance(value, dict) and "claims" in value
    items = value["claims"] if is_output else value
    if not isinstance(items, list):
        raise InputError(f"{where}: {'field claims: ' if is_output else ''}is no list. {_FORMS}")
    found = []
    for number, item in enumerate(items, 1):
        try:
            found.append(parsed(_of_claim(item) if is_output else item))
        except FaultError as fault:
            noun = "claim" if is_output else "statement"
            raise InputError(f"{where}: {noun} {number}: {fault}. Correct it.") from fault
    return found


def _of_claim(claim: Any) -> Any:
    """Returns a claim's statement. A claim that has none stays a mark, as a remark."""
    if not isinstance(claim, dict) or "statement" not in claim:
        raise FaultError("field statement: missing")
    if claim["statement"] is not None:
        return claim["statement"]
    reason = claim.get("reason") or "unread"
    return {"quote": claim.get("text") or "", "reason": reason, "about": claim.get("about") or ""}


def given_finder(statements: Sequence[Statement | Remark]) -> FinderMaker:
    """Returns what makes a finder that finds just these, in the text that they are about."""
    return functools.partial(GivenFinder, statements)


class GivenFinder:
    """Finds each entry's quote in the text, searching on from the entry before it."""

    def __init__(
        self, statements: Sequence[Statement | Remark], names: Cast | Outline, row: int | None
    ) -> None:
        self._statements, self._schema, self._row = statements, schema_of(names), row
        self.names = built_in(names, row).names

    def __call__(self, passages: Sequence[Passage], /) -> list[Finding]:
        sentences = sentences_of(passages, self._schema)
        sheets = [Sheet(sentence, self._schema, self._row) for sentence in sentences]
        at = 0
        for entry in self._statements:
            if found := _place_of(entry, sheets, at):
                at, places = found
                sheets[at].add(entry, places)
            elif isinstance(entry, Statement):
                warn(f"statements: the quote {entry.quote[:80]!r} is in no sentence of the text.")
        return [finding for sheet in sheets for finding in sheet.findings()]


def _place_of(
    entry: Statement | Remark, sheets: Sequence[Sheet], first: int
) -> tuple[int, list[Span]] | None:
    """Returns the first sentence that has room for an entry, or else the first with its quote."""
    fallback = None
    for step in range(len(sheets)):
        at = (first + step) % len(sheets)
        if places := list(sheets[at].sentence.places_of(entry.quote)):
            if sheets[at].has_room_for(entry, places):
                return at, places
            fallback = fallback or (at, places)
    return fallback
