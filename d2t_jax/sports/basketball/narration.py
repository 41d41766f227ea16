"""Chooses the sentences that tell a game's course: its breaks, its big periods and its finish."""

from collections.abc import Iterator

from d2t_jax.data.games.game import Player, Team
from d2t_jax.facts.fact import Fact
from d2t_jax.sports.basketball import course, finish
from d2t_jax.sports.basketball.game import as_basketball
from d2t_jax.writing.games.brief import GameBrief, light
from d2t_jax.writing.games.story import Story

# The scope of the score after each period.
_BREAKS = {"Q1": "Q1", "Q2": "HALF1", "Q3": "THROUGH3", "HALF1": "HALF1"}
# Margins, in points.
_BIG_START, _BIG_PERIOD, _TURNING_PERIOD, _CLOSE, _LARGE_LEAD = 7, 8, 5, 8, 20
_HUGE_PERIOD = 13
_GOOD_RUN, _GREAT_RUN = 7, 9  # By `course.worth`.
# From these points, a player's period is worth a sentence.
_BIG_POINTS = {"Q1": 14, "Q2": 14, "Q3": 14, "Q4": 11, "HALF1": 18, "HALF2": 16, "OT": 7}

_Moment = tuple[int, GameBrief]  # The points that both teams had by then, and what happened.


class Narration:
    """Tells each period by its plays, by who won it, or only by the score after it."""

    def __init__(self, story: Story) -> None:
        self._story, self._facts, self._game = story, story.facts, as_basketball(story.game)
        self._winner, self._loser = story.game.teams
        self._margin = self._edge("")
        self._has_overtime = bool(self._facts.value("overtime"))
        *self._periods, _ = course.periods(self._game)
        # Several overtimes have one scope, so a reader could not tell which is meant.
        self._has_one_overtime = self._has_overtime and (self._facts.value("overtimes") or 1) == 1

    def briefs(self) -> list[GameBrief]:
        """Returns the sentences in the game's order, or none if the periods are unknown or told."""
        if not self._story.both("PTS", "HALF1"):
            return []
        *earlier, last = self._periods
        found: list[GameBrief] = []
        breaks: list[str] = []  # Those that are yet to be told. They may share a sentence.
        for scope in earlier:
            plays = self._plays(scope)
            is_big = not self._runs(scope) and self._is_big(scope)
            if is_big and breaks == ["Q1"] and self._ahead("Q1") is self._ahead(scope):
                breaks = []  # The second quarter says more of the same team.
            if plays or is_big:
                found += [*self._standings(breaks), *plays]
                breaks = []
            after = _BREAKS[scope]
            if is_big:
                found.append(self._period(scope, after if self._edge(after) else ""))
            is_told = is_big and self._edge(after)
            is_minor = scope == "Q1" and (bool(plays) or abs(self._edge(scope)) < _BIG_START)
            if not (is_told or is_minor):
                breaks.append(after)
        found += self._overtime(last, breaks) if self._has_overtime else self._finish(last, breaks)
        return found + self._largest_lead()

    def _edge(self, scope: str) -> int:
        """Returns the winner's points less the loser's, in a period or at a break."""
        own, other = (self._facts.value("PTS", x, scope=scope) or 0 for x in self._game.teams)
        return own - other

    def _ahead(self, scope: str) -> Team:
        return self._winner if self._edge(scope) > 0 else self._loser

    def _leaders(self, scope: str) -> list[Team]:
        """Returns the team that led at a break, or none at a tie."""
        return [self._ahead(scope)] if self._edge(scope) else []

    def _scores(self, *scopes: str) -> list[Fact]:
        return [fact for scope in scopes if scope for fact in self._story.both("PTS", scope)]

    def _is_big(self, scope: str) -> bool:
        """Returns whether a period before the last one opened, turned or tightened the game."""
        if scope == _BREAKS[scope] or not self._scores(scope):  # The lead may have told it.
            return False
        edge, after = self._edge(scope), self._edge(_BREAKS[scope])
        if edge < 0:
            return -edge >= _BIG_PERIOD and after <= max(_CLOSE, -edge)
        is_most_of_the_lead = edge >= _BIG_PERIOD and 2 * edge > after
        is_turning = edge >= _TURNING_PERIOD and 0 < after <= edge
        return is_most_of_the_lead or is_turning or edge >= _HUGE_PERIOD

    def _standings(self, breaks: list[str]) -> Iterator[GameBrief]:
        """Yields the scores at some breaks. Those with the same leader share a sentence."""
        own: list[str] = []
        for scope, following in zip(breaks, [*breaks[1:], ""], strict=False):
            own.append(scope)
            if not following or self._leaders(scope) != self._leaders(following):
                yield self._story.tell("break", self._scores(*own), *self._leaders(scope))
                own = []

    def _period(self, scope: str, after: str = "", topic: str = "period") -> GameBrief:
        """Returns who won a period, with the score at the break `after` it."""
        return self._story.tell(topic, self._scores(scope, after), self._ahead(scope))

    def _finish(self, scope: str, breaks: list[str]) -> list[GameBrief]:
        """Returns the open `breaks`, and what is news of the last period."""
        found, plays = list(self._standings(breaks)), self._plays(scope)
        edge, before = self._edge(scope), self._edge(_BREAKS[self._periods[-2]])
        is_told_by_plays = any(brief.topic != "big_period" for brief in plays)
        if is_told_by_plays or not self._scores(scope):
            return found + plays
        if before < 0 and found and not plays:  # "They led, but the winner outscored them."
            facts = [*found.pop().facts, *self._scores(scope)]
            plays.append(self._story.tell("comeback", facts, self._loser, self._winner))
        elif before <= 0 or edge >= max(_TURNING_PERIOD, before - 2):
            plays.append(self._period(scope))
        elif -edge >= _TURNING_PERIOD and self._margin <= max(_CLOSE, -edge):
            plays.append(self._period(scope, topic="fell_short"))
        return found + plays

    def _overtime(self, last: str, breaks: list[str]) -> list[GameBrief]:
        """Returns the open `breaks`, how the `last` period ended level, and the overtime."""
        if plays := self._plays(last):
            found = [*self._standings(breaks), *plays]
            if plays[-1].topic != "tying_shot":
                found += self._standings(["REGULATION"])
        elif abs(self._edge(last)) >= _TURNING_PERIOD:
            found = [*self._standings(breaks), self._period(last, topic="forced_overtime")]
        else:
            found = list(self._standings([*breaks, "REGULATION"]))
        if self._has_one_overtime:
            found += [*self._plays("OT"), self._period("OT")]
        return found

    def _largest_lead(self) -> list[GameBrief]:
        """Returns the winner's largest lead, if the final score and the breaks hide it."""
        seen = max(self._margin, *(self._edge(scope) for scope in _BREAKS.values()))
        least = {"biggest_lead": max(_LARGE_LEAD, seen + 5)}
        if self._has_overtime or self._margin <= _CLOSE or self._rally(self._periods[-1]):
            return []  # It would come out of order, after the game's finish.
        return [
            self._story.tell("largest", self._story.at_least(self._winner, least), self._winner)
        ]

    def _plays(self, scope: str) -> list[GameBrief]:
        """Returns what the baskets show of a period, in order."""
        if not self._game.baskets:
            return []
        moments = [*self._runs(scope), *self._rally(scope), *self._shots(scope)]
        found = [brief for _, brief in sorted(moments, key=lambda moment: moment[0])]
        return [*self._big_period(scope), *found]

    def _runs(self, scope: str) -> list[_Moment]:
        """Returns the winner's best run and, in a close game, the loser's, if in a period."""
        found = []
        least = {self._winner: _GREAT_RUN if any(self._big_period(scope)) else _GOOD_RUN}
        if self._margin <= _CLOSE:
            least[self._loser] = _GREAT_RUN
        for team in least:
            runs = (self._facts.get("run", team, scope=x) for x in reversed(self._periods))
            best = max(filter(None, runs), key=lambda run: course.worth(run.value), default=None)
            if best and best.scope == scope and course.worth(best.value) >= least[team]:
                after = light(self._facts.get("run_lead", team, scope=scope))
                brief = self._story.tell("run", [best, after], team)
                found.append((course.points_by_then(best), brief))
        return found

    def _rally(self, scope: str) -> list[_Moment]:
        """Returns how close the loser came in the last period, after the winner's largest lead."""
        nearest = course.closest(self._game, self._loser, scope)
        closest = self._facts.get("closest", self._loser, scope=scope)
        largest = self._facts.get("biggest_lead", self._winner)
        if scope != self._periods[-1] or not (closest and largest):
            return []
        gap, time = course.lead(nearest[-1], self._winner), course.points_by_then(closest)
        is_rally = gap <= _TURNING_PERIOD and largest.number >= gap + _BIG_PERIOD
        if not is_rally or course.points_by_then(largest) > time:
            return []
        return [(time, self._story.tell("rally", [light(largest), closest], *self._game.teams))]

    def _shots(self, scope: str) -> Iterator[_Moment]:
        """Yields the last lead change after halftime, a late tying shot, and the final minute."""
        game, is_last = self._game, scope == self._periods[-1]
        is_late = scope not in self._periods[: len(self._periods) // 2]
        basket = finish.go_ahead(game)
        if basket and is_late and course.scope_of(game, basket) == scope:
            own = "" if basket.period == game.baskets[-1].period else scope
            yield from self._shot(
                "shot", basket.scorer, ("go_ahead_shot", "clock", "shot_lead"), own
            )
        if is_last and (basket := finish.tying(game)) and basket.seconds_left is not None:
            yield from self._shot("tying_shot", basket.scorer, ("tying_shot", "tying_clock"), "")
        if is_last and self._margin <= _CLOSE:
            yield from self._last_minute()

    def _shot(
        self, topic: str, scorer: str | None, measures: tuple[str, ...], scope: str
    ) -> Iterator[_Moment]:
        if player := self._game.entities.get(scorer or ""):
            shot, *details = (self._facts.get(x, player, scope=scope) for x in measures)
            is_whole = topic == "shot" or all(details)
            if shot and is_whole and self._story.untold([shot]):
                brief = self._story.tell(topic, [shot, *details], self._game.team(player))
                yield course.points_by_then(shot), brief

    def _last_minute(self) -> Iterator[_Moment]:
        """Yields who kept the winner ahead in the final minute, if it was ahead by then."""
        basket = finish.go_ahead(self._game)
        if not basket or finish.is_in_the_last_minute(self._game, basket):
            return
        winners = self._facts.lineup(self._winner)
        points = [fact for x in winners for fact in self._story.own(x, "closing_points")]
        best = max(points, key=lambda fact: fact.number, default=None)
        if best and best.number >= 2:
            player = self._game.entities[best.subjects[0]]
            free_throws = self._story.at_least(player, {"closing_free_throws": int(best.number)})
            brief = self._story.tell("last_minute", free_throws or [best], self._winner)
            yield course.points_by_then(best), brief

    def _big_period(self, scope: str) -> Iterator[GameBrief]:
        """Yields the most striking period of any player, if it is this one."""
        scopes = [*self._periods, "OT"] if self._has_one_overtime else self._periods
        played = (player for player in self._game.players if player.played)
        found = (self._facts.get("PTS", x, scope=y) for x in played for y in scopes)
        big = [x for x in found if x and x.number >= _BIG_POINTS[x.scope]]
        best = max(big, key=lambda x: x.number / _BIG_POINTS[x.scope], default=None)
        if best and best.scope == scope:
            player = self._game.entities[best.subjects[0]]
            is_new = isinstance(player, Player) and self._story.unmentioned([player])
            teams = [self._game.team(player)] if is_new else []
            yield self._story.tell("big_period", [best], *teams)
