"""The reader for SportSett:Basketball (Thomson et al., 2020), as GEM distributes it.

Its halves hold their quarters' digits joined, not added, and a team's minutes are no minutes, so
neither is read.
"""

from typing import Any

from d2t_jax.data.games.fields import City, Count, MaybeCount, Part, Words, parse_date
from d2t_jax.data.games.game import Setting
from d2t_jax.data.games.regions import region_of
from d2t_jax.data.json_records import validate
from d2t_jax.errors import InputError
from d2t_jax.sports.basketball.files.feeds import FeedRow, FeedSide, game_of
from d2t_jax.sports.basketball.files.playoffs import with_series
from d2t_jax.sports.basketball.game import QUARTERS, BasketballGame

FIELDS = ("sportsett_id",)


class _Occasion(Part):
    day: str
    month: str
    year: str
    season: str = ""
    stadium: str = ""
    city: str = ""
    state: str = ""


class _Line(Part, extra="allow"):
    PTS: Count


class _LineScore(Part):
    game: _Line
    Q1: _Line
    Q2: _Line
    Q3: _Line
    Q4: _Line


class _Player(Part, extra="allow"):
    name: Words
    starter: bool = False


class _Team(Part):
    name: Words
    place: City
    wins: MaybeCount = None
    losses: MaybeCount = None
    line_score: _LineScore
    box_score: list[_Player]


class _Teams(Part):
    home: _Team
    vis: _Team


class _Record(Part):
    sportsett_id: str
    gem_id: str = ""
    game: _Occasion
    teams: _Teams
    target: str | None = None
    references: list[str] | None = None
    summaries: list[str] | None = None


def parse_game(value: Any, where: str = "game") -> BasketballGame:
    """Returns the game of one record, whose summary is its `target` or else its first reference."""
    record = validate(_Record, value, where)
    occasion = record.game
    day = f"{occasion.year} {occasion.month} {occasion.day}"
    try:
        date = parse_date(day)
    except ValueError as error:
        raise InputError(f"{where}: field game: {error}, found {day!r:.40}. Correct it.") from None
    texts = [record.target or "", *(record.references or ()), *(record.summaries or ())]
    setting = Setting(
        league="NBA",
        pronouns="he",
        season=occasion.season,
        venue=occasion.stadium,
        place=occasion.city,
        region=region_of(occasion.state),
    )
    game = game_of(
        _side(record.teams.home),
        _side(record.teams.vis),
        where,
        date=date,
        summary=next((text.strip() for text in texts if text.strip()), None),
        setting=setting,
        id=record.gem_id or record.sportsett_id,
    )
    return with_series(game)


def _side(team: _Team) -> FeedSide:
    lines = team.line_score
    rows = [
        FeedRow(player.name, "starter" if player.starter else None, player.model_extra or {})
        for player in team.box_score
    ]
    quarters = (lines.Q1, lines.Q2, lines.Q3, lines.Q4)
    stats = {column: line.PTS for column, line in zip(QUARTERS, quarters, strict=True)}
    if team.wins is not None and team.losses is not None:
        stats |= {"WINS": team.wins, "LOSSES": team.losses}
    totals = lines.game.model_dump(exclude={"MIN"})
    return FeedSide(team.place, team.name, lines.game.PTS, rows, totals, stats=stats)
