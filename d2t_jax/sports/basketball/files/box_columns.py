"""The columns of a basketball box score, as stats sites and spreadsheets name and fill them."""

import re
from collections.abc import Mapping, Sequence

from d2t_jax.data.games.fields import none_if_missing
from d2t_jax.data.tables.csv_rows import Row
from d2t_jax.sports.basketball.files.agreement import SHOTS, faults_of_line, points_of
from d2t_jax.sports.basketball.game import VOCABULARY

column_of = VOCABULARY.column_of
# The columns that hold a player's figures. The vocabulary spells those in capitals.
COUNTS = frozenset(x for x in VOCABULARY.columns if x.isupper()) - {"WINS", "LOSSES"}
# For each required column, those that can serve as it, the best first.
NAMING = {"Player": ("Player", "Athlete", "Last"), "Team": ("Team", "Club", "Code")}
_SUMS = {"REB": ("OREB", "DREB"), "FGM": ("FG2M", "FG3M"), "FGA": ("FG2A", "FG3A")}
_PAIRS = SHOTS | {"FG2M": "FG2A"}
# Quizzes and other sports have points, assists and minutes too, but none of these.
_OF_BASKETBALL = frozenset([*_PAIRS, *_PAIRS.values(), "REB", "OREB", "DREB", "STL"])
_ABSENT = re.compile(r"did not|dn[pd]|nwt|not with|inactive|(?:player )?susp|injur|out\b", re.I)
_WHOLE = re.compile(r"([0-9]{1,3})(?:[.,]0+)?")
_MADE_OF = re.compile(r"([0-9]{1,3}) ?(?:[-–/]|-?(?:of|for)-?) ?([0-9]{1,3})", re.I)
# A spreadsheet saves 34:12 as 34:12:00. The NBA's feeds have 34.000000:12 and PT34M12.00S.
_CLOCK = re.compile(
    r"(?:PT)?([0-9]{1,3})(?:(?:\.0+)?[:M]([0-5]?[0-9])(?::00|(?:\.[0-9]+)?S)?|([.,][0-9]+))"
)


def is_header(values: Sequence[str]) -> bool:
    columns = set(map(column_of, values))
    named = all(columns.intersection(options) for options in NAMING.values())
    has_enough = "PTS" in columns or len(columns & COUNTS) > 2
    return named and has_enough and not columns.isdisjoint(_OF_BASKETBALL)


def missing_column(header: Row, rows: Sequence[Row]) -> str | None:
    """Returns the column without which rows that are surely a game's cannot be read as one.

    They are if an unknown column of text holds two teams, or a name for each row of two teams.
    """
    columns = list(map(column_of, header.values))
    missing = [name for name, options in NAMING.items() if not set(options) & set(columns)]
    cells = [{x for row in rows for x in row.values[at : at + 1]} for at in range(len(columns))]
    pairs = list(zip(columns, cells, strict=True))
    texts = [
        len(x) for column, x in pairs if not column and all(re.search(r"[^\W\d]", y) for y in x)
    ]
    has_two_teams = any(len(x) == 2 for column, x in pairs if column in NAMING["Team"])
    if missing == ["Player"] and has_two_teams and max(texts, default=0) > 0.8 * len(rows) > 4:
        return missing[0]
    return "Team" if missing == ["Team"] and "Home" in columns and 2 in texts else None


def is_missing(value: str) -> bool:
    return none_if_missing(value) is None


def is_absence(value: str) -> bool:
    return bool(_ABSENT.match(value))


def _given(cells: Mapping[str, str]) -> dict[str, str]:
    return {x: value for x, value in cells.items() if x in COUNTS and not is_missing(value)}


def has_figures(cells: Mapping[str, str]) -> bool:
    """Percentages are none: they are computed from the shots."""
    return any(not value.endswith("%") for value in _given(cells).values())


class BadCellError(ValueError):
    """Its arguments are the column and what is wrong."""


def counts(cells: Mapping[str, str], free_throw: int = 1) -> dict[str, int]:
    """Returns a row's figures. A player who did not play has none.

    `free_throw` is the most that one can be worth.
    """
    given = _given(cells)
    if any(map(is_absence, given.values())):
        given = {x: value for x, value in given.items() if not is_absence(value)}
        if scored := [x for x, value in given.items() if re.search("[1-9]", value)]:
            raise BadCellError(scored[0], "has a figure for one who did not play. Remove one")
        return {}
    found: dict[str, int] = {}
    for column, value in given.items():
        for name, count in _figures(column, value).items():
            if found.setdefault(name, count) != count:
                raise BadCellError(
                    column, f"gives {name} as {count}, not {found[name]}. Correct one"
                )
    _derive(found, has_points="PTS" in cells)
    for column, problem in faults_of_line(found, free_throw):
        raise BadCellError(column, f"{problem}. Correct one")
    is_timed = "MIN" in cells or "SECONDS" in cells
    return {} if is_timed and not re.search("[1-9]", "".join(given.values())) else found


def _derive(found: dict[str, int], *, has_points: bool) -> None:
    """Adds the figures that follow from others, and removes those that only served for that."""
    if "SECONDS" in found:
        found.setdefault("MIN", (found.pop("SECONDS") + 30) // 60)
    for whole, parts in _SUMS.items():
        if found.keys() >= set(parts):
            total = sum(found[part] for part in parts)
            if found.setdefault(whole, total) != total and whole != "REB":
                raise BadCellError(
                    whole, f"{found[whole]}, but the twos and threes come to {total}. Correct one"
                )
    for column in ("SECONDS", "FG2M", "FG2A"):
        found.pop(column, None)
    if not has_points and (points := points_of(found)) is not None:
        found["PTS"] = points


def pair(value: str) -> tuple[int, int] | None:
    """Returns the two numbers of a cell such as "7-12"."""
    match = _MADE_OF.fullmatch(value)
    return (int(match[1]), int(match[2])) if match else None


def whole(column: str, value: str) -> int:
    if not (match := _WHOLE.fullmatch(value)):
        example = {"MIN": " or a time such as 34:12"} | dict.fromkeys(
            SHOTS, " or a pair such as 7-12"
        )
        remedy = (
            "If a spreadsheet has made a date of it, format the column as text"
            if column in SHOTS
            else "Correct it"
        )
        raise BadCellError(
            column, f"{value!r:.40} is not a whole number{example.get(column, '')}. {remedy}"
        )
    return int(match[1])


def _figures(column: str, value: str) -> dict[str, int]:
    if column == "SECONDS" and (
        seconds := re.fullmatch(r"([0-9]{1,2}[., ][0-9]{3}|[0-9]{1,5})(?:\.[0-9]+)?", value)
    ):
        return {column: int(re.sub(r"\D", "", seconds[1]))}  # Its thousands may be grouped.
    if column in _PAIRS and (both := pair(value)):
        return {column: both[0], _PAIRS[column]: both[1]}
    if column == "MIN" and (clock := _CLOCK.fullmatch(value)):
        part = int(clock[2]) / 60 if clock[2] else float(clock[3].replace(",", "."))
        return {column: int(clock[1]) + (part >= 0.5)}
    return {column: whole(column, value)}
