"""The facts of what a game was played for, and where: its kind, its series, a title and ranks."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from d2t_jax.data.games.game import Game, Team
from d2t_jax.data.games.rounds import stage_names, title_names

# The other kinds of game by which a text may rightly call one.
_ALSO_CALLED = {
    "preseason": ("exhibition",),
    "spring training": ("exhibition", "preseason"),
    "exhibition": ("preseason", "spring training"),
    "all-star": ("exhibition",),
    "play-in": ("playoffs",),
    "tournament": ("playoffs",),
}


class Stake(NamedTuple):
    """A measure's value. `also` has the other values that a text may rightly give."""

    measure: str
    value: Hashable
    text: str
    also: frozenset[Hashable] = frozenset()


def _named(measure: str, name: str, *also: str) -> Stake:
    return Stake(measure, name, name, frozenset(also))


def of_game(game: Game) -> Iterator[Stake]:
    """Yields what the file says of the kind of game and its place."""
    setting = game.setting
    if setting.kind:
        yield _named("game_kind", setting.kind, *_ALSO_CALLED.get(setting.kind, ()))
    if setting.kind or setting.is_forfeit:
        yield Stake("forfeit", setting.is_forfeit, "forfeit" if setting.is_forfeit else "none")
    if number := setting.doubleheader_game:
        yield Stake("doubleheader_game", number, str(number))
    if setting.round:
        yield _named("stage", f"the {setting.round}", *stage_names(setting))
    if setting.place:
        yield _named("place", setting.place)
    if setting.region:
        yield _named("region", setting.region)


def of_team(game: Game, team: Team) -> Iterator[Stake]:
    """Yields a team's rank, its record in its conference, and where the game left it."""
    setting = game.setting
    if team.rank:
        yield Stake("poll_rank", team.rank, str(team.rank))
    if team.conference_record and setting.conference:
        wins, losses = team.conference_record
        yield Stake("conference_wins", wins, str(wins))
        yield Stake("conference_losses", losses, str(losses))
        yield _named("conference", setting.conference)
    if series := setting.series:
        own, other = series.wins(team), series.wins(game.opponent(team))
        score = max(own, other), min(own, other)
        yield Stake("series_score", score, f"{score[0]}-{score[1]}")
        yield _named("series_standing", _standing(own - other, is_over=series.is_over))
    names = title_names(setting)
    if game.won(team) and names:
        yield _named("title", setting.title or setting.round, *names)
    elif names or (series and series.best_of and not series.is_over):
        yield _named("title", "no title")


def _standing(lead: int, *, is_over: bool) -> str:
    if is_over:
        return "won" if lead > 0 else "lost"
    if lead == 0:
        return "level"
    return "ahead" if lead > 0 else "behind"
