"""A shorter verbalisation for the generator of whole reports, which `Verbalising.abridged` selects.

It has the paper's tags, and only the cells and plays that reports usually tell. Small counts and
innings are words, as they are in reports, so that the generator can copy them.
"""

from collections.abc import Iterator

from d2t_jax.data.games.game import Team
from d2t_jax.data.games.gold import ParagraphPlan
from d2t_jax.data.numerals import NUMBER_WORDS, ordinal
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer, Half, Play
from d2t_jax.sports.baseball.verbalise import tag, tagged

_PITCHING = ("p_r", "p_h", "p_so", "p_bb")
_BATTING = ("h", "hr", "rbi", "r")
DECISIONS = ("p_win", "p_loss", "p_save")


def abridged(game: Ballgame, plan: ParagraphPlan, *, in_context: bool = False) -> str:
    """Returns a paragraph plan's tokens. `in_context` adds its plays' outs and their pitchers."""
    if in_context:
        halves = (game.events[label] for label in plan if label in game.events)
        pitchers = (play.pitcher for half in halves for play in told_plays(half))
        plan = tuple(dict.fromkeys([*plan, *(x for x in pitchers if x and x in game.entities)]))
    words: list[str] = []
    for label in plan:
        entity = game.entities.get(label)
        if isinstance(entity, Team):
            words += _team(game, entity)
        elif isinstance(entity, Ballplayer):
            words += _player(game, entity)
        else:
            words += _half(game, game.events[label], with_outs=in_context)
    return " ".join(words)


def spelled(count: int) -> str:
    """Returns a count as reports write it."""
    return NUMBER_WORDS[count] if count < 10 else str(count)


def _team(game: Ballgame, team: Team) -> Iterator[str]:
    yield tag("home" if team.home else "vis")
    result = "win" if game.won(team) else "loss"
    yield from tagged(result=result, city=team.city, team=team.name)
    yield from tagged(team_runs=team.stats["team_runs"], team_hits=team.stats.get("team_hits"))


def _player(game: Ballgame, player: Ballplayer) -> Iterator[str]:
    yield from tagged(player=player.name, team=game.team(player).name)
    if player.pitched:
        yield from (tag(decision) for decision in DECISIONS if player.stats.get(decision))
    yield from tagged(**told_figures(player))


def told_figures(player: Ballplayer) -> dict[str, object]:
    """Returns the cells of a player's line that reports usually tell, in their words."""
    stats = player.stats
    if not player.pitched:
        return {x: spelled(stats[x]) for x in _BATTING if stats.get(x)}
    whole, thirds = stats["p_ip1"], stats.get("p_ip2")
    return {
        "p_w": stats.get("p_w"),
        "p_l": stats.get("p_l"),
        "p_sv": stats.get("p_sv") or None,
        "p_ip1": f"{whole} {thirds}/3" if thirds else spelled(whole),
        **{x: spelled(stats[x]) for x in _PITCHING if x in stats},
    }


def _half(game: Ballgame, half: Half, *, with_outs: bool) -> Iterator[str]:
    yield from tagged(inning=ordinal(half.inning))
    yield tag("bottom" if half.home else "top")
    yield from tagged(batting=(game.home if half.home else game.visitors).name)
    pitcher = None
    for play in told_plays(half):
        if play.pitcher != pitcher:
            yield from tagged(pitcher=(pitcher := play.pitcher))
        if with_outs and play.outs is not None:
            yield from tagged(outs=spelled(play.outs))
        yield from tagged(batter=play.batter, event=play.event, fielder_error=play.erring_fielder)
        if play.runs:
            yield from tagged(runs=spelled(play.runs))
            yield from (f"{tag('scorer')} {name}" for name in play.scorers if name != play.batter)
            yield from tagged(score=f"{max(play.score)} - {min(play.score)}")


def told_plays(half: Half) -> list[Play]:
    """Returns the plays that scored or put a later scorer on base, or all if nobody scored."""
    scorers = {name for play in half.plays for name in play.scorers}
    return [play for play in half.plays if play.runs or play.batter in scorers or not half.runs]
