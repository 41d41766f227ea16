"""Plans the recap of a basketball game, and chooses the facts of each sentence."""

from collections.abc import Iterator, Sequence
from typing import Any

from d2t_jax.data.games.game import Entity, Player, Team
from d2t_jax.data.games.gold import ParagraphPlan
from d2t_jax.facts.fact import Fact
from d2t_jax.sports.basketball import course
from d2t_jax.sports.basketball.facts import COUNTING
from d2t_jax.sports.basketball.game import as_basketball
from d2t_jax.writing.games.brief import GameBrief, light
from d2t_jax.writing.games.story import Chosen, Story

# From these values a figure belongs in the lead, in a player's line, or in more about the star.
_IN_THE_LEAD = {"REB": 10, "AST": 8, "FG3M": 6, "BLK": 5}
_IN_A_LINE = {"REB": 7, "AST": 6, "FG3M": 5, "STL": 4, "BLK": 3}
_OF_THE_STAR = {"REB": 4, "AST": 4, "STL": 3, "BLK": 3}
# By how much the winner must lead in a team figure for that to explain the result.
_EDGES = {"FG_PCT": 4, "FG3M": 3, "REB": 6, "TO": -4, "FTM": 6, "AST": 7}
# The share of its edge that the clearest team figure must reach, then the second and the third.
_LEAST_CLARITY = (0.6, 0.6, 1)
_ATTEMPTS = {"FG3M": "FG3A", "FTM": "FTA"}
_BENCH_EDGE = 12
_BIG_GAME = 35  # From this many points, a loser's game belongs in the lead.
_LATE_SECONDS = 30
_BIG_FIRST_QUARTER, _BIG_PERIOD = 7, 4  # Margins.
_GOOD_RUN = 6  # By `course.worth`.


def _is_high(player: Player) -> bool:
    return player.stats.get("PTS", 0) >= 15


def _is_hot(player: Player) -> bool:
    return player.stats.get("FGM", 0) >= max(8, 0.8 * player.stats.get("FGA", 0))


class BasketballStory(Story):
    def outline(self) -> Iterator[ParagraphPlan]:
        """Yields the lead, the game's course, each side's main players and the team figures."""
        teams, has_course = list(self.game.teams), bool(self.both("PTS", "HALF1"))
        winners = self._best(self.winner, 5 if has_course else 6)
        losers = self._best(self.loser, 4 if has_course else 5)
        in_the_lead = self._in_the_lead(winners, losers)
        paragraphs: list[Sequence[Entity]] = [[*in_the_lead, *teams]]
        if early := [x for x in losers if self.facts.value("triple_double", x)]:
            paragraphs.append([self.loser, *early])
        if has_course:
            heroes = [x for x in self._hero(late=False) if x not in self._hero(late=True)]
            paragraphs.append([*teams, *heroes])
        known = [*in_the_lead, *early]
        for team, players in ((self.winner, winners), (self.loser, losers)):
            paragraphs.append([team, *sorted(players, key=lambda x: x not in known)])
        if len(list(self._figures())) + len(self.own(self.winner, "WINS")) > 1:
            paragraphs.append(teams)
        for entities in paragraphs:
            yield tuple(dict.fromkeys(entity.label for entity in entities))

    def _in_the_lead(self, winners: Sequence[Player], losers: Sequence[Player]) -> list[Player]:
        """Returns the top scorer, a late hero or a peer of his, and a loser with a big game."""
        peers = [
            x
            for x in winners[1:]
            if self.facts.value("triple_double", x) or self._merit(x) >= self._merit(winners[0])
        ]
        beaten = [x for x in losers[:1] if x.stats["PTS"] >= _BIG_GAME]
        return [*winners[:1], *(self._hero(late=True) or peers[:1]), *beaten]

    def may_join(self, first: ParagraphPlan, second: ParagraphPlan) -> bool:
        return len(self.named(first)[0]) == len(self.named(second)[0]) == 1

    def _merit(self, player: Player) -> float:
        return player.stats["PTS"] + sum(x.number / 2 for x in self.at_least(player, _IN_THE_LEAD))

    def _best(self, team: Team, count: int) -> list[Player]:
        """Returns a side's top scorer, and the others whose games were most worth telling."""
        played = self.facts.lineup(team)
        others = [x for x in played[1:] if x.stats["PTS"] >= 2 and self._merit(x) >= 9]
        chosen = sorted(others, key=self._merit, reverse=True)[: count - 1]
        return played[:1] + [x for x in played if x in chosen]

    def _hero(self, *, late: bool) -> list[Player]:
        """Returns who made the go-ahead basket, if it was `late`, or else after halftime."""
        game = as_basketball(self.game)
        if not (basket := course.go_ahead(game)) or not basket.scorer:
            return []
        is_late = (
            basket.period == game.baskets[-1].period and (basket.seconds_left or 0) <= _LATE_SECONDS
        )
        is_news = is_late if late else 2 * basket.period >= len(course.periods(game))
        return [x for x in game.players if x.label == basket.scorer and is_news]

    def _deed(self, player: Player, least: dict[str, int]) -> Chosen:
        points = self.together(player, "PTS")
        if points and self.facts.value("triple_double", player):
            doubles = self.at_least(player, dict.fromkeys(COUNTING, 10))
            return [*self.own(player, "triple_double"), *doubles]
        high = self.own(player, "season_high") if points and points[0].number >= 20 else []
        return [*points, *map(light, high + self.at_least(player, least)[:2])]

    def _overtime(self) -> Fact | None:
        measure = "overtimes" if (self.facts.value("overtimes") or 0) > 1 else "overtime"
        return self.facts.get(measure) if self.facts.value(measure) else None

    def headline(self) -> GameBrief:
        star = self.facts.lineup(self.winner)[:1]
        deed = [y for x in star for y in self.own(x, "triple_double", "PTS")[:1]]
        facts = [*map(light, deed), *self.score(), light(self._overtime())]
        return self.tell("headline", facts, *self.game.teams)

    def lead(self, labels: ParagraphPlan) -> GameBrief:
        players, facts = [x for x in self.named(labels)[1] if x.played], Chosen()
        for at, player in enumerate([x for x in players if self.game.won(x)][:2]):
            if player in self._hero(late=True):
                if at == 0:  # A hero who comes second has only his shot told.
                    facts += self._deed(player, {})
                facts += map(light, self.own(player, "go_ahead_shot", "clock"))
            else:
                facts += [*self._deed(player, _IN_THE_LEAD), *map(light, self.own(player, "bench"))]
        for beaten in [x for x in players if not self.game.won(x)][:1]:
            facts += map(light, self.at_least(beaten, {"PTS": _BIG_GAME}))
        has_rallied = bool(self.own(self.winner, "rallied"))
        rally = self.own(self.winner, "deficit", "rallied")[:1] if has_rallied else []
        facts += [*self.score(), *map(light, rally), self._overtime()]
        facts += self.occasion()
        return self.tell("lead", facts, *self.game.teams)

    def body(self, labels: ParagraphPlan, *, is_lead: bool) -> Iterator[GameBrief]:
        teams, players = self.named(labels)
        is_course = len(teams) == 2 and players in ([], self._hero(late=False))
        if is_lead:
            yield from self._lines(self.unmentioned(players), [])
        elif is_course and (story := [x for x in self._course() if x.facts]):
            yield from story
        else:
            yield from self._lines(players, teams)
            # Figures that would make too short a paragraph go with the winner's players.
            is_last = not any(len(self.named(later)[0]) == 2 for later in self.to_come)
            if not players or (is_last and self.winner in teams):
                yield from self._figures() if self.winner in teams else ()
                yield from self.records(self.game.teams if players else teams)

    def _lines(self, players: Sequence[Player], teams: Sequence[Team]) -> Iterator[GameBrief]:
        """Yields each player's line, or more of one who is known. Two short lines share a brief."""
        unnamed, waiting = list(teams), Chosen()
        points = [player.stats.get("PTS") for player in players]
        for player in players:
            team, facts = self.game.team(player), self._deed(player, _IN_A_LINE)
            if _is_high(player):
                facts += map(light, self.own(player, "bench"))
            if not player.played:
                yield self.tell("line", [self.facts.get("absent", player)])
            elif not self.together(player, "PTS"):
                yield self._more(player)
            elif team in unnamed:
                unnamed.remove(team)
                yield from self._first_line(player, facts)
            elif not (waiting or len(facts) > 3 or _is_hot(player)):
                waiting = facts  # A short line waits for the next, to share a sentence with it.
            else:
                if len(facts) == 1 and points.count(player.stats["PTS"]) > 1:
                    yield self.tell("line", waiting)  # He may share a sentence with his equal.
                    waiting = []
                yield self.tell("line", waiting + facts)
                waiting = []
                if _is_hot(player):
                    yield self._more(player)
        yield self.tell("line", waiting)

    def _first_line(self, player: Player, facts: Chosen) -> Iterator[GameBrief]:
        """Yields the line that names a team, and says whether the player led it in points."""
        rank = self.facts.get("PTS", player, operation="rank")
        leads = bool(rank and rank.also == {1}) and not self.own(player, "triple_double")
        yield self.tell("line", [*facts, light(rank) if leads else None], self.game.team(player))
        if _is_hot(player) or (leads and _is_high(player)):
            yield self._more(player)

    def _more(self, player: Player) -> GameBrief:
        """Returns the shooting of one whose points are told, and his other figures."""
        shots, threes = self.together(player, "FGM", "FGA"), self.together(player, "FG3M", "FG3A")
        detail = []
        if shots and threes and threes[0].number >= 3:
            detail = threes
        elif shots and player.stats.get("FTM", 0) >= 10:
            detail = self.together(player, "FTM", "FTA")
        others = self.at_least(player, _OF_THE_STAR)[:2]
        return self.tell("more", [*shots, *map(light, detail), *others])

    def _standing(self, *scopes: str) -> Iterator[GameBrief]:
        """Yields the scores at some breaks. Two that went the same way share a sentence."""
        edges = [self.edge("PTS", scope) for scope in scopes]
        is_one_way = min(edges) > 0 or max(edges) < 0
        for own in [scopes] if is_one_way else [(scope,) for scope in scopes]:
            scores = [fact for scope in own for fact in self.both("PTS", scope)]
            named = [self.winner] if self.edge("PTS", own[0]) else []  # A tie names nobody.
            yield self.tell("break", scores, *named)

    def _turning(self, scope: str, run: Fact | None) -> Iterator[GameBrief]:
        """Yields the deciding run and the go-ahead basket, if they came in a period, in order."""
        facts, found = self.facts, list[tuple[Any, GameBrief]]()
        if scope == "OT" and (facts.value("overtimes") or 0) > 1:
            return  # A reader could not tell which overtime is meant.
        if run and run.scope == scope:
            after = facts.get("run_lead", self.winner, scope=scope)
            brief = self.tell("run", [run, light(after)], self.winner)
            found.append((after.value if after else (), brief))
        periods = course.periods(as_basketball(self.game))
        last = "OT" if facts.value("overtime") else periods[-2]
        own = "" if scope == last else scope  # A shot in the last period has no scope.
        for hero in self._hero(late=False):
            shot, clock, after = (
                facts.get(x, hero, scope=own) for x in ("go_ahead_shot", "clock", "shot_lead")
            )
            if after and self.untold([shot]):
                found.append((after.value, self.tell("shot", [shot, light(clock), light(after)])))
        # The points that both teams had by then say which came first.
        yield from (brief for _, brief in sorted(found, key=lambda x: sum(x[0])))

    def _course(self) -> Iterator[GameBrief]:
        """Yields in order the first half, what turned the game, and the finish."""
        if not self.both("PTS", "HALF1"):
            return
        periods, run = course.periods(as_basketball(self.game)), self._best_run()
        middle = len(periods) // 2
        early = [brief for scope in periods[:middle] for brief in self._turning(scope, run)]
        if not early and abs(self.edge("PTS", "Q1")) >= _BIG_FIRST_QUARTER:
            at_halftime = list(self._standing("Q1", "HALF1"))
        else:
            at_halftime = list(self._standing("HALF1"))
        yield from early + at_halftime
        yield from self._second_half(periods[middle:-1], run)
        least = {"biggest_lead": max(20, int(self.edge("PTS")) + 5)}
        yield self.tell("largest", self.at_least(self.winner, least), self.winner)

    def _best_run(self) -> Fact | None:
        """Returns the winner's best run, or the latest of several, if it is worth telling."""
        periods = course.periods(as_basketball(self.game))
        runs = (self.facts.get("run", self.winner, scope=scope) for scope in reversed(periods))
        good = (run for run in runs if run and course.worth(run.value) >= _GOOD_RUN)
        return max(good, key=lambda run: course.worth(run.value), default=None)

    def _second_half(self, regulation: Sequence[str], run: Fact | None) -> Iterator[GameBrief]:
        """Yields what turned each later period, or else its score if it was the winner's best."""
        is_overtime = self.facts.value("overtime")
        margin = self.winner.stats["PTS"] - self.loser.stats["PTS"]
        best = max(regulation, key=lambda scope: self.edge("PTS", scope))
        for scope in [*regulation, "OT"] if is_overtime else regulation:
            turning = list(self._turning(scope, run))
            yield from turning
            edge = self.edge("PTS", scope)
            is_decisive = scope == "OT" or (scope == "Q4" and not is_overtime and edge >= margin)
            is_big = not turning and (is_decisive or (scope == best and edge >= _BIG_PERIOD))
            after = self.both("PTS", "THROUGH3") if scope == "Q3" else []
            if is_big and after and after[0].number > after[1].number:
                yield self.tell("period", self.both("PTS", scope) + after, *self.game.teams)
            else:
                if is_big:
                    yield self.tell("period", self.both("PTS", scope), *self.game.teams)
                if after:
                    yield from self._standing("THROUGH3")
            if is_overtime and scope == regulation[-1]:
                yield from self._standing("REGULATION")

    def _figures(self) -> Iterator[GameBrief]:
        """Yields up to three team figures in which the winner was better, the clearest first."""
        clarity = {(measure, ""): self.edge(measure) / edge for measure, edge in _EDGES.items()}
        if self.edge("FG3_PCT") <= 0:  # More 3-pointers at a worse rate explain nothing.
            clarity["FG3M", ""] = 0
        clarity["PTS", "bench"] = self.edge("PTS", "bench") / _BENCH_EDGE
        clearest = sorted(clarity, key=lambda figure: -clarity[figure])
        for (measure, scope), least in zip(clearest, _LEAST_CLARITY, strict=False):
            tried = self.both(_ATTEMPTS[measure]) if measure in _ATTEMPTS else []
            if clarity[measure, scope] >= least and (tried or measure not in _ATTEMPTS):
                yield self.tell("figure", self.both(measure, scope) + tried, *self.game.teams)
