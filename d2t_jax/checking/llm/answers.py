"""Turns JSON into statements, and finds the JSON in a model's answer."""

import json
import re
import typing
from collections.abc import Iterator, Mapping
from typing import Any

import pydantic

from d2t_jax.checking.statements import Across, Arithmetic, Measure, Remark, Statement

_STATEMENT, _REMARK = pydantic.TypeAdapter(Statement), pydantic.TypeAdapter(Remark)
_OPS = {
    kind.__name__: typing.get_args(kind.__annotations__["op"])
    for kind in (Measure, Across, Arithmetic)
}
_OPENING = re.compile(r'\{\s*"(?:sentence|quote)"')
_THOUGHTS = re.compile(r"\A\s*<think>.*?(?:</think>|\Z)", re.DOTALL)
_LONGEST_ANSWER, _LONGEST_ENTRY = 500_000, 8000  # In characters.
_DECODER = json.JSONDecoder(parse_float=str)  # So that 2.50 keeps its last digit.


class FaultError(Exception):
    """A statement is malformed, or does not fit its words. The message says what is wrong."""


def parsed(entry: Any) -> Statement | Remark:
    """Returns the statement or remark that a JSON value gives. A fault names the field."""
    if not isinstance(entry, dict):
        raise FaultError("should be a JSON object")
    adapter = _REMARK if "reason" in entry else _STATEMENT
    try:
        return adapter.validate_python(entry)
    except pydantic.ValidationError as error:
        faults = (_fault(entry, each) for each in error.errors())
        raise FaultError(next(filter(None, faults), "is no statement")) from error


def _fault(entry: dict[str, Any], error: Mapping[str, Any]) -> str | None:
    """Returns an error in words, unless it is about a kind of figure that was not meant."""
    value: Any = entry
    path: list[str] = []
    for step in error["loc"]:
        if step in _OPS and not (isinstance(value, dict) and step in value):
            op = value.get("op") if isinstance(value, dict) else None
            if not any(op in ops for ops in _OPS.values()):
                known = ", ".join(op for ops in _OPS.values() for op in ops)
                return f"field {'.'.join(path)}.op: should be one of {known}"
            if op not in _OPS[step]:
                return None
        elif isinstance(value, dict):
            path.append(str(step))
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int):
            path.append(str(step))
            value = value[step]
    problems = {"missing": "missing", "unexpected_keyword_argument": "is no known field"}
    problem = problems.get(error["type"], error["msg"])
    problem = re.sub(r"^Input |^Value error, ", "", problem).replace("valid tuple", "list")
    return f"field {'.'.join(path)}: {problem}" if path else problem


def without_thoughts(answer: str) -> str:
    """Returns an answer without the reasoning that some models put before it."""
    return _THOUGHTS.sub("", answer)


def entries_in(answer: str) -> Iterator[dict[str, Any]]:
    """Yields each whole JSON object that has a quote. Prose and code fences are passed over."""
    text, position = without_thoughts(answer[:_LONGEST_ANSWER]), 0
    while found := _OPENING.search(text, position):
        start = found.start()
        try:
            entry, length = _DECODER.raw_decode(text[start : start + _LONGEST_ENTRY])
        except (ValueError, RecursionError):
            # A broken line may have been the one that refutes its sentence, so it is a fault.
            number = re.match(r'\{\s*"sentence"\s*:\s*(\d{1,6})', text[start : start + 40])
            if number:
                yield {"sentence": int(number[1])}
            position = found.end()
        else:
            yield entry
            position = start + length
