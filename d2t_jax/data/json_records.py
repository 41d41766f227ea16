"""Records from a JSON file, and messages that say which one is at fault."""

import gc
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, NoReturn, TypeVar

import pydantic

from d2t_jax.errors import InputError, or_refusal
from d2t_jax.files import PathLike

_Schema = TypeVar("_Schema", bound=pydantic.BaseModel)
LARGEST_RECORD, DEEPEST = 50_000_000, 100  # In characters, and in lists and objects.
_LONGEST_WORD = 20  # Of JSON's own, such as "-Infinity".
_NOT_SPACE = re.compile(r"\S")
# An escaped backslash, a whole pair such as \ud83c\udfc0, or in the group a lone half.
_SURROGATES = re.compile(r"\\(?:\\|u[dD][89abAB]..\\u[dD][c-fC-F]..|(u[dD][89a-fA-F]..))")
_DECODER = json.JSONDecoder()


class Record(NamedTuple):
    """A decoded value or its refusal, and the words that locate it in a message."""

    value: Any
    where: str


def records(pieces: Iterable[str], path: PathLike, *, skip_bad: bool = False) -> Iterator[Record]:
    """Yields the records of a file that holds one, a list of them or JSON Lines.

    Only one is in memory at a time: the full MLB corpus is a single list of gigabytes. With
    `skip_bad`, a line of JSON Lines that does not parse gives its refusal as the value.
    """
    text = _Text(pieces, path)
    while text.peek():
        if not text.take("["):
            line = text.line
            yield Record(
                text.value_or_refusal() if skip_bad else text.value(), f"{path}: line {line}"
            )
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
        self._passed = 0  # Since the last value ended.
        self._last = 0  # That value's length.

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
        self._move(self._at + found)
        return found

    def value(self) -> Any:
        self.peek()
        # A value that is cut short is decoded twice, and the next is likely the size of the last.
        while (
            len(self._held) - self._at < min(1.5 * self._last, LARGEST_RECORD / 4)
            and self._read_on()
        ):
            pass
        while True:
            try:
                value, end = _DECODER.raw_decode(self._held, self._at)
            except json.JSONDecodeError as error:
                at_end = error.pos > len(self._held) - _LONGEST_WORD or "Unterminated" in error.msg
                if not (at_end and self._read_on()):
                    self.refuse(error.msg, error.pos)
            except RecursionError:
                self._refuse_value(f"is nested too deeply: the limit is {DEEPEST} levels")
            except ValueError:
                self._refuse_value("holds an enormous number")
            else:
                if end < len(self._held) or not self._read_on():  # A number might go on.
                    self._require_small(end)
                    self._require_shallow(value)
                    self._require_characters(end)
                    self._last = end - self._at
                    self._move(end)
                    self._passed = 0
                    return value

    def value_or_refusal(self) -> Any:
        """Returns the next value. After a refusal, it moves to a line that opens with "{"."""
        if isinstance(found := or_refusal(self.value), InputError):
            while (start := self._held.find("\n{", self._at)) < 0:
                self._move(max(self._at, len(self._held) - 1))
                self._passed = 0
                if not self._read_on():
                    break
            self._move(start if start >= 0 else len(self._held))
        return found

    def _require_characters(self, end: int) -> None:
        for found in _SURROGATES.finditer(self._held, self._at, end):
            if found[1]:
                self.refuse(f"{found[0]} is half of a character", found.start())

    def _require_small(self, end: int) -> None:
        if self._passed + end - self._at > LARGEST_RECORD:
            self._refuse_value(f"is over {LARGEST_RECORD // 10**6} MB, the limit for one record")

    def _require_shallow(self, value: Any) -> None:
        level = [value]
        for _ in range(DEEPEST + 1):
            if not (level := gc.get_referents(*level)):  # The members of each list and object.
                return
        self._refuse_value(f"is nested too deeply: the limit is {DEEPEST} levels")

    def _refuse_value(self, problem: str) -> NoReturn:
        raise InputError(
            f"{self._path}: line {self.line}: the JSON {problem}. Check that this is the right "
            "file, with its records in a list or one a line."
        )

    def refuse(self, problem: str, at: int | None = None) -> NoReturn:
        """Refuses the syntax at a place in the current value, or else at the current position."""
        at = self._at if at is None else at
        breaks = self._held.count("\n", self._at, at)
        start = self._held.rindex("\n", self._at, at) + 1 if breaks else self._line_start
        opening = f" in the value that starts on line {self.line}" if breaks else ""
        raise InputError(
            f"{self._path}: line {self.line + breaks}, column {at - start + 1}: not valid "
            f"JSON ({problem}){opening}. Mend the syntax there."
        )

    def _move(self, to: int) -> None:
        if breaks := self._held.count("\n", self._at, to):
            self.line += breaks
            self._line_start = self._held.rindex("\n", self._at, to) + 1
        self._at, self._passed = to, self._passed + to - self._at

    def _read_on(self) -> bool:
        """Doubles what is unread, so that trying a value again stays linear."""
        self._require_small(len(self._held))
        parts = [self._held[self._at :]]
        wanted = len(parts[0])
        while wanted >= 0 and (piece := next(self._pieces, None)) is not None:
            parts.append(piece)
            wanted -= len(piece)
        if len(parts) > 1:
            self._held, self._line_start, self._at = "".join(parts), self._line_start - self._at, 0
        return len(parts) > 1


def validate(schema: type[_Schema], value: Any, where: str) -> _Schema:
    """Returns `value` as `schema`. A refusal starts with `where`, and names the first bad field."""
    if isinstance(value, InputError):
        raise value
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
