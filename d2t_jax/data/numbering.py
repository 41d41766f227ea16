"""A user's choice of rows or records by number, as in "1,3-5"."""

import operator
import re
from collections.abc import Sequence

from d2t_jax.errors import InputError

_RANGE = re.compile(r"\s*(\d{1,18})\s*(?:[-–]\s*(\d{1,18})\s*)?")


def chosen_numbers(
    choice: str | Sequence[int] | None, count: int, where: str, noun: str, hint: str = ""
) -> list[int]:
    """Counted from 1. No choice is all. `where` opens a refusal, and `hint` ends it."""
    if choice is None:
        return list(range(1, count + 1))
    if isinstance(choice, str):
        ranges = [_range(part, where) for part in choice.split(",")]
    else:
        ranges = [(number, number) for number in map(operator.index, choice)]
    if not ranges:
        raise InputError(f"{where}: none chosen. Choose from 1 to {count}.")
    for number in (end for ends in ranges for end in ends):
        if not 1 <= number <= count:
            raise InputError(
                f"{where}: there is no {noun} {number}. Choose from 1 to {count}{hint}."
            )
    return [number for first, last in ranges for number in range(first, last + 1)]


def _range(part: str, where: str) -> tuple[int, int]:
    if match := _RANGE.fullmatch(part):
        first, last = int(match[1]), int(match[2] or match[1])
        if first <= last:
            return first, last
    raise InputError(
        f"{where}: {part.strip()!r} is not a number or a rising range. Write them as in 1,3-5."
    )
