"""Plans the recap of a basketball game, and chooses the facts of each sentence."""

from collections.abc import Iterator, Sequence
from typing import Any

from d2t_jax.data.games.game import Player, Team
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
_BIG_GAME, _LATE_SECONDS, _BIG_PERIOD, _GOOD_RUN, _BENCH_EDGE = 35, 30, 7, 6, 12


def _is_high(player: Player) -> bool:
    return player.stats.get("PTS", 0) >= 15


def _is_hot(player: Player) -> bool:
    return player.stats.get("FGM", 0) >= max(8, 0.8 * player.stats.get("FGA", 0))


class BasketballStory(Story):
    def outline(self) -> Iterator[ParagraphPlan]:
        """Yields the lead, the game's course, each side's main players and the team figures."""
        has_course, hero = bool(self.both("PTS", "HALF1")), self._hero(late=True)
        winners = self._best(self.winner, 6 - has_course)
        losers = self._best(self.loser, 5 - has_course)
        rare = [x for x in (*winners[1:], *losers) if self.facts.value("triple_double", x)]
        peers = [x for x in winners[1:] if x in rare or self._merit(x) >= self._merit(winners[0])]
        beaten = [x for x in losers[:1] if x.stats["PTS"] >= _BIG_GAME]
        lead, early = (
            [*winners[:1], *(hero or peers[:1]), *beaten],
            [x for x in rare if x in losers],
        )
        middle = [*self.game.teams, *(x for x in self._hero(late=False) if x not in hero)]
        parts: list[Any] = [[self.loser, *early] * bool(early), middle * has_course]
        for team, own in ((self.winner, winners), (self.loser, losers)):
            parts.append([team, *sorted(own, key=lambda x: x not in (*lead, *early))])
        has_figures = len(list(self._figures())) + len(self.own(self.winner, "WINS")) > 1
        parts = [[*lead, *self.game.teams], *parts, self.game.teams * has_figures]
        for part in filter(None, parts):
            yield tuple(dict.fromkeys(x.label for x in part))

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
                facts += self._deed(player, {}) * (not at)
                facts += map(light, self.own(player, "go_ahead_shot", "clock"))
            else:
                facts += [*self._deed(player, _IN_THE_LEAD), *map(light, self.own(player, "bench"))]
        for beaten in [x for x in players if not self.game.won(x)][:1]:
            facts += map(light, self.at_least(beaten, {"PTS": _BIG_GAME}))
        has_rallied = bool(self.own(self.winner, "rallied"))
        rally = self.own(self.winner, "deficit", "rallied")[:1] if has_rallied else []
        facts += [*self.score(), *map(light, rally), self._overtime()]
        has_clock = any(fact and fact.measure == "clock" for fact in facts)
        facts += self.occasion()[has_clock:]  # The writer has one slot for either.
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
        unnamed, waiting, points = list(teams), Chosen(), [x.stats.get("PTS") for x in players]
        for player in players:
            team, facts = self.game.team(player), self._deed(player, _IN_A_LINE)
            facts += map(light, self.own(player, "bench") * _is_high(player))
            if not player.played:
                yield self.tell("line", [self.facts.get("absent", player)])
            elif not self.together(player, "PTS"):
                yield self._more(player)
            elif team in unnamed:
                rank = self.facts.get("PTS", player, operation="rank")
                leads = bool(rank and rank.also == {1}) and not self.own(player, "triple_double")
                unnamed.remove(team)
                yield self.tell("line", [*facts, light(rank) if leads else None], team)
                yield from [self._more(player)] * (_is_hot(player) or (leads and _is_high(player)))
            else:
                is_full = bool(waiting) or len(facts) > 3 or _is_hot(player)
                if is_full and not facts[1:] and points.count(player.stats["PTS"]) > 1:
                    yield self.tell("line", waiting)  # He may share a sentence with his equal.
                    waiting = []
                yield self.tell("line", (waiting + facts) * is_full)
                yield from [self._more(player)] * _is_hot(player)
                waiting = facts * (not is_full)
        yield self.tell("line", waiting)

    def _more(self, player: Player) -> GameBrief:
        """Returns the shooting of one whose points are told, and his other figures."""
        shots, threes = self.together(player, "FGM", "FGA"), self.together(player, "FG3M", "FG3A")
        threes *= bool(shots and threes) and threes[0].number >= 3
        free = self.together(player, "FTM", "FTA") * (player.stats.get("FTM", 0) >= 10)
        others = self.at_least(player, _OF_THE_STAR)[:2]
        return self.tell("more", [*shots, *map(light, threes or free * bool(shots)), *others])

    def _standing(self, *scopes: str) -> Iterator[GameBrief]:
        """Yields the scores at some breaks. Two that went the same way share a sentence."""
        edges = [self.edge("PTS", scope) for scope in scopes]
        for own in [scopes] if min(edges) > 0 or max(edges) < 0 else [[x] for x in scopes]:
            scores = [fact for scope in own for fact in self.both("PTS", scope)]
            yield self.tell("break", scores, *[self.winner] * bool(self.edge("PTS", own[0])))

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
        own = "" if scope == periods[-1 if facts.value("overtime") else -2] else scope
        for hero in self._hero(late=False):
            shot, clock, after = (
                facts.get(x, hero, scope=own) for x in ("go_ahead_shot", "clock", "shot_lead")
            )
            if after and self.untold([shot]):
                found.append((after.value, self.tell("shot", [shot, light(clock), light(after)])))
        yield from (brief for _, brief in sorted(found, key=lambda x: sum(x[0])))

    def _course(self) -> Iterator[GameBrief]:
        """Yields in order the first half, what turned the game, and the finish."""
        facts, periods = self.facts, course.periods(as_basketball(self.game))
        if not self.both("PTS", "HALF1"):
            return
        runs = (facts.get("run", self.winner, scope=scope) for scope in reversed(periods))
        good = (x for x in runs if x and course.worth(x.value) >= _GOOD_RUN)
        run = max(good, key=lambda x: course.worth(x.value), default=None)
        middle, is_overtime = len(periods) // 2, facts.value("overtime")
        early = [x for scope in periods[:middle] for x in self._turning(scope, run)]
        is_early = not early and abs(self.edge("PTS", "Q1")) >= _BIG_PERIOD
        yield from (*early, *self._standing(*["Q1"] * is_early, "HALF1"))
        margin = (self.winner.stats["PTS"] - self.loser.stats["PTS"]) * (not is_overtime)
        best = max(periods[middle:-1], key=lambda scope: self.edge("PTS", scope))
        for scope in periods[middle : None if is_overtime else -1]:
            yield from (turning := list(self._turning(scope, run)))
            is_decisive = scope == "OT" or (scope == "Q4" and self.edge("PTS", scope) >= margin > 0)
            is_big = not turning and (
                is_decisive or (scope == best and self.edge("PTS", best) >= 4)
            )
            after = self.both("PTS", "THROUGH3") if scope == "Q3" else []
            is_joined = is_big and bool(after) and after[0].number > after[1].number
            if is_big:
                scores = self.both("PTS", scope) + after * is_joined
                yield self.tell("period", scores, *self.game.teams)
            if after and not is_joined:
                yield from self._standing("THROUGH3")
            if is_overtime and scope == periods[-2]:
                yield from self._standing("REGULATION")
        least = {"biggest_lead": max(20, int(self.edge("PTS")) + 5)}
        yield self.tell("largest", self.at_least(self.winner, least), self.winner)

    def _figures(self) -> Iterator[GameBrief]:
        """Yields up to three team figures in which the winner was better, the clearest first."""
        edges = {(x, ""): self.edge(x) / least for x, least in _EDGES.items()}
        edges["FG3M", ""] *= self.edge("FG3_PCT") > 0
        edges["PTS", "bench"] = self.edge("PTS", "bench") / _BENCH_EDGE
        clearest = sorted(edges, key=lambda x: -edges[x])
        for (measure, scope), least in zip(clearest, (0.6, 0.6, 1), strict=False):
            tried = {"FG3M": "FG3A", "FTM": "FTA"}.get(measure)
            facts = self.both(measure, scope) + (self.both(tried) if tried else [])
            if edges[measure, scope] >= least and (not tried or len(facts) == 4):
                yield self.tell("figure", facts, *self.game.teams)
