"""The reader for basketball box scores in CSV: one row a player."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from d2t_jax.corpora.csv_rows import Row
from d2t_jax.corpora.game import Game, Player, Team
from d2t_jax.corpora.game_fields import clean_name, parse_date, unique_labels
from d2t_jax.corpora.team_names import city_and_name, is_code
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike
from d2t_jax.sports.basketball.files import box_columns
from d2t_jax.sports.basketball.files.box_columns import QUARTERS, SHOTS
from d2t_jax.sports.basketball.files.box_lines import Line, lines_of
from d2t_jax.sports.basketball.files.rotowire import MAX_ROWS, POSITION
from d2t_jax.sports.basketball.game import BasketballGame

_Value = TypeVar("_Value")
_YES, _NO = ("yes", "y", "true", "1", "x", "*"), ("no", "n", "false", "0")
_SIDES = dict.fromkeys(("home", "h", "vs", "vs.", *_YES), True) | dict.fromkeys(
    ("away", "a", "@", "road", "v", "visitor", "visitors", *_NO), False
)
_SUMMED = {"PTS": "PTS", "REB": "REB", "AST": "AST", "TOV": "TO"}  # A team's, from its players'.


def parse_games(header: Row, rows: Sequence[Row], path: PathLike) -> list[Game]:
    """Rows are of one game if they share `Game`, or else `Date` and `Opponent`, where given."""
    games: dict[object, list[Line]] = {}
    key: object = None
    for line in lines_of(header, rows, path):
        teams = {line.cells.get(column, "").casefold() for column in ("Team", "Opponent")}
        own = line.cells.get("Game") or line.read("Date", parse_date)
        if own:
            key = (
                own,
                frozenset(teams if "Opponent" in line.cells and "Game" not in line.cells else ()),
            )
        if key and None in games:  # The date may stand in any row of a lone game.
            games[key] = games.pop(None)
        games.setdefault(key, []).append(line)
    if not games:
        raise InputError(f"{path}: holds no players. Give a row for each under the header.")
    return list(map(_game, games.values()))


def _game(lines: Sequence[Line]) -> Game:
    points = sum(line.counts().get("PTS", 0) for line in lines if line.is_player)
    # A total of both teams adds nothing.
    lines = [x for x in lines if x.is_player or x.counts().get("PTS") != points] or lines
    sides: dict[tuple[str, str], list[Line]] = {}
    cities = {x.cells["Team"].casefold(): "" for x in lines}
    for line in lines:
        name = line.cells["Team"].casefold()
        cities[name] = line.cells.get("City", "").casefold() or cities[name]
        key = (name, cities[name] if len(cities) == 1 else "")  # Two teams may share a name.
        sides.setdefault(key, []).append(line)
    if len(sides) != 2:
        found = ", ".join(own[0].cells["Team"] for own in list(sides.values())[:4])
        lines[-1].refuse(
            "Team",
            f"a game has two teams, not {len(sides)} ({found}). Give both, and part several games "
            "by a Game column. To describe the rows as a table, choose its columns",
        )
    if len(lines) > MAX_ROWS:
        lines[MAX_ROWS].refuse("Player", f"a game has at most {MAX_ROWS} rows. Add a Game column")
    first, second = sides.values()
    homes = [_is_home(own) for own in (first, second)]
    if homes[0] is not None and homes[0] == homes[1]:
        second[0].refuse("Home", "the same for both teams. Mark one as home, or neither")
    home, visitors = (first, second) if homes[0] or homes[1] is False else (second, first)
    names = [_names(own) for own in (home, visitors)]
    if names[0][0] != names[1][0]:  # A city reads better alone than before a code such as "PAV".
        names = [("", city) if city and is_code(name) else (city, name) for city, name in names]
    rows = [(x, own is home) for own in (visitors, home) for x in own if x.is_player]
    labels = unique_labels([*(name for _, name in names), *(_name(x) for x, _ in rows)])
    players = tuple(_player(*row, label) for row, label in zip(rows, labels[2:], strict=True))
    teams = [
        Team(label=label, name=name, city=city, home=own is home, stats=_team_stats(own))
        for own, (city, name), label in zip((home, visitors), names, labels, strict=False)
    ]
    if (points := teams[0].stats["PTS"]) == teams[1].stats["PTS"]:
        lines[-1].refuse(
            "PTS", f"both teams have {points}, and a tied final is impossible. Add any overtime"
        )
    return BasketballGame(
        home=teams[0],
        visitors=teams[1],
        players=players,
        date=_agreed(lines, "Date", parse_date),
        sides_known=homes != [None, None],
    )


def _agreed(lines: Sequence[Line], column: str, parse: Callable[[str], _Value]) -> _Value | None:
    """Returns what any of the rows says, and refuses rows that disagree."""
    found = [(x, value) for x in lines if (value := x.read(column, parse)) is not None]
    for line, value in found:
        if value != found[0][1]:
            line.refuse(column, f"differs from {found[0][0].cells[column]!r} above. Correct one")
    return found[0][1] if found else None


def _names(lines: Sequence[Line]) -> tuple[str, str]:
    city = next(filter(None, (line.read("City", clean_name) for line in lines)), "")
    return city_and_name(lines[0].cells["Team"], city)


def _is_home(lines: Sequence[Line]) -> bool | None:
    own = {lines[0].cells["Team"].casefold(), " ".join(_names(lines)).casefold()}

    def side(value: str) -> bool | None:
        key = value.casefold()
        if key in ("n", "neutral") and "Place" in lines[0].headers:
            return None
        return True if key in own else _SIDES.get(key)

    # A place may be an arena, and `Home` the other team's name: neither says anything.
    said = (_agreed(lines, column, side) for column in ("Home", "Place"))
    return next((value for value in said if value is not None), None)


def _name(line: Line) -> str:
    """Returns a name in its usual order, so that "Quill, Dario" is Dario Quill."""
    return re.sub(r"^([^,\d]+), (?!(?i:[JS]r\.?|[IV]+)$)([^,\d]+)$", r"\2 \1", line.cells["Player"])


def _position(value: str) -> str | None:
    if POSITION.fullmatch(value.upper()):
        return value.upper()
    if value.casefold() in ("starter", *_YES):
        return "starter"
    if value.casefold() not in ("bench", "reserve", *_NO):
        raise ValueError("should be yes, no or a starter's position")
    return None


def _player(line: Line, home: bool, label: str) -> Player:
    stats = {column: x for column, x in line.counts().items() if column not in QUARTERS}
    if stats and "PTS" not in stats:
        line.refuse("PTS", f"empty, but {_name(line)} played. Give the points")
    position = line.read("Starter", _position)
    return Player(
        label=label, name=_name(line), home=home, position=position, stats=stats | _percents(stats)
    )


def _percents(stats: Mapping[str, int]) -> dict[str, int]:
    return {
        f"{made[:-1]}_PCT": (200 * stats[made] + stats[tried]) // (2 * stats[tried])
        for made, tried in SHOTS.items()
        if made in stats and stats.get(tried)
    }


def _team_stats(lines: Sequence[Line]) -> dict[str, int]:
    """Returns a team's figures, from its totals row or else from its players.

    The totals row comes first, since it may hold rebounds that belong to no player.
    """
    played = [x for x in (line.counts() for line in lines if line.is_player) if x]
    if not played:
        lines[0].refuse("PTS", f"nobody played for {lines[0].cells['Team']}. Give its players")
    sums = {x: sum(row[x] for row in played) for x in played[0] if all(x in row for row in played)}
    given: dict[str, int] = {}
    for line in (x for x in lines if not x.is_player):
        own = line.counts()
        if not own.get("PTS") and not line.is_total:
            sums |= {column: sums[column] + x for column, x in own.items() if column in sums}
        elif own.get("PTS", sums["PTS"]) != sums["PTS"]:
            line.refuse(
                "PTS", f"{own['PTS']}, but the players have {sums['PTS']}. Add or correct a player"
            )
        else:
            given |= own
    sums |= given
    stats = {name: sums[column] for name, column in _SUMMED.items() if column in sums}
    return stats | {x: sums[x] for x in QUARTERS if x in sums} | _percents(sums) | _record(lines)


def _record(lines: Sequence[Line]) -> dict[str, int]:
    def both(value: str) -> tuple[int, int]:
        if not (found := box_columns.pair(value.strip("()"))):
            raise ValueError("should be wins and losses, such as 27-14")
        return found

    wins, losses = _agreed(lines, "Record", both) or (
        _agreed(lines, "WINS", lambda value: box_columns.whole("WINS", value)),
        _agreed(lines, "LOSSES", lambda value: box_columns.whole("LOSSES", value)),
    )
    return {} if wins is None or losses is None else {"WINS": wins, "LOSSES": losses}
