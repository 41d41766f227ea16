"""The reader for RotoWire's official JSON (Wiseman et al., 2017)."""

import re
from typing import Annotated, Any

import pydantic
from pydantic import BeforeValidator

from d2t_jax.data.games.fields import (
    City,
    Count,
    Fixture,
    MaybeCount,
    Name,
    none_if_missing,
    own_city,
    unique_labels,
)
from d2t_jax.data.games.game import Game, Player, Team
from d2t_jax.data.json_records import validate
from d2t_jax.errors import InputError
from d2t_jax.sports.basketball.files.agreement import agreed, faults_of_line
from d2t_jax.sports.basketball.files.playoffs import with_series
from d2t_jax.sports.basketball.game import BasketballGame

FIELDS = ("box_score", "home_line", "vis_line", "home_name", "vis_name")
PLAYER_STATS = (
    *("MIN", "PTS", "FGM", "FGA", "FG_PCT", "FG3M", "FG3A", "FG3_PCT", "FTM", "FTA", "FT_PCT"),
    *("OREB", "DREB", "REB", "AST", "TO", "STL", "BLK"),
)
TEAM_STATS = (
    *("PTS", "PTS_QTR1", "PTS_QTR2", "PTS_QTR3", "PTS_QTR4", "FG_PCT", "FG3_PCT", "FT_PCT"),
    *("REB", "AST", "TOV", "WINS", "LOSSES"),
)
MAX_ROWS = 60
POSITION = re.compile(r"[PS]?[GFC](?:[-/][PS]?[GFC])?")


def _position(value: Any) -> str | None:
    if none_if_missing(value) is None:
        return None
    if not POSITION.fullmatch(position := str(value).strip().upper()):
        raise ValueError('should be G, F or C for a starter, and "N/A" for anyone else')
    return position


_Position = Annotated[str | None, BeforeValidator(_position)]

_LINE_FIELDS: dict[str, Any] = {
    f"TEAM-{stat}": (Count if stat == "PTS" else MaybeCount, ...) for stat in TEAM_STATS
}
_LINE_FIELDS["TEAM-NAME"] = (Name | None, None)
_BOX_FIELDS: dict[str, Any] = {
    "PLAYER_NAME": (dict[int, Name], ...),
    "TEAM_CITY": (dict[int, City], ...),
    "START_POSITION": (dict[int, _Position], ...),
    **dict.fromkeys(PLAYER_STATS, (dict[int, MaybeCount], ...)),
    "PF": (dict[int, MaybeCount] | None, None),
}
_Line: Any = pydantic.create_model("_Line", **_LINE_FIELDS)
_BoxScore: Any = pydantic.create_model("_BoxScore", **_BOX_FIELDS)


class _Record(Fixture):
    home_line: _Line
    vis_line: _Line
    box_score: _BoxScore


def parse_game(value: Any, where: str = "game") -> Game:
    """Returns the game of one JSON object. `where` opens any error message."""
    record = validate(_Record, _unpadded(value), where)
    home_stats, visitor_stats = _team_stats(record.home_line), _team_stats(record.vis_line)
    if home_stats["PTS"] == visitor_stats["PTS"]:
        raise InputError(
            f"{where}: field home_line.TEAM-PTS: both teams have {home_stats['PTS']} points, "
            "and a tied final is impossible. Give the final score, overtime included."
        )
    rows = _rows(record, where)
    _refuse_contradictions(record, rows, where)
    sides = _sides(record, rows, where)
    labels = unique_labels(
        [record.home_name, record.vis_name, *(r["PLAYER_NAME"] for r in rows.values())]
    )
    players = (
        Player(
            label=label,
            name=row["PLAYER_NAME"],
            home=home,
            position=row["START_POSITION"],
            stats={x: y for x, y in row.items() if isinstance(y, int) and row["PTS"] is not None},
        )
        for row, home, label in zip(rows.values(), sides, labels[2:], strict=True)
    )
    home, visitors = (
        Team(label=labels[side], name=name, city=own_city(city, name), home=not side, stats=stats)
        for side, (name, city, stats) in enumerate(
            (
                (record.home_name, record.home_city, home_stats),
                (record.vis_name, record.vis_city, visitor_stats),
            )
        )
    )
    game = BasketballGame(
        home=home, visitors=visitors, players=tuple(players), date=record.day, summary=record.text
    )
    return with_series(agreed(game, where))


def _unpadded(value: Any) -> Any:
    """Returns a record without the rows of nulls that copies of the corpus pad short games with."""
    box = value.get("box_score") if isinstance(value, dict) else None
    if not isinstance(box, dict) or not all(isinstance(x, dict) for x in box.values()):
        return value
    kept = {row for cells in box.values() for row, cell in cells.items() if cell is not None}
    columns = {name: {x: y for x, y in cells.items() if x in kept} for name, cells in box.items()}
    return value | {"box_score": columns}


def _team_stats(line: pydantic.BaseModel) -> dict[str, int]:
    return {field.removeprefix("TEAM-"): cell for field, cell in line if isinstance(cell, int)}


def _rows(record: _Record, where: str) -> dict[int, dict[str, Any]]:
    """Returns the rows of a box score that is stored by column, in their order."""
    columns = {name: cells for name, cells in record.box_score if cells is not None}
    numbers = sorted(set().union(*columns.values()))
    if not 2 <= len(numbers) <= MAX_ROWS:
        raise InputError(
            f"{where}: field box_score: has {len(numbers)} rows. Give 2 to {MAX_ROWS} players."
        )
    for name, cells in columns.items():
        if absent := [number for number in numbers if number not in cells]:
            raise InputError(
                f"{where}: field box_score.{name}.{absent[0]}: missing. "
                'Give every column the same rows, with "N/A" for an empty cell.'
            )
    return {number: {name: cells[number] for name, cells in columns.items()} for number in numbers}


def _refuse_contradictions(record: _Record, rows: dict[int, dict[str, Any]], where: str) -> None:
    if record.home_name != record.vis_name == getattr(record.home_line, "TEAM-NAME"):
        raise InputError(
            f"{where}: field home_line.TEAM-NAME: names the visitors. Swap the two lines."
        )
    for number, row in rows.items():
        if row["PTS"] is None and row["MIN"]:
            raise InputError(
                f"{where}: field box_score.PTS.{number}: empty, but {row['PLAYER_NAME']} played "
                f"{row['MIN']} minutes. Give the points."
            )
        stats = {column: cell for column, cell in row.items() if isinstance(cell, int)}
        for column, problem in faults_of_line(stats):
            raise InputError(
                f"{where}: field box_score.{column}.{number}: {problem}. Correct the row of "
                f"{row['PLAYER_NAME']}."
            )


def _city_key(city: str) -> str:
    return "los angeles" if city.casefold() == "la" else city.casefold()


def _sides(record: _Record, rows: dict[int, dict[str, Any]], where: str) -> list[bool]:
    """Returns for each row whether it belongs to the home team."""
    # "LA" and "Los Angeles" are one city, unless the two spellings are what parts the teams.
    key = str.casefold if _city_key(record.home_city) == _city_key(record.vis_city) else _city_key
    cities = (key(record.vis_city), key(record.home_city))
    for number, row in rows.items():
        if key(row["TEAM_CITY"]) not in cities:
            raise InputError(
                f"{where}: field box_score.TEAM_CITY.{number}: {row['TEAM_CITY']!r} is neither "
                f"team's city. Use {record.home_city!r} or {record.vis_city!r}."
            )
    sides = [key(row["TEAM_CITY"]) == cities[1] for row in rows.values()]
    if len(set(sides)) == 2:
        return sides
    starters = [index for index, row in enumerate(rows.values()) if row["START_POSITION"]]
    if cities[0] != cities[1] or len(starters) != 10 or starters[9] - starters[5] != 4:
        raise InputError(
            f"{where}: field box_score.TEAM_CITY: every row has the same city. If the teams share "
            "one, list the visitors and then the home team, each with its five starters first."
        )
    return [index >= starters[5] for index in range(len(rows))]
