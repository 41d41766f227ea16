"""The rows of a box score in CSV, with their cells by column and messages that place them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, NoReturn, TypeVar

from d2t_jax.corpora.csv_rows import Row
from d2t_jax.corpora.game_fields import clean_name
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike
from d2t_jax.sports.basketball.files import box_columns
from d2t_jax.sports.basketball.files.box_columns import BadCellError, is_missing

_Value = TypeVar("_Value")
_TOTALS = re.compile(r"(?:.* )?totals?:?", re.IGNORECASE)


class Line(NamedTuple):
    """A row's cells by their column, and the headers that messages call them by."""

    where: str
    cells: dict[str, str]
    headers: Mapping[str, str]

    def refuse(self, column: str, problem: str) -> NoReturn:
        raise InputError(f"{self.where}: field {self.headers.get(column, column)}: {problem}.")

    def read(self, column: str, parse: Callable[[str], _Value]) -> _Value | None:
        value = self.cells.get(column, "")
        try:
            return None if is_missing(value) else parse(value)
        except BadCellError as error:
            self.refuse(*error.args)
        except ValueError as error:
            self.refuse(column, f"{error}, found {value!r:.60}. Correct it")

    def counts(self) -> dict[str, int]:
        try:
            return box_columns.counts(self.cells)
        except BadCellError as error:
            self.refuse(*error.args)

    @property
    def is_total(self) -> bool:
        return bool(_TOTALS.fullmatch(self.cells["Player"]))

    @property
    def is_player(self) -> bool:
        """Neither a total, nor the row of what a team did as a whole."""
        name, team = (self.cells[column].casefold() for column in ("Player", "Team"))
        return not self.is_total and name not in ("team", team)


def lines_of(header: Row, rows: Sequence[Row], path: PathLike) -> Iterator[Line]:
    places = _places(header, path)
    headers = {column: header.values[place] for column, place in places.items()}
    in_sections = headers["Player"].casefold() == "starters" and any(
        name.casefold() in ("reserves", "bench")
        for row in rows
        for name in row.values[places["Player"] :][:1]
    )
    # A spreadsheet saves a merged cell in its first row alone.
    merged = 2 * sum(not any(row.values[places["Team"] :][:1]) for row in rows) >= len(rows)
    starting, team = True, ""
    for row in rows:
        cells = {column: row.values[at] for column, at in places.items() if at < len(row.values)}
        line = Line(f"{path}: line {row.line}", cells, headers)
        is_header = cells.get("Player", "").casefold() == headers["Player"].casefold()
        cells["Player"] = name = _whole_name(cells)
        if is_header or name.casefold() in ("reserves", "bench"):
            starting = is_header
            continue
        if not name and any(map(_TOTALS.fullmatch, row.values)):  # The word is in another column.
            cells |= {x: "" for x, value in cells.items() if _TOTALS.fullmatch(value)}
            cells["Player"] = name = "totals"
        if not name and not box_columns.has_figures(cells):  # Percentages, a note or a heading.
            if merged and cells.get("Team"):
                starting, team = True, cells["Team"]
            continue
        is_total = bool(_TOTALS.fullmatch(name))
        is_short = len(row.values) < len(header.values) and len(cells) < len(places)
        if any(row.values[len(header.values) :]) or (
            is_short and not any(map(box_columns.is_absence, row.values))
        ):
            raise InputError(
                f"{line.where}: has {len(row.values)} fields, and the header {len(header.values)}. "
                "Give one for each column, and quote any that holds the separator."
            )
        if (is_total or merged) and not cells.get("Team"):
            cells["Team"] = team
        starting |= cells.get("Team", "").casefold() != team.casefold()
        team = cells.get("Team", "")
        for column in ("Player", "Team"):
            if not (cleaned := line.read(column, clean_name)):
                line.refuse(column, "empty. Give it in every row, or remove the row")
            cells[column] = cleaned
        if in_sections:
            cells.setdefault("Starter", "yes" if starting else "no")
        yield line


def _whole_name(cells: Mapping[str, str]) -> str:
    """Returns the name in one column or two, without the star that marks a starter."""
    name, last = cells.get("Player", ""), cells.get("Last", "")
    if name == last:  # There is no column of whole names.
        name = f"{cells.get('First', '')} {last}"
    elif last and not re.search(rf"\b{re.escape(last)}(?!\w)", name, re.IGNORECASE):
        name = f"{name} {last}"
    return name.strip("* ")


def _places(header: Row, path: PathLike) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, column in enumerate(map(box_columns.column_of, header.values)):
        if column and places.setdefault(column, place) != place:
            raise InputError(
                f"{path}: line {header.line}: field {header.values[place]}: means the same as "
                f"{header.values[places[column]]}. Remove or rename one."
            )
    places.setdefault("Player", places.get("Last", 0))
    places.setdefault("Team", places.get("Code", 0))
    if "PTS" not in places:
        raise InputError(f"{path}: line {header.line}: field PTS: missing. Add the points.")
    return places
