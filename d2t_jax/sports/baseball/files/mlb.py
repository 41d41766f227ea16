"""The reader for the MLB corpus's official JSON (Puduppully et al., 2019)."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from d2t_jax.data.games.fields import own_city, unique_labels
from d2t_jax.data.games.game import Team
from d2t_jax.data.json_records import validate
from d2t_jax.errors import InputError
from d2t_jax.sports.baseball.files.agreement import agreed
from d2t_jax.sports.baseball.files.missing_runs import with_every_run
from d2t_jax.sports.baseball.files.mlb_fields import (
    BATTING,
    MAX_ROWS,
    PITCHING,
    RATES,
    Line,
    Record,
)
from d2t_jax.sports.baseball.files.mlb_forms import official_form
from d2t_jax.sports.baseball.files.mlb_plays import halves_of
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer, Half

FIELDS = ("play_by_play", "team_runs")
# The corpus tells a city's two teams apart by a short form of it, as in "NY Mets".
_CITIES = {"Chi": "Chicago", "LA": "Los Angeles", "NY": "New York"}
_NAMES = {"D-backs": "Diamondbacks"}


def parse_game(
    value: Any,
    where: str = "game",
    *,
    teams: Sequence[tuple[str, str]] = (),
    is_final: bool = False,
) -> Ballgame:
    """Returns the game of one JSON object.

    Args:
        value: The object.
        where: Opens any error message.
        teams: The home team's and the visitors' city and name, in place of the object's own.
        is_final: A feed has said that the game is over, so that a level score is a tie.
    """
    record = validate(Record, official_form(value), where)
    is_level = record.home_line.team_runs == record.vis_line.team_runs
    if is_level and not is_final and not _shows_a_tie(record):
        raise InputError(
            f"{where}: field home_line.team_runs: both teams have {record.home_line.team_runs} "
            "runs. Give the final score, extra innings included. For a tie, give both teams' "
            "innings, and no pitcher the win."
        )
    rows = _one_each(_rows(record, where), where)
    teams = teams or ((record.home_city, record.home_name), (record.vis_city, record.vis_name))
    names = [_NAMES.get(name, name) for _, name in teams]
    labels = unique_labels([*names, *(row["full_name"] for row in rows)])
    home, visitors = (
        Team(
            label=labels[side],
            name=names[side],
            city=own_city(_city(city, names[side]), names[side]),
            home=not side,
            stats={column: cell for column, cell in line if isinstance(cell, int)},
            periods=tuple(line.innings),
        )
        for side, (city, line) in enumerate(
            ((teams[0][0], record.home_line), (teams[1][0], record.vis_line))
        )
    )
    players = tuple(
        Ballplayer(
            label=label,
            name=row["full_name"],
            home=_team_key(row["team"]) == _team_key(record.home_name),
            position=row.get("pos"),
            stats={column: row[column] for column in BATTING + PITCHING if column in row},
            rates={column: row[column] for column in RATES if column in row},
        )
        for row, label in zip(rows, labels[2:], strict=True)
    )
    halves, lines = tuple(halves_of(record, players)), (record.home_line, record.vis_line)
    openers = (
        next((x.pitcher for x in h.plays if x.pitcher), None) for h in halves if h.inning == 1
    )
    game = Ballgame(
        home=home,
        visitors=visitors,
        players=players,
        halves=halves,
        innings=len(record.vis_line.innings) or _last_inning(halves, players, lines),
        starters=tuple(filter(None, openers)),
        date=record.day,
        summary=record.text,
    )
    return agreed(with_every_run(game), where)


def _shows_a_tie(record: Record) -> bool:
    has_innings = bool(record.home_line.innings and record.vis_line.innings)
    return has_innings and not any(record.box_score.p_win.values())


def _last_inning(
    halves: Sequence[Half], players: Sequence[Ballplayer], lines: Sequence[Line]
) -> int | None:
    """Returns the inning of the last play, unless the plays may stop before the game did."""
    if not halves:
        return None
    last = halves[-1]
    if last.inning >= 9:
        return last.inning
    pitchers = [player.stats for player in players if player.home and player.pitched]
    outs = sum(3 * stats["p_ip1"] + stats.get("p_ip2", 0) for stats in pitchers)
    is_final = last.plays[-1].score == tuple(line.team_runs for line in lines)
    return last.inning if is_final and math.ceil(outs / 3) == last.inning else None


def _one_each(rows: Iterator[dict[str, Any]], where: str) -> list[dict[str, Any]]:
    """Joins the two rows of one who both batted and pitched. Any other second row is refused."""
    found: list[dict[str, Any]] = []
    namesakes: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for row in rows:
        same = namesakes.setdefault((row["full_name"].casefold(), row["team"].casefold()), [])
        if same and any(row.get(c) for c in ("ab", "p_ip1")) and row in same:
            raise InputError(
                f"{where}: field box_score.full_name: {row['full_name']} has the same row twice. "
                "Remove one."
            )
        pair = sorted((*same[:1], row), key=lambda x: "p_ip1" in x)
        if same and "p_ip1" not in pair[0] and "p_ip1" in pair[1] and not pair[1].get("ab"):
            same[0].update(pair[1] | pair[0])
        else:
            found.append(row)
            same.append(row)
    return found


def _city(city: str, name: str) -> str:
    short = city.removesuffix(f" {name}")
    return _CITIES.get(short, short)


def _team_key(name: str) -> str:
    return _NAMES.get(name, name).casefold()


def _rows(record: Record, where: str) -> Iterator[dict[str, Any]]:
    """Returns the filled cells of each row, without the corpus's rows of padding."""
    columns = {name: cells for name, cells in record.box_score if cells}
    numbers = sorted(set().union(*columns.values()))
    if not 2 <= len(numbers) <= MAX_ROWS:
        raise InputError(
            f"{where}: field box_score: has {len(numbers)} rows. Give 2 to {MAX_ROWS} players."
        )
    teams = [_team_key(name) for name in (record.home_name, record.vis_name)]
    for number in numbers:
        row = {c: cell for c, cells in columns.items() if (cell := cells.get(number)) is not None}
        if row and "full_name" not in row:
            raise InputError(f"{where}: field box_score.full_name.{number}: missing. Add it.")
        if row and _team_key(row.get("team", "")) not in teams:
            raise InputError(
                f"{where}: field box_score.team.{number}: {row.get('team')!r} is neither team. "
                f"Use {record.home_name!r} or {record.vis_name!r}."
            )
        if row:
            yield row
