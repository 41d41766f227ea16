"""Records from a JSON file, and messages that say which one is at fault."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

import pydantic

from d2t_jax.errors import InputError
from d2t_jax.files import PathLike

_Schema = TypeVar("_Schema", bound=pydantic.BaseModel)
_SPACE = re.compile(r"\s*")


class Record(NamedTuple):
    """A decoded value, and the words that locate it in a message."""

    value: Any
    where: str


def records(lines: Iterable[str], path: PathLike) -> Iterator[Record]:
    """The records of a file that holds one, a list of them or JSON Lines, one at a time."""
    for line, value in _values(iter(lines), path):
        if isinstance(value, list):
            yield from (Record(item, f"{path}: item {n}") for n, item in enumerate(value, 1))
        else:
            yield Record(value, f"{path}: line {line}")


def parse_values(text: str, path: PathLike) -> list[Any]:
    """The JSON values that follow one another in `text`: one, or many as in JSON Lines."""
    return [value for _, value in _free_values(text, path)]


def _values(lines: Iterator[str], path: PathLike) -> Iterator[tuple[int, Any]]:
    """Each value with its first line's number. JSON Lines are never held in memory together."""
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        try:
            value = json.loads(line)
        except (RecursionError, ValueError):
            yield from _free_values("".join(["\n" * (number - 1), line, *lines]), path)
        else:
            yield number, value


def _free_values(text: str, path: PathLike) -> Iterator[tuple[int, Any]]:
    """Each value with its first line's number, wherever the lines break."""
    decoder, line, start, end = json.JSONDecoder(), 1, 0, 0
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            line, start = line + text.count("\n", start, space.end()), space.end()
            value, end = decoder.raw_decode(text, start)
            yield line, value
    except json.JSONDecodeError as error:
        opening = "" if line == error.lineno else f" in the value that starts on line {line}"
        raise InputError(
            f"{path}: line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})"
            f"{opening}. Mend the syntax there."
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(
            f"{path}: the JSON is nested too deeply or holds an enormous number. "
            "Check that this is the right file."
        ) from error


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
