"""The rows of a box score in CSV, with their cells by column and messages that place them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, NoReturn, TypeVar

from d2t_jax.data.games.fields import clean_name
from d2t_jax.data.tables.csv_rows import Row
from d2t_jax.errors import InputError, or_refusal, warn
from d2t_jax.files import PathLike
from d2t_jax.sports.basketball.files import box_columns
from d2t_jax.sports.basketball.files.agreement import SHOTS
from d2t_jax.sports.basketball.files.box_columns import BadCellError, is_missing

_Value = TypeVar("_Value")
_TOTALS = re.compile(r"(?:.* )?totals?:?|tot\.?|ttl", re.IGNORECASE)
_HOURS = re.compile(r"0?([0-5]):([0-5][0-9]):([0-5][0-9])")
_MAY_REPEAT = ("Athlete", "Id", "Outcome")  # Of two such columns, the first is used.
_FIGURE = re.compile(r"[-+]?[0-9]{1,4}(?:[-./:][0-9]+)?")
# Headers of numbers that are no statistic, or that are computed from the shots.
_NO_FIGURE = re.compile(
    r"id$|season|jersey|^(?:#|no\.?|num\w*|rk|index|year|week|age)$|^unnamed|color|%|pct|percent",
    re.IGNORECASE,
)


class Line(NamedTuple):
    """A row's cells by their column, and the headers that messages call them by.

    A row that cannot be read has a `fault`, for which its game is refused. `free_throw` is the
    most that one is worth in its game.
    """

    where: str
    cells: dict[str, str]
    headers: Mapping[str, str]
    fault: InputError | None = None
    free_throw: int = 1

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
        cells = self.cells
        if not self.is_player:  # A team's two kinds of rebound may leave out some of its total.
            cells = {
                x: y for x, y in cells.items() if x not in ("OREB", "DREB") or "REB" not in cells
            }
        is_absent = cells.get("Absent", "").casefold() in ("true", "yes", "1")
        if is_absent or box_columns.is_absence(cells.get("Comment", "")):
            has_counts = re.search("[1-9]", "".join(cells.get(x, "") for x in box_columns.COUNTS))
            if not has_counts:
                return {}
        try:
            return box_columns.counts(cells, self.free_throw)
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


def shared_cell(
    lines: Sequence[Line], column: str, parse: Callable[[str], _Value]
) -> _Value | None:
    """Returns what any of the rows says, and refuses rows that disagree."""
    found = [(x, value) for x in lines if (value := x.read(column, parse)) is not None]
    for line, value in found:
        if value != found[0][1]:
            line.refuse(column, f"differs from {found[0][0].cells[column]!r} above. Correct one")
    return found[0][1] if found else None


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
    _warn_of_unused(header, rows, path)
    clocks = [x for row in rows for x in row.values[places.get("MIN", -1) :][:1] if ":" in x]
    # 0:36:00 is 36 minutes, unless other rows show that a spreadsheet has lengthened 36:12.
    has_hours = "MIN" in places and all(map(_HOURS.fullmatch, clocks))
    starting, team = True, ""
    for row in rows:
        cells = {column: row.values[at] for column, at in places.items() if at < len(row.values)}
        if has_hours and (clock := _HOURS.fullmatch(cells.get("MIN", ""))):
            cells["MIN"] = f"{60 * int(clock[1]) + int(clock[2])}:{clock[3]}"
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
            fault = InputError(
                f"{line.where}: has {len(row.values)} fields, and the header {len(header.values)}. "
                "Give one for each column, and quote any that holds the separator."
            )
            yield line._replace(fault=fault)
            continue
        if (is_total or merged) and not cells.get("Team"):
            cells["Team"] = team
        starting |= cells.get("Team", "").casefold() != team.casefold()
        team = cells.get("Team", "")
        if in_sections:
            cells.setdefault("Starter", "yes" if starting else "no")
        yield line._replace(fault=or_refusal(_clean_names, line))


def _clean_names(line: Line) -> None:
    for column in ("Player", "Team"):
        if not (cleaned := line.read(column, clean_name)):
            line.refuse(column, "empty. Give it in every row, or remove the row")
        line.cells[column] = cleaned


def _warn_of_unused(header: Row, rows: Sequence[Row], path: PathLike) -> None:
    unused = []
    for at, name in enumerate(header.values):
        cells = [x for row in rows[:200] for x in row.values[at : at + 1] if not is_missing(x)]
        is_numeric = 2 * sum(bool(_FIGURE.fullmatch(x)) for x in cells) > len(cells)
        if name and is_numeric and not box_columns.column_of(name) and not _NO_FIGURE.search(name):
            unused.append(f"{name!r:.40}")
    if unused:
        warn(
            f"{path}: not used: {', '.join(unused)}. If a column holds a figure that reports tell, "
            "give it one of the names in docs/reference/games.md."
        )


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
        if column and places.setdefault(column, place) != place and column not in _MAY_REPEAT:
            raise InputError(
                f"{path}: line {header.line}: field {header.values[place]}: means the same as "
                f"{header.values[places[column]]}. Remove or rename one."
            )
    for column, options in box_columns.NAMING.items():
        places[column] = next(places[option] for option in options if option in places)
    shots = {"FGM" if column == "FG2M" else column for column in places}
    if "PTS" not in places and (lacking := [x for x in SHOTS if x not in shots]):
        raise InputError(
            f"{path}: line {header.line}: field PTS: missing. Add the points, or "
            f"{' and '.join(lacking)} so that they follow from the shots."
        )
    return places
