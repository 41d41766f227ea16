"""The reader for basketball box scores in CSV: one row a player."""

import re
from collections.abc import Iterable, Iterator, Sequence

from d2t_jax.data.games.doubts import doubted
from d2t_jax.data.games.fields import clean_name, parse_date, unique_labels
from d2t_jax.data.games.game import Game, Player, Team
from d2t_jax.data.games.team_names import city_and_name, is_code
from d2t_jax.data.tables.csv_rows import Row
from d2t_jax.errors import InputError, or_refusal, warn
from d2t_jax.files import PathLike
from d2t_jax.sports.basketball.files.agreement import agreed, percents
from d2t_jax.sports.basketball.files.box_evidence import why_no_game, with_free_throws
from d2t_jax.sports.basketball.files.box_lines import Line, lines_of, shared_cell
from d2t_jax.sports.basketball.files.box_totals import shortness, team_stats
from d2t_jax.sports.basketball.files.playoffs import with_series
from d2t_jax.sports.basketball.files.rotowire import MAX_ROWS, POSITION
from d2t_jax.sports.basketball.game import QUARTERS, BasketballGame

_YES, _NO = ("yes", "y", "true", "1", "x", "*"), ("no", "n", "false", "0")
_SIDES = dict.fromkeys(("home", "h", "vs", "vs.", *_YES), True) | dict.fromkeys(
    ("away", "a", "@", "road", "v", "visitor", "visitors", *_NO), False
)
_OUTCOMES = dict.fromkeys(("w", "win", "won", "true"), True) | dict.fromkeys(
    ("l", "loss", "lost", "false"), False
)
_MATCHUP = re.compile(r"(\S+) (@|vs\.?) (\S+)")


def parse_games(header: Row, rows: Sequence[Row], path: PathLike) -> Iterable[Game | InputError]:
    """Returns each game or its refusal, or an empty list if the rows are not single games'."""
    if reason := why_no_game(header, rows):
        warn(f"{path}: is read as a table and not as a basketball box score, since {reason}.")
        return []
    return _games(header, rows, path)


def _games(header: Row, rows: Sequence[Row], path: PathLike) -> Iterator[Game | InputError]:
    """Rows are of one game if they share `Game`, or else `Date` and `Opponent`, where given."""
    games: dict[object, list[Line]] = {}
    lines, key = list(lines_of(header, rows, path)), None
    has_several = (
        len({line.cells.get("Team", "").casefold() for line in lines if not line.fault}) > 2
    )
    for line in lines:
        cells = line.cells
        teams = frozenset(cells.get(column, "").casefold() for column in ("Team", "Opponent"))
        own: object = cells.get("Game") or or_refusal(line.read, "Date", parse_date)
        if isinstance(own, InputError):
            line, own = line._replace(fault=line.fault or own), cells["Date"]
        is_paired = "Opponent" in cells and "Game" not in cells
        if own or (is_paired and has_several and cells["Opponent"] and "Date" not in cells):
            key = (own, teams if is_paired else None)
        if key and None in games:  # The date may stand in any row of a lone game.
            games[key] = games.pop(None)
        games.setdefault(key, []).append(line)
    if not games:
        raise InputError(f"{path}: holds no players. Give a row for each under the header.")
    for own_lines in games.values():
        yield next((x.fault for x in own_lines if x.fault), None) or or_refusal(_game, own_lines)


def _game(lines: Sequence[Line]) -> Game:
    lines = with_free_throws(lines)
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
    for own in (home, visitors):
        _require_one_row_each(own)
        _mark_starters(own)
    rows = [(x, own is home) for own in (visitors, home) for x in own if x.is_player]
    labels = unique_labels([*(name for _, name in names), *(_name(x) for x, _ in rows)])
    players = tuple(_player(*row, label) for row, label in zip(rows, labels[2:], strict=True))
    teams = [
        Team(
            label=label,
            name=name,
            city=city,
            home=own is home,
            stats=team_stats(own, other),
            is_city_guessed=" " in city and not own[0].cells.get("City"),
        )
        for own, other, (city, name), label in zip(
            (home, visitors), (visitors, home), names, labels, strict=False
        )
    ]
    if (points := teams[0].stats["PTS"]) == teams[1].stats["PTS"]:
        lines[-1].refuse(
            "PTS", f"both teams have {points}, and a tied final is impossible. Add any overtime"
        )
    game = BasketballGame(
        home=teams[0],
        visitors=teams[1],
        players=players,
        date=shared_cell(lines, "Date", parse_date),
        sides_known=homes != [None, None],
    )
    for own, team in zip((home, visitors), teams, strict=True):
        if shared_cell(own, "Outcome", lambda x: _OUTCOMES.get(x.casefold())) is (
            not game.won(team)
        ):
            score = f"{team.stats['PTS']}-{game.opponent(team).stats['PTS']}"
            own[0].refuse(
                "Outcome",
                f"{own[0].cells['Outcome']!r}, but the score is {score}. Add or correct a player",
            )
    for own, other in ((home, visitors), (visitors, home)):
        if doubt := shortness(own, other):
            game = doubted(game, doubt, own[0].where)
    return with_series(agreed(game, lines[0].where, lines[0].free_throw))


def _require_one_row_each(lines: Sequence[Line]) -> None:
    """Refuses a player's second row. Namesakes are told apart by their ids or by a totals row."""
    seen: dict[tuple[str, str], Line] = {}
    for line in (x for x in lines if x.is_player and x.counts()):
        first = seen.setdefault((_name(line).casefold(), line.cells.get("Id", "")), line)
        is_vouched = any(x.counts().get("PTS") for x in lines if not x.is_player)
        is_initial = re.match(r"\w\b", _name(line))  # Two players may both be "J. Ames".
        if first is not line and (
            first.counts() == line.counts() or not (is_vouched or is_initial)
        ):
            earlier = first.where.rpartition(": ")[2]
            line.refuse("Player", f"{_name(line)} already has a row, on {earlier}. Remove one")


def _mark_starters(lines: Sequence[Line]) -> None:
    """Takes a column of positions for the starters', if just five of a side's players have one."""
    marked = [x for x in lines if POSITION.fullmatch(x.cells.get("Position", "").upper())]
    if len(marked) == 5 < sum(x.is_player for x in lines) and "Starter" not in lines[0].cells:
        for line in marked:
            line.cells["Starter"] = line.cells["Position"]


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
    said = [shared_cell(lines, column, side) for column in ("Home", "Place")]
    code = lines[0].cells.get("Code") or lines[0].cells["Team"]
    if (found := _MATCHUP.fullmatch(lines[0].cells.get("Matchup", ""))) and code in found.group(
        1, 3
    ):
        said.append((found[2] == "@") == (code == found[3]))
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
        label=label, name=_name(line), home=home, position=position, stats=stats | percents(stats)
    )
