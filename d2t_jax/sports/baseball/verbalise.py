"""The paper's verbalisation of teams, players and half-innings (section 3.1)."""

from collections.abc import Iterator

from d2t_jax.data.games.game import Entity, Team
from d2t_jax.data.games.gold import ParagraphPlan
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer, Half

_TEAM = ("team_runs", "team_hits", "team_errors")
# A starred column is left out when it is zero.
_PLAYER = (
    *("r", "h", "hr*", "rbi", "e*", "ab", "avg", "cs*", "hbp*", "bb*", "sb*", "sf*", "so*", "a*"),
    *("po*", "p_ip1", "p_ip2", "p_w", "p_l", "p_h", "p_r", "p_er", "p_bb", "p_so", "p_hr*", "p_np"),
    *("p_s", "p_era", "p_win", "p_loss", "p_save", "p_sv*", "p_bf", "p_out", "p_bs*"),
)
_OTHERS = (
    *("home", "vis", "team", "city", "result", "player", "pos", "inning", "top", "bottom"),
    *("batting", "pitching", "play", "runs", "play_rbi", "error_runs", "outs", "balls", "strikes"),
    *("batter", "pitcher", "fielder_error", "scorer", "b2", "b3", "event", "event2", "score"),
)


def tag(column: str) -> str:
    return f"<{column.rstrip('*').upper().replace('_', '-')}>"


TAGS = tuple(map(tag, (*_TEAM, *_PLAYER, *_OTHERS)))


def verbalise(game: Ballgame, plan: ParagraphPlan, *, for_planner: bool) -> str:
    """Returns a paragraph plan's tokens. For the generator, an event's people come first.

    Neither form depends on a summary, so training and inference see the same.
    """
    halves = [game.events[label] for label in plan if label in game.events]
    labels = [label for label in plan if label in game.entities]
    if halves and not for_planner:
        roles = ((p.batter, p.pitcher, p.erring_fielder) for half in halves for p in half.plays)
        people = (name for names in roles for name in names if name and name in game.entities)
        labels = list(dict.fromkeys([*labels, game.home.label, game.visitors.label, *people]))
    words = [word for label in labels for word in _entity(game, game.entities[label])]
    return " ".join([*words, *(word for half in halves for word in _plays(game, half))])


def _entity(game: Ballgame, entity: Entity) -> Iterator[str]:
    cells: dict[str, object] = {**entity.stats}
    if isinstance(entity, Ballplayer):
        cells |= {column: rate for column, rate in entity.rates.items() if rate != ".000"}
        if thirds := cells.pop("p_ip2", 0):
            cells["p_ip2"] = f"{thirds}/3"
        yield from tagged(player=entity.name, team=game.team(entity).name, pos=entity.position)
    elif isinstance(entity, Team):
        yield tag("home" if entity.home else "vis")
        result = "win" if game.won(entity) else "loss"
        yield from tagged(team=entity.name, city=entity.city, result=result)
    for column in _PLAYER if isinstance(entity, Ballplayer) else _TEAM:
        cell = cells.get(column.rstrip("*"))
        yield from tagged(**{column: (cell or None) if column.endswith("*") else cell})


def _plays(game: Ballgame, half: Half) -> Iterator[str]:
    batting, pitching = (game.home, game.visitors) if half.home else (game.visitors, game.home)
    for number, play in enumerate(half.plays, 1):
        yield from (*tagged(inning=half.inning), tag("bottom" if half.home else "top"))
        yield from tagged(
            batting=batting.name,
            pitching=pitching.name,
            play=number,
            runs=play.runs or None,
            play_rbi=play.rbi or None,
            error_runs=play.error_runs or None,
            outs=play.outs,
            balls=play.balls,
            strikes=play.strikes,
            batter=play.batter,
            pitcher=play.pitcher,
            fielder_error=play.erring_fielder,
        )
        for role, names in (("scorer", play.scorers), ("b2", play.bases[1]), ("b3", play.bases[2])):
            yield from (f"{tag(role)} {name}" for name in names)
        score = f"{game.home.name} {play.score[0]} {game.visitors.name} {play.score[1]}"
        yield from tagged(event=play.event, event2=play.second_event, score=score)


def tagged(**cells: object) -> Iterator[str]:
    """Yields each cell that has a value, after its column's tag."""
    return (f"{tag(column)} {cell}" for column, cell in cells.items() if cell is not None)
