"""The reader for the MLB corpus's official JSON (Puduppully et al., 2019)."""

import re
import sys
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

import pydantic
from pydantic import AfterValidator, BeforeValidator, Field

from d2t_jax.corpora.game import Team
from d2t_jax.corpora.game_fields import (
    Count,
    Fixture,
    MaybeCount,
    Name,
    clean_words,
    none_if_missing,
    unique_labels,
)
from d2t_jax.corpora.json_records import validate
from d2t_jax.errors import InputError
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


def parse_game(value: Any, where: str = "game") -> Ballgame:
    """Returns the game of one JSON object. `where` opens any error message."""
    record = validate(_Record, value, where)
    if record.home_line.team_runs == record.vis_line.team_runs:
        raise InputError(
            f"{where}: field home_line.team_runs: both teams have {record.home_line.team_runs} "
            "runs. Give the final score, extra innings included."
        )
    rows = list(_rows(record, where))
    names = [_NAMES.get(name, name) for name in (record.home_name, record.vis_name)]
    labels = unique_labels([*names, *(row["full_name"] for row in rows)])
    home, visitors = (
        Team(
            label=labels[side],
            name=names[side],
            city=_city(city, names[side]),
            home=not side,
            stats={column: cell for column, cell in line if cell is not None},
        )
        for side, (city, line) in enumerate(
            ((record.home_city, record.home_line), (record.vis_city, record.vis_line))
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
    return Ballgame(
        home=home,
        visitors=visitors,
        players=players,
        halves=tuple(_halves(record, players)),
        date=record.day,
        summary=record.text,
    )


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


def _halves(record: _Record, players: tuple[Ballplayer, ...]) -> Iterator[Half]:
    labels = {(p.name, p.home): p.label for p in sorted(players, key=lambda p: p.played)}
    score = (0, 0)
    for inning, both in sorted(record.play_by_play.items()):
        for home, given in ((False, both.top), (True, both.bottom)):
            plays = []
            for play in given:
                plays.append(_play(play, home, labels, score))
                score = plays[-1].score
            if plays:
                yield Half(inning=inning, home=home, plays=tuple(plays))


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
        event=sys.intern(play.event.title()),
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
