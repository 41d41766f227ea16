"""Plans the recap of a baseball game, and chooses the facts of its headline and its lead."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from d2t_jax.data.games.game import Team
from d2t_jax.data.games.gold import ParagraphPlan
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import PLAY
from d2t_jax.sports.baseball import causes, course, innings, lines
from d2t_jax.sports.baseball.causes import Cause
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer, Half
from d2t_jax.sports.baseball.news import FEATS, GEMS, LONG_BID, Deed, has_big_day, news_of
from d2t_jax.writing.games.brief import GameBrief, light
from d2t_jax.writing.games.story import Chosen, Story

_REGULATION = 9
_LATE = 7  # From this inning, a trailing side that leaves the bases loaded is news.
_FEW_HITS = 3
# How newsworthy a sentence is, by the first of these measures that it has.
_WORTH = {"no_hit_bid": 7.5, "p_win": 7, "p_loss": 5.5, "p_save": 4.5, "hr": 5, "innings": 4}


def _label(deed: Deed) -> str:
    return deed.moment.half.label if isinstance(deed, Cause) else deed.label


def _with_lone_homers(game: Ballgame, deeds: Sequence[Deed]) -> Iterator[Deed]:
    """Yields some deeds. A batter's day opens with his only homer, unless another play is his."""
    batters = {deed.actor for deed in deeds if isinstance(deed, Cause)}
    plays = [cause for half in game.halves for cause in causes.of_half(game, half)]
    for deed in deeds:
        is_a_batter = isinstance(deed, Ballplayer) and not deed.pitched
        homers = [x for x in plays if x.kind == "homer" and x.actor == _label(deed)]
        if is_a_batter and len(homers) == 1 and homers[0].actor not in batters:
            yield homers[0]
        yield deed


def _adds_to(play: Cause, figure: Fact) -> bool:
    """Returns whether a figure of a batter's day says much more than one play of his does."""
    least = {"h": 3, "rbi": max(3, play.runs + 1)}
    return figure.number >= least.get(figure.measure, 0)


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
        outs = (innings.escape(game, x) for x in game.halves if x.home == self.loser.home)
        late = [
            x for x in outs if x and x.half.inning >= _LATE and 0 <= x.score[1] - x.score[0] < 4
        ]
        kept += [out.half for out in late[-1:]]
        return [half for half in game.halves if half in kept]

    def worth(self, brief: GameBrief, place: int) -> float:
        """Ranks the deciding inning first, then the winning pitcher and the other lead changes."""
        plays = [self.facts.events[x.scope] for x in brief.facts if x.measure == PLAY]
        decisive = course.decisive(self.game)
        if decisive and any(play.label == decisive.half.label for play in plays):
            return 6.8 if brief.topic in ("again", "walk_off") else 8
        if brief.topic == "triple_play":
            return 7.5
        if any(play.detail("go_ahead") or play.detail("level") for play in plays):
            return 6
        if plays:
            return 3.5 if plays[-1].detail("score") else 2
        measures = {fact.measure for fact in brief.facts}
        known = (worth for measure, worth in _WORTH.items() if measure in measures)
        return next(known, min(3, super().worth(brief, place)) if brief.topic != "series" else 10)

    def _day_of(self, player: Ballplayer) -> list[Fact]:
        """Returns what a lead tells of a player: a feat, or else his pitching or his batting."""
        if feats := self.own(player, *FEATS):
            deed = feats[:1]
            if feats[0].measure == "shutout":
                deed += self.own(player, "p_h")
            if feats[0].measure in (*GEMS, "shutout"):
                deed += self.at_least(player, {"p_so": 8})
            return deed
        if bid := self.at_least(player, {"no_hit_bid": LONG_BID}):
            hits = self.untold([self.facts.get("p_h", player)])
            return bid if player.stats["p_h"] else lines.outing(self, player) + hits
        batting = lines.batting(self, player)
        if player.pitched and (player.stats["p_ip1"] >= 5 or not batting):
            return lines.outing(self, player) + self.at_least(player, {"p_so": 10})
        return batting

    def _play(self, cause: Cause, *details: str) -> Chosen:
        """Returns a play of the lead. That a go-ahead hit brought a run goes without saying."""
        facts = innings.facts_of_cause(self, cause, "ends_game", *details)
        if cause.runs == 1 and cause.kind in course.HITS and cause.moment.is_turning_point:
            facts = [x for x in facts if x and x.measure != "play_runs"]
        return facts

    def headline(self) -> GameBrief:
        deed = map(light, self._headline_deed())
        return self.tell("headline", [*deed, *self.score()], *self.game.teams)

    def _headline_deed(self) -> Sequence[Fact | None]:
        """Returns the gist of the lead's first deed."""
        if not self._news or self.game.is_drawn:
            return []
        deed = self._news[0]
        if isinstance(deed, Ballplayer) and not has_big_day(deed):
            deed = next(_with_lone_homers(self.game, self._news))
        if isinstance(deed, Cause):
            return [] if deed.kind in (causes.RUN, "hit by pitch") else self._play(deed)
        day = {fact.measure: fact for fact in self._day_of(deed)}
        for measure in (*FEATS, "no_hit_bid", "p_so", "complete_game", "hr"):
            if measure in day:
                return [day[measure]]
        if "innings" in day:
            return [day["innings"], day.get("scoreless")]
        return self.at_least(deed, {"rbi": 3, "h": 3})[:1] or list(day.values())

    def lead(self, labels: ParagraphPlan) -> GameBrief:
        deeds = [deed for deed in self._news if _label(deed) in labels]
        deeds += [x for x in self.named(labels)[1] if self.game.won(x) and x not in deeds]
        facts, last_named = Chosen(), _REGULATION
        deeds = list(_with_lone_homers(self.game, deeds[:2]))
        deeds = [x for x in deeds if self._is_nameless(x)][:1] or deeds
        for deed in deeds:
            if isinstance(deed, Ballplayer):
                plays = [x for x in deeds if isinstance(x, Cause) and x.actor == deed.label]
                facts += [x for x in self._day_of(deed) if not plays or _adds_to(plays[0], x)]
            elif deed.kind == "homer" and deed.runs == 1 and self._is_an_aside(deed, deeds):
                facts.append(self.facts.events[deed.scope].head)
            elif facts and (deed not in self._news or any(x and x.measure == PLAY for x in facts)):
                facts += self._play(deed)
            elif self._is_nameless(deed):
                facts += self._play(deed)  # It is told after the result, as in "on a balk".
            else:
                facts += [*self._play(deed, "period"), *innings.scorers(self, deed)]
                last_named = max(_REGULATION, deed.moment.half.inning)
        facts += self.score()
        if not self.game.setting.title:
            facts += map(light, self.own(self.winner, "comeback", "held_on")[:1])
        # A play in the last extra inning has already said how long the game was.
        length = self.facts.get("length")
        if length and length.number not in (_REGULATION, last_named):
            is_short = self.facts.value("shortened")
            facts += [length, light(self.facts.get("shortened")) if is_short else None]
        return self.tell("lead", [*facts, *self.occasion()], *self.game.teams)

    def _is_nameless(self, deed: Deed) -> bool:
        """Returns whether a deed is a lapse of the defence on which it is not known who scored."""
        if isinstance(deed, Ballplayer):
            return False
        return deed.kind in causes.LAPSES and not innings.scorers(self, deed)

    def _is_an_aside(self, play: Cause, deeds: Sequence[Deed]) -> bool:
        """Returns whether a play is neither the lead's main deed nor the one that decided."""
        is_main = play is deeds[0] and play in self._news
        return not is_main and play.moment != course.decisive(self.game)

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
