"""Plans the recap of a baseball game, and ranks its sentences."""

from collections.abc import Iterator
from functools import cached_property

from d2t_jax.data.games.game import Team
from d2t_jax.data.games.gold import ParagraphPlan
from d2t_jax.facts.game_facts import PLAY
from d2t_jax.sports.baseball import course, innings, lines
from d2t_jax.sports.baseball.causes import Cause
from d2t_jax.sports.baseball.game import Ballgame, Half
from d2t_jax.sports.baseball.lead import headline_facts, how_it_was_won, lead_facts
from d2t_jax.sports.baseball.news import Deed, news_of
from d2t_jax.writing.games.brief import GameBrief, light
from d2t_jax.writing.games.story import Story

_REGULATION = 9
_LATE = 7  # From this inning, a trailing side that leaves the bases loaded is news.
_FEW_HITS, _MANY_HITS = 3, 15
# How newsworthy a sentence is, by the first of these measures that it has.
_WORTH = {"cycle": 8, "p_win": 7, "p_loss": 5.5, "p_save": 4.5, "hr": 5}


def _label(deed: Deed) -> str:
    return deed.moment.half.label if isinstance(deed, Cause) else deed.label


class BaseballStory(Story):
    game: Ballgame

    @cached_property
    def _news(self) -> list[Deed]:
        return news_of(self.facts, self.game)

    def outline(self) -> Iterator[ParagraphPlan]:
        """Yields the lead, the innings that mattered in order, and each side's main players."""
        teams = [team.label for team in self.game.teams]
        yield tuple(dict.fromkeys((*map(_label, self._news), *teams)))
        for half in self._halves():
            yield (half.label,)
        for team in self.game.teams:
            labels = (player.label for player in lines.main_players(self.game, team))
            yield tuple(dict.fromkeys((team.label, *labels)))

    def _halves(self) -> list[Half]:
        """Returns the halves with a run or a triple play, and the loser's last great chance."""
        game = self.game
        kept = [half for half in game.halves if half.runs or innings.triple_play(game, half)]
        kept += [half for half in game.halves if innings.end_of_a_bid(game, half)]
        outs = (innings.escape(game, x) for x in game.halves if x.home == self.loser.home)
        close = [out for out in outs if out and 0 <= out.score[1] - out.score[0] <= 3]
        late = [out for out in close if out.half.inning >= _LATE]
        kept += [out.half for out in late[-1:]]
        return [half for half in game.halves if half in kept]

    def may_join(self, first: ParagraphPlan, second: ParagraphPlan) -> bool:
        """Keeps each side's players apart from the other's."""
        return not all(self.named(labels)[0] for labels in (first, second))

    def worth(self, brief: GameBrief, place: int) -> float:
        """Ranks the deciding inning first, then the winning pitcher and the other lead changes."""
        events = self.facts.events
        if halves := {events[x.scope].label for x in brief.facts if x.measure == PLAY}:
            return max(self._worth_of_half(self.game.events[label]) for label in halves)
        measures = {fact.measure for fact in brief.facts}
        if brief.topic in ("series", "records"):
            return super().worth(brief, place)
        return next((worth for measure, worth in _WORTH.items() if measure in measures), 3)

    def _worth_of_half(self, half: Half) -> float:
        """A half-inning's sentences rank alike, since a later one may rely on the first."""
        decisive = course.decisive(self.game)
        if decisive and decisive.half is half:
            return 6.8 if half.label in map(_label, self._news) else 8
        if innings.triple_play(self.game, half) or innings.end_of_a_bid(self.game, half):
            return 7.5
        if any(moment.turns for moment in course.moments(half)):
            return 6
        return 3.5 if half.runs else 2

    def headline(self) -> GameBrief:
        deed = map(light, headline_facts(self, self.game, self._news))
        return self.tell("headline", [*deed, *self.score()], *self.game.teams)

    def lead(self, labels: ParagraphPlan) -> GameBrief:
        deeds = [deed for deed in self._news if _label(deed) in labels]
        deeds += [x for x in self.named(labels)[1] if self.game.won(x) and x not in deeds]
        facts = lead_facts(self, self.game, deeds[:2])
        # A play in the last extra inning has already said how long the game was.
        last_named = max([_REGULATION, *(x.number for x in facts if x and x.measure == "period")])
        facts += self.score()
        facts += map(light, how_it_was_won(self, self.game, facts))
        length = self.facts.get("length")
        if length and length.number not in (_REGULATION, last_named):
            is_short = self.facts.value("shortened")
            facts += [length, light(self.facts.get("shortened")) if is_short else None]
        return self.tell("lead", [*facts, *self.occasion()], *self.game.teams)

    def body(self, labels: ParagraphPlan, *, is_lead: bool) -> Iterator[GameBrief]:
        teams, players = self.named(labels)
        for label in labels:
            if label in self.game.events and not (is_lead and self._is_told_elsewhere(label)):
                yield from innings.briefs_of_half(self, self.game, self.game.events[label])
        if is_lead:
            yield from lines.briefs_of_players(self, self.game, self.unmentioned(players), [])
            return
        yield from lines.briefs_of_players(self, self.game, players, teams)
        for team in teams if players else ():
            yield from self._team(team)
        if teams and len(teams) == len(labels) and self.edge("h") >= 3:
            yield self.tell("hits", self.both("h"), *self.game.teams)
        if teams and (len(teams) == len(labels) or not self.to_come):
            yield from self.records(self.game.teams)

    def _team(self, team: Team) -> Iterator[GameBrief]:
        """Yields a team's figures that are out of the ordinary."""
        if self.game.won(team) and (hits := self.at_least(team, {"h": _MANY_HITS})):
            yield self.tell("many_hits", hits + self.at_least(team, {"hr": 4}), team)
        figures = self.at_least(team, {"hr": 4, "e": 3})[:1]
        rivals = self.game.roster(self.game.opponent(team))
        has_faced_one = any(self.facts.value("complete_game", x) for x in rivals)
        if not (has_faced_one or self.game.won(team)):  # One pitcher's line has told the hits.
            figures += [x for x in self.own(team, "h") if x.number <= _FEW_HITS]
        yield self.tell("team", figures[-1:], team)

    def _is_told_elsewhere(self, half: str) -> bool:
        """Returns whether the lead has told of a half-inning, or a later paragraph will."""
        is_planned = any(half in labels for labels in self.to_come)
        return is_planned or any(key.scope == half for key in self.told)
