"""What follows from a basketball box score, beyond what every sport derives."""

from collections.abc import Iterator

from d2t_jax.data.games.game import Entity, Player, Team
from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import GameFacts, cells_of, stated
from d2t_jax.sports.basketball import course, finish
from d2t_jax.sports.basketball.game import HALVES, as_basketball

COUNTING = ("PTS", "REB", "AST", "STL", "BLK")
_ALONE = {"": "only_scorer", "starters": "only_starter", "bench": "only_reserve"}


def derive(facts: GameFacts, subject: Entity | None) -> Iterator[Fact]:
    game = as_basketball(facts.game)
    if isinstance(subject, Team):
        yield from _of_team(facts, subject)
        yield from course.of_team(facts, game, subject)
    elif subject and subject.played:
        yield from _role(facts, subject)
        yield from _doubles(facts, subject)
        yield from course.of_player(game, subject)
        yield from finish.of_player(game, subject)
    if subject is None and (count := course.overtimes(facts, game)) is not None:
        cell, text = Evidence("game", "overtimes", count), "overtime" if count else "no overtime"
        yield stated("overtime", None, count > 0, [cell], text)
        yield stated("overtimes", None, count, [cell])


def _role(facts: GameFacts, player: Player) -> Iterator[Fact]:
    """Yields whether he started, if his side marks its starters."""
    if any(other.position for other in facts.game.roster(player)):
        cell = Evidence(player.label, "position", player.position or "bench")
        text = "started" if player.position else "came off the bench"
        yield stated("starters", player.label, bool(player.position), [cell], text)
        yield stated("bench", player.label, not player.position, [cell], text)


def _doubles(facts: GameFacts, player: Player) -> Iterator[Fact]:
    """Yields double figures and double-doubles. Without rebounds or assists, one may be unknown."""
    cells = {column: facts.cell(player, column) for column in COUNTING}
    count = sum(bool(cell and cell.number >= 10) for cell in cells.values())
    unknown = sum(not cells[column] for column in ("REB", "AST"))
    shown = cells_of(*(x for c, x in cells.items() if x and (c in COUNTING[:3] or x.number >= 10)))
    text = f"double figures in {count} of points, rebounds, assists, steals and blocks"
    for measure, least in (("double_double", 2), ("triple_double", 3)):
        if not count < least <= count + unknown:
            yield stated(measure, player.label, count >= least, shown, text)
    if points := cells["PTS"]:
        label, has_ten = player.label, points.number >= 10
        yield stated("double_figures", label, has_ten, points.cells, f"{points.text} points")
        for scope, mates in _groups(facts, player).items():
            others = [x for x in mates if x is not player and x.stats.get("PTS", 0) >= 10]
            text = f"so did {', '.join(x.name for x in others)}"
            shown = cells_of(points, *(facts.cell(x, "PTS") for x in others))
            if has_ten:
                yield stated(_ALONE[scope], label, not others, shown, text)


def _groups(facts: GameFacts, side: Entity) -> dict[str, list[Player]]:
    """Returns those of a side who played, and its starters and bench if they are marked."""
    played = facts.lineup(side)
    starters = [player for player in played if player.position]
    bench = [player for player in played if not player.position]
    return {"": played, **({"starters": starters, "bench": bench} if starters else {})}


def _of_team(facts: GameFacts, team: Team) -> Iterator[Fact]:
    halves = [Evidence(team.label, x, team.stats[x]) for x in HALVES if x in team.stats]
    for scope, cell in zip(("HALF1", "HALF2"), halves, strict=False):
        yield stated("PTS", team.label, cell.value, [cell], scope=scope)
    if halves:
        extra = team.stats["PTS"] - sum(team.stats[x] for x in HALVES)
        yield stated("PTS", team.label, extra, halves, scope="OT")
        yield stated("PTS", team.label, team.stats["PTS"] - extra, halves, scope="REGULATION")
    for scope, players in _groups(facts, team).items() if facts.is_whole(team) else ():
        scorers = [facts.cell(x, "PTS") for x in players if x.stats.get("PTS", 0) >= 10]
        yield stated("scorers", team.label, len(scorers), cells_of(*scorers), scope=scope)
    if edge := facts.get("FG_PCT", team, operation="edge"):
        yield stated("shot_better", team.label, edge.value == 1, edge.cells, edge.text)
