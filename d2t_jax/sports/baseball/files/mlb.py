"""The reader for the MLB corpus's official JSON (Puduppully et al., 2019)."""

import dataclasses
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Self

import pydantic
from pydantic import AfterValidator, BeforeValidator, Field

from d2t_jax.data.games.fields import (
    Count,
    Fixture,
    MaybeCount,
    Name,
    clean_words,
    none_if_missing,
    own_city,
    unique_labels,
)
from d2t_jax.data.games.game import Team
from d2t_jax.data.json_records import validate
from d2t_jax.errors import InputError
from d2t_jax.sports.baseball.files.agreement import require_agreement
from d2t_jax.sports.baseball.files.events import AUTOMATIC_RUNNER, BETWEEN_PITCHES, event_named
from d2t_jax.sports.baseball.files.mlb_forms import official_form
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer, Half, Play

FIELDS = ("play_by_play", "team_runs")
BATTING = (
    *("ab", "r", "h", "d", "t", "hr", "rbi", "bb", "so", "sb", "cs", "hbp", "sf"),
    *("e", "a", "po"),
)
PITCHING = (
    *("p_ip1", "p_ip2", "p_out", "p_h", "p_r", "p_er", "p_bb", "p_so", "p_hr", "p_np", "p_s"),
    *("p_bf", "p_w", "p_l", "p_sv", "p_bs", "p_hld", "p_win", "p_loss", "p_save"),
)
RATES = ("avg", "p_era")
_REQUIRED = ("ab", "r", "h", "rbi", "p_ip1", "p_h", "p_r")
MAX_ROWS, MAX_INNINGS, MAX_PLAYS = 200, 40, 60  # The last is for each half-inning.
# The corpus tells a city's two teams apart by a short form of it, as in "NY Mets".
_CITIES = {"Chi": "Chicago", "LA": "Los Angeles", "NY": "New York"}
_NAMES = {"D-backs": "Diamondbacks"}


def _innings(value: Any) -> Any:
    """Returns the runs of each inning that was played, from a list or from an object."""
    given = value.values() if isinstance(value, dict) else value or ()
    runs = (x.get("runs") if isinstance(x, dict) else x for x in given)
    return [x for x in runs if none_if_missing(x) not in (None, "x", "X")]


def _thirds(value: Any) -> Any:
    return none_if_missing(value.strip().removesuffix("/3") if isinstance(value, str) else value)


def _flag(value: Any) -> int | None:
    text = str(value).strip().lower()
    if text not in ("true", "1", "false", "0", "none") and none_if_missing(text) is not None:
        raise ValueError('should be "true" or "N/A"')
    return 1 if text in ("true", "1") else None


def _rate(value: Any, places: int) -> str | None:
    if none_if_missing(value) is None or not (text := str(value).strip()).strip("-.*"):
        return None
    if text.casefold() in ("inf", "infinity", "∞"):  # He has allowed runs, and has got no out.
        return None
    if not re.fullmatch(r"[0-9]{0,3}\.?[0-9]{1,20}", text):
        raise ValueError("should be a decimal such as .275 or 3.10")
    spelled = f"{float(text):.{places}f}"
    return spelled.removeprefix("0") if places == 3 else spelled


def _or_none(kind: Any) -> Any:
    return Annotated[kind | None, BeforeValidator(none_if_missing)]


class _Part(pydantic.BaseModel):
    """A part of a game, whose keys may have any letter case. A null is as good as no key."""

    @pydantic.model_validator(mode="before")
    @classmethod
    def _given(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return {str(key).lower(): x for key, x in value.items() if x is not None}


_Name: Any = _or_none(Name)
_KINDS: dict[str, Any] = {
    **dict.fromkeys(BATTING + PITCHING, MaybeCount),
    **dict.fromkeys(("p_win", "p_loss", "p_save"), Annotated[int | None, BeforeValidator(_flag)]),
    "p_ip2": Annotated[Annotated[int, Field(ge=0, le=2)] | None, BeforeValidator(_thirds)],
    "avg": Annotated[str | None, BeforeValidator(lambda value: _rate(value, 3))],
    "p_era": Annotated[str | None, BeforeValidator(lambda value: _rate(value, 2))],
    **dict.fromkeys(("full_name", "team"), _Name),
    "pos": _or_none(Annotated[str, AfterValidator(clean_words)]),
}
_COLUMNS: dict[str, Any] = {
    name: (dict[int, kind], ... if name in (*_REQUIRED, "full_name", "team") else {})  # type: ignore[valid-type]
    for name, kind in _KINDS.items()
}
_BoxScore: Any = pydantic.create_model("_BoxScore", __base__=_Part, **_COLUMNS)


class _Line(pydantic.BaseModel):
    team_runs: Count
    team_hits: MaybeCount = None
    team_errors: MaybeCount = None
    innings: Annotated[list[Count], BeforeValidator(_innings)] = []


class _Play(_Part):
    event: Name
    event2: _Name = None
    batter: _Name = None
    pitcher: _Name = None
    fielder_error: _Name = None
    scorers: list[_Name] = []
    b1: list[_Name] = []
    b2: list[_Name] = []
    b3: list[_Name] = []
    runs: MaybeCount = None
    rbi: MaybeCount = None
    error_runs: MaybeCount = None
    o: MaybeCount = None
    b: MaybeCount = None
    s: MaybeCount = None
    home_team_runs: MaybeCount = None
    away_team_runs: MaybeCount = None


class _Inning(_Part, extra="allow"):
    top: list[_Play] = Field([], max_length=MAX_PLAYS)
    bottom: list[_Play] = Field([], max_length=MAX_PLAYS)

    @pydantic.model_validator(mode="after")
    def _drops_no_plays(self) -> Self:
        if others := [key for key, x in (self.model_extra or {}).items() if isinstance(x, list)]:
            raise ValueError(f"should list its plays under top and bottom, not {others[0]!r:.20}")
        return self


class _Record(Fixture):
    home_line: _Line
    vis_line: _Line
    box_score: _BoxScore
    play_by_play: dict[Annotated[int, Field(ge=1, le=MAX_INNINGS)], _Inning]


def parse_game(
    value: Any, where: str = "game", *, teams: Sequence[tuple[str, str]] = ()
) -> Ballgame:
    """Returns the game of one JSON object.

    Args:
        value: The object.
        where: Opens any error message.
        teams: The home team's and the visitors' city and name, in place of the object's own.
    """
    record = validate(_Record, official_form(value), where)
    if record.home_line.team_runs == record.vis_line.team_runs:
        raise InputError(
            f"{where}: field home_line.team_runs: both teams have {record.home_line.team_runs} "
            "runs. Give the final score, extra innings included."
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
    halves, lines = tuple(_halves(record, players)), (record.home_line, record.vis_line)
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
    require_agreement(game, [line.innings for line in lines], where)
    return game


def _last_inning(
    halves: Sequence[Half], players: Sequence[Ballplayer], lines: Sequence[_Line]
) -> int | None:
    """Returns the inning of the last play, unless the plays may stop before the game did."""
    if not halves:
        return None
    last, thirds = (
        halves[-1],
        sum(
            3 * x.stats["p_ip1"] + x.stats.get("p_ip2", 0) for x in players if x.home and x.pitched
        ),
    )
    is_final = last.plays[-1].score == tuple(line.team_runs for line in lines)
    return (
        last.inning if last.inning >= 9 or (is_final and -(-thirds // 3) == last.inning) else None
    )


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


def _rows(record: _Record, where: str) -> Iterator[dict[str, Any]]:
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


def _halves(record: _Record, players: tuple[Ballplayer, ...]) -> list[Half]:
    halves = []
    labels = {(p.name, p.home): p.label for p in sorted(players, key=lambda p: p.played)}
    score = (0, 0)
    for inning, both in sorted(record.play_by_play.items()):
        for home, given in ((False, both.top), (True, both.bottom)):
            plays = []
            for play in given:
                plays.append(_play(play, home, labels, score))
                score = plays[-1].score
            if others := tuple(x for x in plays if x.event != AUTOMATIC_RUNNER):
                halves.append(
                    Half(
                        inning=inning, home=home, plays=others, has_runner=len(others) < len(plays)
                    )
                )
    # Once one extra half has the automatic runner, so do all the rest, whether or not it shows.
    shown = (x.inning for x in halves if x.has_runner or (x.inning > 9 and _has_a_stranger(x)))
    first = min(shown, default=None)
    return [
        dataclasses.replace(x, has_runner=x.inning >= min(first, 10)) if first else x
        for x in halves
    ]


def _has_a_stranger(half: Half) -> bool:
    """Returns whether, at some point, more players have scored or been put out than have batted."""
    batted = runs = 0
    for play in half.plays:
        batted, runs = batted + (play.event not in BETWEEN_PITCHES), runs + play.runs
        if play.outs is not None and runs + play.outs > batted:
            return True
    return False


def _play(
    play: _Play, home: bool, labels: Mapping[tuple[str, bool], str], before: tuple[int, int]
) -> Play:
    def label(name: str | None, side: bool = home) -> Any:
        return name and labels.get((name, side), name)

    scorers, *bases = (
        tuple(map(label, filter(None, names)))
        for names in (play.scorers, play.b1, play.b2, play.b3)
    )
    runs = len(scorers) if play.runs is None else play.runs
    score = (before[0] + runs * home, before[1] + runs * (not home))
    if play.home_team_runs is not None and play.away_team_runs is not None:
        score = (play.home_team_runs, play.away_team_runs)
    return Play(
        event=event_named(play.event),
        second_event=play.event2,
        batter=label(play.batter),
        pitcher=label(play.pitcher, not home),
        erring_fielder=label(play.fielder_error, not home),
        scorers=scorers,
        bases=tuple(bases),
        runs=runs,
        rbi=play.rbi or 0,
        error_runs=play.error_runs or 0,
        outs=play.o,
        balls=play.b,
        strikes=play.s,
        score=score,
    )
