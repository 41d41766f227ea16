"""Records from a JSON file, and messages that say which one is at fault."""

import json
import re
from typing import Any, TypeVar

import pydantic

from d2t_jax.errors import InputError
from d2t_jax.files import PathLike

_Schema = TypeVar("_Schema", bound=pydantic.BaseModel)
_SPACE = re.compile(r"\s*")


def parse_values(text: str, path: PathLike) -> list[Any]:
    """The JSON values that follow one another in `text`: one, or many as in JSON Lines."""
    decoder, values, position = json.JSONDecoder(), [], 0
    try:
        while (space := _SPACE.match(text, position)) and space.end() < len(text):
            value, position = decoder.raw_decode(text, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}: line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}). "
            "Mend the syntax there."
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(
            f"{path}: the JSON is nested too deeply or holds an enormous number. "
            "Check that this is the right file."
        ) from error
    return values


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
