"""Chooses the figures of a basketball report, in the combinations that RotoWire's writers use."""

import dataclasses
from collections.abc import Iterator, Sequence

from d2t_jax.data.games.game import Player, Team
from d2t_jax.data.games.gold import Plan
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import GameFacts
from d2t_jax.facts.merit import notable
from d2t_jax.sports.basketball.facts import COUNTING
from d2t_jax.writing.games.brief import GameBrief, light
from d2t_jax.writing.games.selection import FactSelection

_QUARTERS, _HALVES = ("Q1", "Q2", "Q3", "Q4"), ("HALF1", "HALF2")
_FROM_THE_FIELD, _FREE_THROWS = ("FGM", "FGA", "FG3M", "FG3A"), ("FTM", "FTA")
_CLEAR_EDGE, _DECISIVE_QUARTER, _BIG_GAME = 5, 14, 18
_SPARE = 0.25  # The weight of what a line loses first.
_Topic = Sequence[tuple[str, str]]  # Measures, each with its scope.


class BasketballSelection(FactSelection):
    def __init__(self, facts: GameFacts, plan: Plan) -> None:
        super().__init__(facts, plan)
        self._lines = 0  # How many players' lines have been chosen.

    def result(self) -> list[Fact]:
        facts, result = self.facts, super().result()
        records = [facts.get(x, team) for team in self.game.teams for x in ("WINS", "LOSSES")]
        return result + self.untold(map(light, records)) if result and all(records) else result

    def teams(self, teams: Sequence[Team]) -> Iterator[GameBrief]:
        """Yields up to two topics. Two teams are compared while there is a contest left."""
        ordered, left = [team for team in self.game.teams if team in teams], 2
        own: list[_Topic] = [[(x, "") for x in topic] for topic in self.facts.vocabulary.topics]
        for topic in self._contests() if len(teams) == 2 else [*own, [("PTS", "bench")]]:
            found = (self.facts.get(x, team, scope=y) for team in ordered for x, y in topic)
            facts = [fact for fact in self.untold(found) if fact.value]
            if left and len(facts) == len(topic) * len(teams):
                is_better = topic[0][0] == "FG_PCT" and self._edge("FG_PCT") >= _CLEAR_EDGE
                better = self.facts.get("shot_better", ordered[0]) if len(teams) == 2 else None
                yield self.brief([light(better) if is_better else None, *facts])
                left -= 1
        if left == len(teams) == 2:
            for team in ordered:
                yield from self.teams([team])

    def _edge(self, measure: str, scope: str = "") -> int:
        won, lost = (self.facts.value(measure, x, scope=scope) or 0 for x in self.game.teams)
        return int(won - lost)

    def _contests(self) -> list[_Topic]:
        """Returns the shooting, the winner's best period and the counts that clearly differ."""
        decisive = [x for x in _QUARTERS if self._edge("PTS", x) >= _DECISIVE_QUARTER]
        best = max(decisive or _HALVES, key=lambda period: self._edge("PTS", period))
        periods = [[("PTS", best)]] if self._edge("PTS", best) > 0 else []
        edges = {x: abs(self._edge(x)) for x in ("REB", "TO")} | {"AST": self._edge("AST")}
        clear = [[(x, "")] for x, edge in edges.items() if edge >= _CLEAR_EDGE]
        return [[("FG_PCT", ""), ("FG3_PCT", "")], *periods, *clear]

    def players(self, players: Sequence[Player], teams: Sequence[Team]) -> Iterator[GameBrief]:
        for brief in super().players(players, teams):
            self._lines += 1
            yield dataclasses.replace(brief, variant=self._lines)

    def line(self, player: Player) -> Sequence[Fact | None]:
        """Returns the points and other notable counts, with shooting and minutes now and then."""
        facts = self.facts
        if not player.played:
            return super().line(player)
        counts = self.untold([facts.get("PTS", player), *notable(facts, player)])
        chosen: list[Fact | None] = [
            x if x.measure == "PTS" or x.number >= 10 else light(x) for x in dict.fromkeys(counts)
        ]
        if not chosen or counts[0].measure != "PTS":
            return [facts.cell(player, x) for x in (*COUNTING, "MIN") if player.stats.get(x)]
        rank = facts.get("PTS", player, operation="rank")
        if rank and rank.value == 1 and len(rank.also) == 1:
            chosen.append(light(rank))
        elif facts.value("bench", player):
            chosen.append(light(facts.get("bench", player)))
        if facts.value("triple_double", player):
            return [*chosen, facts.get("triple_double", player)]
        if facts.value("double_double", player):
            chosen.append(light(facts.get("double_double", player), _SPARE))
        extras = self.untold(facts.cell(player, x) for x in self._extras(player))
        return chosen + [light(fact, _SPARE) for fact in extras if fact not in counts]

    def _extras(self, player: Player) -> Sequence[str]:
        """Returns some shooting, minutes, steals or blocks, which vary from line to line."""
        stats, is_big = player.stats, player.stats["PTS"] >= _BIG_GAME
        whole, short = (*_FROM_THE_FIELD, *_FREE_THROWS, "MIN"), ("FGM", "FGA", "MIN")
        options = [whole, _FROM_THE_FIELD, short] if is_big else [("MIN",), short, whole, short[:2]]
        known = [x for x in options if all(map(stats.get, x))] or [("MIN",)]
        extras = list(known[self._lines % len(known)])
        if self._lines % 2 == 1 and stats["PTS"] >= 10:
            extras += [x for x in ("STL", "BLK") if stats.get(x)]
        return extras
