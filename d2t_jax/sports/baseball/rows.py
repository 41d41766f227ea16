"""How the baselines that read records or a table of them read a baseball game.

As in the abridged verbalisation, small counts and innings are words, so that they can be copied.
"""

from collections.abc import Iterable

from d2t_jax.data.games.game import Team
from d2t_jax.data.numerals import ordinal
from d2t_jax.sports.baseball.abridged import DECISIONS, spelled, told_figures, told_plays
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer, Half, Play
from d2t_jax.sports.baseball.verbalise import tag
from d2t_jax.sports.corpus import Record, Row

_IN_DIGITS = ("team_runs", "PLAYER-p_w", "PLAYER-p_l", "PLAYER-p_sv")


def worded(game: Ballgame, record: Record) -> tuple[str, str]:
    """Returns a record's tag and value. That of a play also has the inning."""
    value = record.value.replace("_", " ")
    if value.isdecimal() and record.type not in _IN_DIGITS:
        value = spelled(int(value))
    if record.event:
        value += f" {tag('inning')} {ordinal(game.events[record.event].inning)}"
    return tag(record.type), value


def rows(game: Ballgame, label: str) -> list[Row]:
    """Returns a row for a team, for a player who played, or for each told play of a half-inning."""
    entity = game.entities.get(label)
    if isinstance(entity, Team):
        totals = ((column, entity.stats.get(column)) for column in ("team_runs", "team_hits"))
        return [_row(label, [("result", "win" if game.won(entity) else "loss"), *totals])]
    if isinstance(entity, Ballplayer):
        decisions = (("result", x.removeprefix("p_")) for x in DECISIONS if entity.stats.get(x))
        cells = [("team", game.team(entity).name), *decisions, *told_figures(entity).items()]
        return [_row(label, cells)] if entity.played else []
    half = game.events[label]
    return [_play(game, half, play) for play in told_plays(half)]


def _play(game: Ballgame, half: Half, play: Play) -> Row:
    """Returns a play as a row of its batter, or of his team if the box score lacks him."""
    cells: list[tuple[str, object]] = [
        ("inning", ordinal(half.inning)),
        ("event", play.event),
        ("pitcher", play.pitcher),
        ("outs", None if play.outs is None else spelled(play.outs)),
        ("fielder_error", play.erring_fielder),
    ]
    if play.runs:
        cells.append(("runs", spelled(play.runs)))
        cells += [("scorer", name) for name in play.scorers if name != play.batter]
        cells.append(("score", f"{max(play.score)} - {min(play.score)}"))
    if play.batter and play.batter in game.entities:
        return _row(play.batter, cells)
    return _row((game.home if half.home else game.visitors).label, cells)


def _row(subject: str, cells: Iterable[tuple[str, object]]) -> Row:
    return Row(subject, [(tag(column), value) for column, value in cells if value is not None])
