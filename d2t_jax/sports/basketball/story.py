"""Plans the recap of a basketball game, and chooses its lead and its team figures."""

from collections.abc import Iterator, Sequence

from d2t_jax.data.games.game import Entity, Player
from d2t_jax.data.games.gold import ParagraphPlan
from d2t_jax.facts.fact import Fact
from d2t_jax.sports.basketball import finish, lines, swings
from d2t_jax.sports.basketball.game import as_basketball
from d2t_jax.sports.basketball.narration import Narration
from d2t_jax.writing.games.brief import GameBrief, light
from d2t_jax.writing.games.story import Chosen, Story

# From these figures a second player of the winner's is in the lead.
_RARE = {"PTS": 30, "REB": 20, "AST": 16, "FG3M": 8, "STL": 7, "BLK": 7}
# From these a loser's game comes before the game's course, or in the lead.
_BIG_GAME = 35
_RARE_FOR_A_LOSER = {**_RARE, "PTS": _BIG_GAME}
# By how much the winner must lead in a team figure for that to explain the result.
_EDGES = {"FG_PCT": 6, "FG3M": 4, "REB": 9, "TO": -6, "FTM": 9, "AST": 13}
_BENCH_EDGE, _HOT_SHOOTING, _MANY_SCORERS = 20, 52, 7
# From these, the winner's 3-pointers, shooting and bench points come straight after the lead.
_RARE_FOR_A_TEAM = {("FG3M", ""): 20, ("FG_PCT", ""): 62, ("PTS", "bench"): 70}
_BIG_BENCH = 60  # From these points, the bench is among the team figures even in a rout.
# The share of its edge that the clearest team figure must reach, then the second and the third.
_LEAST_CLARITY = (0.7, 1, 1.6)
# A win is an upset if the loser's share of wins is this much higher, after so many games.
_UPSET, _LEAST_GAMES = 0.3, 20
_WORTH = {
    **dict.fromkeys(("shot", "tying_shot", "comeback", "forced_overtime"), 8),
    **dict.fromkeys(("period", "rally", "fell_short", "big_period", "last_minute"), 5.5),
    **dict.fromkeys(("break", "run"), 4.5),
    **dict.fromkeys(("figure", "more"), 3),
}


class BasketballStory(Story):
    def outline(self) -> Iterator[ParagraphPlan]:
        """Yields the lead, the game's course, each side's main players and the team figures."""
        teams, has_course = list(self.game.teams), bool(self.both("PTS", "HALF1"))
        winners = lines.main_players(self, self.winner, 5)
        losers = lines.main_players(self, self.loser, 3 if has_course else 4)
        stars = self._stars()
        early = [x for x in losers if self._has_triple(x) or lines.reaches(x, _RARE_FOR_A_LOSER)]
        # A lead has room for a loser's points beside one winner, but not for a loser's other feats.
        beaten = [x for x in early[:1] if len(stars) == 1 and self._has_only_points(x)]
        if self.clinch() or swings.of_the_lead(self):
            beaten = []
        paragraphs: list[Sequence[Entity]] = [[*stars, *beaten, *teams]]
        if early and not beaten:
            paragraphs.append([self.loser, *early])
            losers = [x for x in losers if x not in early]
        if has_course:
            paragraphs.append(teams)
        paragraphs += [[self.winner, *stars, *winners], [self.loser, *losers], teams]
        for entities in paragraphs:
            if entities != [self.loser]:
                yield tuple(dict.fromkeys(entity.label for entity in entities))

    def may_join(self, first: ParagraphPlan, second: ParagraphPlan) -> bool:
        return False

    def worth(self, brief: GameBrief, place: int) -> float:
        if brief.topic == "period" and brief.entities[0] is self.loser:
            return _WORTH["break"]  # Alone, it would leave the winner's answer untold.
        if brief.topic == "period" and brief.facts[0].scope in ("Q4", "HALF2", "OT"):
            return _WORTH["comeback"]
        return _WORTH.get(brief.topic) or super().worth(brief, place)

    def _has_triple(self, player: Player) -> bool:
        return bool(self.facts.value("triple_double", player))

    def _has_only_points(self, player: Player) -> bool:
        others = {column: least for column, least in _RARE.items() if column != "PTS"}
        return not (self._has_triple(player) or lines.reaches(player, others))

    def _stars(self) -> list[Player]:
        """Returns the winner's players for the lead: its top scorer, and at most two others.

        A late hero comes first, and so does a triple-double with nearly as many points.
        """
        played = self.facts.lineup(self.winner)
        if not played:
            return []
        most = played[0].stats["PTS"]
        top, *level = sorted(
            (x for x in played if x.stats["PTS"] == most), key=lines.merit, reverse=True
        )
        others = [x for x in played if x is not top]
        if hero := self._hero():
            return [top] if hero is top else [hero, top]
        if player := next(filter(self._has_triple, others), None):
            is_first = not self._has_triple(top) and 3 * player.stats["PTS"] >= 2 * most
            return [player, top] if is_first else [top, player]
        rare = [x for x in others if lines.reaches(x, _RARE)]
        if level and not rare:
            are_plain = not any(lines.reaches(x, lines.IN_THE_LEAD) for x in (top, *level))
            return [top, *level[: 2 if are_plain else 1]]
        peers = [x for x in others[:1] if lines.merit(x) >= lines.merit(top)]
        return [top, *(rare or peers)[:1]]

    def _hero(self) -> Player | None:
        """Returns who put the winner ahead for good, if that was in the last minute."""
        game = as_basketball(self.game)
        basket = finish.go_ahead(game)
        if not (basket and finish.is_in_the_last_minute(game, basket)):
            return None
        heroes = (x for x in game.players if self.facts.get("go_ahead_shot", x))
        return next(heroes, None)

    def _overtime(self) -> Fact | None:
        measure = "overtimes" if (self.facts.value("overtimes") or 0) > 1 else "overtime"
        return self.facts.get(measure) if self.facts.value(measure) else None

    def headline(self) -> GameBrief:
        facts = [*map(light, self._headline_deed()), *self.score(), light(self._overtime())]
        facts += map(light, swings.of_the_headline(self))
        return self.tell("headline", facts, *self.game.teams)

    def _headline_deed(self) -> list[Fact]:
        """Returns the deciding shot, a triple-double, or the points of one star or of two alike."""
        if not (stars := self._stars()):
            return []
        if stars[0] is self._hero():
            return self.own(stars[0], "go_ahead_shot")
        if self._has_triple(stars[0]):
            return self.own(stars[0], "triple_double")
        level = [x for x in stars if x.stats["PTS"] == stars[0].stats["PTS"]]
        return [fact for x in level for fact in self.own(x, "PTS")] if len(level) < 3 else []

    def lead(self, labels: ParagraphPlan) -> GameBrief:
        players, facts = [x for x in self.named(labels)[1] if x.played], Chosen()
        winners = [x for x in players if self.game.won(x)]
        are_alike = len({x.stats["PTS"] for x in winners}) == 1
        for player in winners[: 3 if are_alike else 2]:
            if player == self._hero():
                if len(winners) == 1:  # Beside the top scorer, a hero has only his shot told.
                    facts += lines.deed(self, player, {})
                facts += map(light, self.own(player, "go_ahead_shot", "clock"))
                continue
            if are_alike and len(winners) > 1 and all(map(self._has_only_points, winners)):
                facts += self.own(player, "PTS")  # They share a clause, and the rest comes later.
                continue
            least = dict(lines.IN_THE_LEAD)
            if (
                player.stats["PTS"] >= _BIG_GAME
            ):  # The points come first, unless the threes are rare.
                least["FG3M"] = _RARE["FG3M"]
            facts += lines.deed(self, player, least)
            if len(winners) == 1 or not are_alike:
                facts += map(light, self.own(player, "bench"))
        for beaten in [x for x in players if not self.game.won(x)][:1]:
            facts += map(light, self.at_least(beaten, {"PTS": _BIG_GAME}))
        facts += [*self.score(), *map(light, swings.of_the_lead(self)), self._overtime()]
        return self.tell("lead", [*facts, *self.occasion()], *self.game.teams)

    def body(self, labels: ParagraphPlan, *, is_lead: bool) -> Iterator[GameBrief]:
        teams, players = self.named(labels)
        if is_lead:
            yield from lines.lines(self, self.unmentioned(players), [])
            yield from self._rare_figures()
            if self._is_an_upset():
                yield from self.records(self.game.teams)
        elif players:
            yield from lines.lines(self, players, teams)
        elif len(teams) == 2 and (course := Narration(self).briefs()):
            yield from course
        else:
            if self.winner in teams:
                yield from self._figures()
            if self.loser in teams:
                yield self._wasted_shooting()
            yield from self.records(teams)

    def _is_an_upset(self) -> bool:
        """Returns whether the records are news, because the winner's is by far the worse."""
        shares = []
        for team in self.game.teams:
            wins, losses = (team.stats.get(column, 0) for column in ("WINS", "LOSSES"))
            if wins + losses < _LEAST_GAMES:
                return False
            shares.append(wins / (wins + losses))
        return shares[1] - shares[0] >= _UPSET

    def _rare_figures(self) -> Iterator[GameBrief]:
        for (measure, scope), least in _RARE_FOR_A_TEAM.items():
            both = self.both(measure, scope)
            if self.edge(measure, scope) > 0 and both[0].number >= least:
                yield self.tell("figure", both, *self.game.teams)

    def _figures(self) -> Iterator[GameBrief]:
        """Yields the team figures in which the winner was clearly better, the clearest first."""
        clarity = {(measure, ""): self.edge(measure) / edge for measure, edge in _EDGES.items()}
        if self.edge("FG3_PCT") <= 0:  # More 3-pointers at a worse rate explain nothing.
            clarity["FG3M", ""] = 0
        clarity["PTS", "bench"] = self.edge("PTS", "bench") / _BENCH_EDGE
        bench = self.facts.value("PTS", self.winner, scope="bench") or 0
        if bench >= _BIG_BENCH:
            clarity["PTS", "bench"] *= 2
        elif self.edge("PTS") >= _BENCH_EDGE:  # In a rout, the reserves score once it is settled.
            clarity["PTS", "bench"] /= 2
        clearest = sorted(clarity, key=lambda figure: -clarity[figure])
        ranked = zip(clearest, _LEAST_CLARITY, strict=False)
        clear = [figure for figure, least in ranked if clarity[figure] >= least]
        for measure, scope in clear:
            teams = (self.loser, self.winner) if measure == "TO" else self.game.teams
            yield self.tell("figure", self.both(measure, scope), *teams)
        if len(clear) < 2:
            scorers = self.at_least(self.winner, {"scorers": _MANY_SCORERS})
            yield self.tell("figure", scorers, self.winner)

    def _wasted_shooting(self) -> GameBrief:
        """Returns the loser's shooting, if it was hot and better than the winner's."""
        hot = (
            self.at_least(self.loser, {"FG_PCT": _HOT_SHOOTING}) if self.edge("FG_PCT") < 0 else []
        )
        return self.tell("wasted", hot, self.loser)
