"""What the rows under a box score's header show: whether they are a game's, and of what league."""

import re
from collections.abc import Sequence

from d2t_jax.data.tables.csv_rows import Row
from d2t_jax.errors import InputError, or_refusal
from d2t_jax.sports.basketball.files.agreement import G_LEAGUE_FREE_THROW, points_of
from d2t_jax.sports.basketball.files.box_columns import NAMING, column_of
from d2t_jax.sports.basketball.files.box_lines import Line

_GAMES_PLAYED = re.compile(r"gp?|games(?:[ _]?played)?", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,6}(?:[.,][0-9]{1,20})?")
_MOST_IN_A_GAME = {"PTS": 100, "MIN": 80, "REB": 55}  # Of one player.
_MOST_TEAMS = 4  # Up to so many, a file is taken for games that lack a column to part them.
_G_LEAGUE_ID = re.compile(r"20[1-6][0-9]{2}0[0-9]{4}")
_LEAST_WITNESSES = 3  # Fewer players whose points exceed their shots may be slips of the hand.


def why_no_game(header: Row, rows: Sequence[Row]) -> str | None:
    """Returns what shows that rows with basketball's figures are not single games', if any does."""
    columns = [column_of(name) for name in header.values]
    cells = [[row.values[at] for row in rows if at < len(row.values)] for at in range(len(columns))]
    names_games = not {"Game", "Date", "Opponent", "Matchup"}.isdisjoint(columns)
    for name, column, own in zip(header.values, columns, cells, strict=True):
        numbers = [float(cell.replace(",", ".")) for cell in own if _NUMBER.fullmatch(cell)]
        if _GAMES_PLAYED.fullmatch(name) and not names_games and max(numbers, default=0) > 1:
            return f"{name} counts several games"
        if column in _MOST_IN_A_GAME:
            if _are_many([x for x in numbers if x > _MOST_IN_A_GAME[column]], numbers):
                return f"{name} is too large for one game"
            if column != "MIN" and _are_many([x for x in numbers if x % 1], numbers):
                return f"{name} holds averages"
    teams = next(cells[columns.index(column)] for column in NAMING["Team"] if column in columns)
    count = len({team.casefold() for team in teams if team and not column_of(team)})
    if count > _MOST_TEAMS and not names_games:
        return f"it has {count} teams, and no Game or Date column"
    return None


def _are_many(some: Sequence[float], numbers: Sequence[float]) -> bool:
    """Returns whether some cells are too many to be slips, or the two teams' totals."""
    return len(some) > 2 and 3 * len(some) > len(numbers)


def with_free_throws(lines: Sequence[Line]) -> Sequence[Line]:
    """Returns a game's rows under the G League's rule, if its id or its players' points show it."""
    lenient = [line._replace(free_throw=G_LEAGUE_FREE_THROW) for line in lines]
    if _G_LEAGUE_ID.fullmatch(lines[0].cells.get("Game", "")):
        return lenient
    witnesses = 0
    for line in lenient:
        stats = or_refusal(line.counts)
        if line.is_player and not isinstance(stats, InputError):
            shots = points_of(stats)
            if shots is not None and stats.get("PTS", 0) > shots:
                witnesses += 1
    return lenient if witnesses >= _LEAST_WITNESSES else lines
