"""The fields of a game in the MLB corpus's form, and the spellings that each may have."""

import re
from typing import Annotated, Any, Self

import pydantic
from pydantic import AfterValidator, BeforeValidator, Field

from d2t_jax.data.games.fields import Count, Fixture, MaybeCount, Name, clean_words, none_if_missing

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


class Line(pydantic.BaseModel):
    team_runs: Count
    team_hits: MaybeCount = None
    team_errors: MaybeCount = None
    innings: Annotated[list[Count], BeforeValidator(_innings)] = []


class GivenPlay(_Part):
    event: Name
    event2: _Name = None
    bunt: bool = False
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
    top: list[GivenPlay] = Field([], max_length=MAX_PLAYS)
    bottom: list[GivenPlay] = Field([], max_length=MAX_PLAYS)

    @pydantic.model_validator(mode="after")
    def _drops_no_plays(self) -> Self:
        if others := [key for key, x in (self.model_extra or {}).items() if isinstance(x, list)]:
            raise ValueError(f"should list its plays under top and bottom, not {others[0]!r:.20}")
        return self


class Record(Fixture):
    home_line: Line
    vis_line: Line
    box_score: _BoxScore
    play_by_play: dict[Annotated[int, Field(ge=1, le=MAX_INNINGS)], _Inning]
