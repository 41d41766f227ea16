"""Records from a JSON file, and messages that say which one is at fault."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, NoReturn, TypeVar

import pydantic

from d2t_jax.errors import InputError
from d2t_jax.files import PathLike

_Schema = TypeVar("_Schema", bound=pydantic.BaseModel)
_NOT_SPACE = re.compile(r"\S")
_DECODER = json.JSONDecoder()


class Record(NamedTuple):
    """A decoded value, and the words that locate it in a message."""

    value: Any
    where: str


def records(lines: Iterable[str], path: PathLike) -> Iterator[Record]:
    """The records of a file that holds one, a list of them or JSON Lines.

    Only one is in memory at a time: the full MLB corpus is a single list of gigabytes.
    """
    text = _Text(lines, path)
    while text.peek():
        if not text.take("["):
            line = text.line
            yield Record(text.value(), f"{path}: line {line}")
            continue
        for number in itertools.count(1):
            if text.take("]"):
                break
            if number > 1 and not text.take(","):
                text.refuse("Expecting ',' delimiter")
            yield Record(text.value(), f"{path}: item {number}")


def parse_values(text: str, path: PathLike) -> list[Any]:
    """The JSON values that follow one another in `text`: one, or many as in JSON Lines."""
    rest, values = _Text([text], path), []
    while rest.peek():
        values.append(rest.value())
    return values


class _Text:
    """A position in text that arrives in pieces."""

    def __init__(self, pieces: Iterable[str], path: PathLike) -> None:
        self._pieces, self._path = iter(pieces), path
        self._held, self._at, self._line_start, self.line = "", 0, 0, 1

    def peek(self) -> str:
        """The next character that is not a space, if there is one."""
        while not (found := _NOT_SPACE.search(self._held, self._at)):
            self._move(len(self._held))
            if not self._read_on():
                return ""
        self._move(found.start())
        return found.group()

    def take(self, character: str) -> bool:
        found = self.peek() == character
        self._at += found
        return found

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._held, self._at)
            except json.JSONDecodeError as error:
                if not self._read_on():
                    first = self.line
                    self._move(error.pos)
                    self.refuse(error.msg, first)
            except (RecursionError, ValueError) as error:
                raise InputError(
                    f"{self._path}: the JSON is nested too deeply or holds an enormous number. "
                    "Check that this is the right file."
                ) from error
            else:
                if end < len(self._held) or not self._read_on():  # A number might go on.
                    self._move(end)
                    return value

    def refuse(self, problem: str, first: int | None = None) -> NoReturn:
        opening = "" if first in (None, self.line) else f" in the value that starts on line {first}"
        raise InputError(
            f"{self._path}: line {self.line}, column {self._at - self._line_start + 1}: not valid "
            f"JSON ({problem}){opening}. Mend the syntax there."
        )

    def _move(self, to: int) -> None:
        if breaks := self._held.count("\n", self._at, to):
            self.line += breaks
            self._line_start = self._held.rindex("\n", self._at, to) + 1
        self._at = to

    def _read_on(self) -> bool:
        """Doubles what is unread, so that trying a value again stays linear."""
        parts = [self._held[self._at :]]
        wanted = len(parts[0])
        while wanted >= 0 and (piece := next(self._pieces, None)) is not None:
            parts.append(piece)
            wanted -= len(piece)
        if len(parts) > 1:
            self._held, self._line_start, self._at = "".join(parts), self._line_start - self._at, 0
        return len(parts) > 1


def validate(schema: type[_Schema], value: Any, where: str) -> _Schema:
    """`value` as `schema`, or an error that starts with `where` and names the first bad field."""
    try:
        return schema.model_validate(value)
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        field = ".".join(str(part) for part in first["loc"] if part != "[key]")
        place = f"{where}: field {field}" if field else where
        if first["type"] == "missing":
            raise InputError(f"{place}: missing. Add it.") from error
        problem = first["msg"].removeprefix("Value error, ").replace("Input should be", "should be")
        if first["type"] == "model_type":
            problem = "should be a JSON object"
        raise InputError(
            f"{place}: {problem}, found {first['input']!r:.60}. Correct it."
        ) from error
