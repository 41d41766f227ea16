"""Files of texts to score, check or show: a line for each record, or what `d2t generate` wrote."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pydantic

from d2t_jax.corpora.json_records import parse_values, validate
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike, line_each, read_lines


class Written(NamedTuple):
    """`plan` has a paragraph plan for each paragraph that was written."""

    text: str
    plan: Sequence[Sequence[str]] | None = None
    plain_paragraphs: tuple[int, ...] = ()


class _Row(pydantic.BaseModel):
    text: str
    plan: list[list[str]] | None = None
    plain_paragraphs: tuple[int, ...] = ()
    unwritten: tuple[int, ...] = ()


def written_from(row: Any) -> Written:
    """From a `Summary`, or its row in a file."""
    plan = row.plan and [x for index, x in enumerate(row.plan) if index not in row.unwritten]
    return Written(row.text, plan, row.plain_paragraphs)


def read_written(path: PathLike, count: int, noun: str, source: PathLike) -> list[Written]:
    """One text for each of the `count` records of `source`. A lone one's may have paragraphs."""
    given, records = read_lines(path), f"the {count} {noun}{'s' * (count != 1)} of {source}"
    text = "\n".join(given)
    if text.lstrip().startswith('{"'):
        rows = parse_values(text, path)
        if len(rows) != count:
            raise InputError(f"{path}: has {len(rows)} texts for {records}. Give one for each.")
        return [written_from(validate(_Row, x, f"{path}: text {n}")) for n, x in enumerate(rows, 1)]
    whole = text.rstrip("\n")
    # Without a blank line between them, several lines are likelier several games' texts.
    if count == 1 and any(not line.strip() for line in whole.strip().split("\n")[1:]):
        return [Written(whole)]
    if count == 1 and len(lines := whole.strip().split("\n")) > 1:
        raise InputError(
            f"{path}: has {len(lines)} lines for {records}. If they are one text, put a blank line "
            "between its paragraphs."
        )
    return [Written(line) for line in line_each(given, path, count, noun, records)]
