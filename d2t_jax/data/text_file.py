"""Files of texts to score, check or show: a line for each record, or what `d2t generate` wrote."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any, Literal, NamedTuple

import pydantic
from markdown_it import MarkdownIt

from d2t_jax.data import gem_outputs
from d2t_jax.data.games.game import Game
from d2t_jax.data.json_records import parse_values, validate
from d2t_jax.data.tables.table import Table
from d2t_jax.errors import InputError, warn
from d2t_jax.files import PathLike, line_each, read_text

LONGEST_TEXT = 100_000  # In characters.
JSON_OPENING = re.compile(r'\s*(?:\{\s*"|\[\s*[{"])')
_BETWEEN_GAMES = re.compile(r"^ *--- *$", re.MULTILINE)  # As `d2t generate` parts its reports.
_BROKEN_SENTENCE = re.compile(r"[^\s.!?\"”)] *\n *[a-z]")  # A line goes on in lower case.

Reading = Literal["rows", "whole"]


class Written(NamedTuple):
    """`plan` has a paragraph plan for each paragraph that was written."""

    text: str
    plan: Sequence[Sequence[str]] | None = None
    plain_paragraphs: tuple[int, ...] = ()
    headline: str | None = None


class _Row(pydantic.BaseModel):
    text: str
    plan: list[list[str]] | None = None
    plain_paragraphs: tuple[int, ...] = ()
    unwritten: tuple[int, ...] = ()
    headline: str | None = None


def written_from(row: Any) -> Written:
    """From a `Summary`, or its row in a file."""
    plan = row.plan and [x for index, x in enumerate(row.plan) if index not in row.unwritten]
    return Written(row.text, plan, row.plain_paragraphs, row.headline)


def json_rows(text: str, path: PathLike) -> list[Any]:
    """Returns the rows of JSON Lines or of one list, without those that `--skip-bad` wrote."""
    values = parse_values(text, path)
    whole = values[0] if len(values) == 1 and isinstance(values[0], list) else []
    rows = whole if whole and all(isinstance(row, dict | str) for row in whole) else values
    return [row for row in rows if not (isinstance(row, dict) and row.keys() == {"error"})]


def read_written(path: PathLike, count: int, noun: str, source: PathLike) -> list[Written]:
    """Returns a text for each of `count` records, in order. A lone one's may have paragraphs."""
    return _written(read_text(path), path, count, noun, source)


def read_for(
    path: PathLike, records: Sequence[Game] | Sequence[Table], noun: str, source: PathLike
) -> list[Written]:
    """Returns a text for each record of `source`, as `read_written` does.

    Texts that have GEM's ids are paired by those. For E2E, the file may repeat each text once for
    each row of its input.
    """
    text = read_text(path)
    try:
        return _written(text, path, len(records), noun, source, [x.id or None for x in records])
    except InputError:
        if once := _without_repeats(text, records):
            warn(f"{path}: repeats its texts for rows that share their input. Each is used once.")
            return once
        raise


def _without_repeats(text: str, records: Sequence[Game] | Sequence[Table]) -> list[Written]:
    """Returns each run of equal lines once, if they are as long as each input has references."""
    lines = text.strip().split("\n")
    sizes = [len(x.references) for x in records if isinstance(x, Table) and x.corpus == "e2e"]
    if JSON_OPENING.match(text) or sum(sizes) != len(lines) or 0 in sizes:
        return []
    runs = [set(lines[start:end]) for start, end in pairwise(accumulate(sizes, initial=0))]
    return [Written(run.pop()) for run in runs] if all(len(run) == 1 for run in runs) else []


def _written(
    text: str,
    path: PathLike,
    count: int,
    noun: str,
    source: PathLike,
    ids: Sequence[str | None] = (None,),
) -> list[Written]:
    records = f"the {count} {noun if count == 1 else noun + 's'} of {source}"
    if JSON_OPENING.match(text):
        rows = gem_outputs.paired(json_rows(text, path), ids, path)
        if len(rows) != count:
            raise InputError(f"{path}: has {len(rows)} texts for {records}. Give one for each.")
        found = [
            written_from(validate(_Row, x, f"{path}: text {n}")) for n, x in enumerate(rows, 1)
        ]
    else:
        found = list(map(Written, _texts(text, path, count, noun, records)))
    refuse_long((row.text for row in found), str(path))
    return found


def read_table_texts(
    path: PathLike, count: int, source: PathLike, reading: Reading | None = None
) -> list[Written]:
    """Returns a text for each of the `count` chosen rows of a CSV file, or one about them all.

    Unless `reading` says which, a file has a text for each row only if it has exactly one plain
    line a row.
    """
    text = read_text(path)
    if JSON_OPENING.match(text):
        is_whole = reading == "whole" or (reading is None and len(json_rows(text, path)) == 1)
        return _written(text, path, 1 if is_whole else count, "row", source)
    is_line_each = text.strip().count("\n") + 1 == count and _is_plain_lines(text)
    if reading == "rows" or (reading is None and is_line_each):
        return _written(text, path, count, "row", source)
    refuse_long([text], str(path))
    return [Written(text.rstrip("\n"))]


def _is_plain_lines(text: str) -> bool:
    """Returns whether each line stands alone: none is blank, wrapped or in a Markdown block."""
    text = text.strip()
    is_wrapped = text[:1].isupper() and _BROKEN_SENTENCE.search(text)
    if is_wrapped or not all(map(str.strip, text.split("\n"))):
        return False
    blocks = MarkdownIt("js-default").disable(["code", "inline"]).parse(text)
    return all(token.tag in ("p", "") for token in blocks)


def _texts(text: str, path: PathLike, count: int, noun: str, records: str) -> list[str]:
    lines = text.removesuffix("\n").split("\n") if text else []
    filled, parts = [line for line in lines if line.strip()], _BETWEEN_GAMES.split(text)
    if noun == "game" and count > 1 and len(parts) > 1:
        if len(parts) != count:
            raise InputError(f"{path}: has {len(parts)} texts for {records}. Give one for each.")
        return [part.strip("\n") for part in parts]
    if count > 1 or not filled:
        return filled if len(filled) == count else line_each(lines, path, count, noun, records)
    # Several plain lines are likelier several tables' texts than one.
    if noun != "game" and len(filled) > 1 and _is_plain_lines(text):
        raise InputError(
            f"{path}: has {len(filled)} lines for {records}. If they are one text, put a blank "
            "line between its paragraphs."
        )
    return [text.rstrip("\n")]


def refuse_long(texts: Iterable[str], where: str) -> None:
    for number, text in enumerate(texts, 1):
        if len(text) > LONGEST_TEXT:
            raise InputError(
                f"{where}: text {number}: has {len(text):,} characters, and the limit is "
                f"{LONGEST_TEXT:,}. Give one report, or one table's text."
            )


def listed_texts(texts: Iterable[str], count: int, what: str, noun: str) -> list[str]:
    """A caller's texts, named `what` in a refusal: one for each of `count` records."""
    if isinstance(texts, str):
        raise InputError(f"{what}: one string. Give a list with a text for each {noun}.")
    if len(found := list(texts)) != count:
        raise InputError(f"{len(found)} {what} for {count} {noun}s. Give one for each {noun}.")
    if others := [text for text in found if not isinstance(text, str)]:
        raise InputError(f"{what}: holds a {type(others[0]).__name__}. Give each one's text.")
    refuse_long(found, what)
    for number, text in enumerate(found, 1):
        if half := re.search(r"[\ud800-\udfff]", text):
            raise InputError(
                f"{what}: text {number}: {half[0]!a} is half of a character. Remove it."
            )
    return found
