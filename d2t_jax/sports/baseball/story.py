"""Plans the recap of a baseball game, and chooses the facts of its lead and its players' lines."""

from collections.abc import Iterator, Sequence
from typing import Any

from d2t_jax.data.games.game import Team
from d2t_jax.data.games.gold import ParagraphPlan
from d2t_jax.facts.fact import Fact
from d2t_jax.sports.baseball import course, innings
from d2t_jax.sports.baseball.facts import DECISIONS
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer, Half
from d2t_jax.sports.baseball.news import FEATS, GEMS, batting, is_dominant, merit, news_of
from d2t_jax.writing.games.brief import GameBrief, light
from d2t_jax.writing.games.story import Chosen, Story

_MOST_HALVES, _FEWEST_HALVES = 12, 4
_REGULATION = 9
_LINES_THAT_NAME_A_TEAM = {"innings", "h", "rbi", "hr"}


def _stands_out(batter: Ballplayer, hits: int, rbis: int) -> bool:
    return batter.stats.get("h", 0) >= hits or batter.stats.get("rbi", 0) >= rbis


class BaseballStory(Story):
    game: Ballgame

    def outline(self) -> Iterator[ParagraphPlan]:
        """Yields the lead, the innings that mattered in order, and each side's main players."""
        stars, play = news_of(self, self.game)
        halves = [play.half.label] if play else []
        yield (*(x.label for x in stars), *halves, *(x.label for x in self.game.teams))
        for half in self._halves():
            yield (half.label,)
        for team in self.game.teams:
            labels = (player.label for player in self._main_players(team, stars))
            yield tuple(dict.fromkeys((team.label, *labels)))

    def _halves(self) -> list[Half]:
        """Returns the halves that scored. A close game with few gets a bases-loaded escape too."""
        game = self.game
        turning = [moment.half for moment in course.scoring(game) if moment.turns]
        scoring = (half for half in game.halves if half.runs)
        kept = sorted(scoring, key=lambda half: (half in turning, half.runs))[-_MOST_HALVES:]
        if len(kept) < _FEWEST_HALVES and self.edge("r") <= 3:
            kept += [half for half in game.halves if innings.escape(game, half)][-1:]
        return [half for half in game.halves if half in kept]

    def _main_players(self, team: Team, stars: Sequence[Ballplayer]) -> list[Ballplayer]:
        """Returns a side's starter and pitchers of record, and then its best batters."""
        roster: list[Any] = self.game.roster(team)
        pitchers = [x for x in roster if self._has_a_line(x) or self.own(x, *DECISIONS)]
        pitchers.sort(key=lambda x: (not course.started(self.game, x), "p_save" in x.stats))
        batters = sorted(roster, key=merit, reverse=True)
        best = [x for x in batters if x in stars and x.stats.get("h", 0) > 1]
        # Each further batter must have done more than the one before.
        others = [x for x in batters if _stands_out(x, hits=2, rbis=3) and x not in stars]
        best += others[:1]
        best += [x for x in others[1:2] if _stands_out(x, hits=3, rbis=2)]
        best += [x for x in others[2:] if _stands_out(x, hits=4, rbis=4)]
        return pitchers + best

    def _has_a_line(self, player: Ballplayer) -> bool:
        return player.pitched and (course.started(self.game, player) or player.stats["p_ip1"] > 3)

    def _outing(self, pitcher: Ballplayer) -> list[Fact]:
        """Returns the runs that a pitcher allowed, and his innings if he finished one."""
        runs = self.own(pitcher, "p_r")
        length = self.own(pitcher, "innings") if pitcher.stats["p_ip1"] else []
        if length and not runs:
            runs = self.own(pitcher, "scoreless")
        return runs + length

    def _deed(self, player: Ballplayer) -> list[Fact]:
        """Returns what a lead tells of a player: a feat, or else his pitching or his batting."""
        if feats := self.own(player, *FEATS):
            deed = feats[:1]
            if feats[0].measure == "shutout":
                deed += self.own(player, "p_h")
            if feats[0].measure in (*GEMS, "shutout"):
                deed += self.at_least(player, {"p_so": 8})
            return deed
        if player.pitched and (is_dominant(player) or not batting(self, player)):
            return self._outing(player) + self.at_least(player, {"p_so": 10})
        return batting(self, player)

    def headline(self) -> GameBrief:
        deed = map(light, self._headline_deed())
        return self.tell("headline", [*deed, *self.score()], *self.game.teams)

    def _headline_deed(self) -> Sequence[Fact | None]:
        """Returns the star's feat, or else the lead's hit, or else the star's best figure."""
        stars, play = news_of(self, self.game)
        if stars and (feats := self.own(stars[0], *FEATS)):
            return feats[:1]
        if play and play.event in course.HITS:
            return innings.facts_of_play(self, play, "ends_game")
        if not stars:
            return []
        star = stars[0]
        if best := self.at_least(star, {"p_so": 10} if star.pitched else {"hr": 2}):
            return best
        outing = [x for x in self._outing(star) if x.measure != "p_r"] if star.pitched else []
        return outing or self.at_least(star, {"rbi": 2, "h": 3})[:1]

    def lead(self, labels: ParagraphPlan) -> GameBrief:
        players = [x for x in self.named(labels)[1] if self.game.won(x)]
        play, facts, last_named = news_of(self, self.game).play, Chosen(), _REGULATION
        if play and play.half.label in labels:
            facts = innings.facts_of_play(self, play, "period", "ends_game")
            players = [x for x in players if x.label != play.actor or self.own(x, *FEATS)]
            last_named = max(_REGULATION, play.half.inning)
        deeds = [deed for player in players if (deed := self._deed(player))]
        for deed in deeds[:1] if facts else deeds[:2]:
            facts += deed
        facts += [*self.score(), *map(light, self.own(self.winner, "comeback"))]
        # A play in the last extra inning has already said how long the game was.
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
            yield from self._players(self.unmentioned(players), [])
            return
        yield from self._players(players, teams)
        if players:
            for team in teams:
                for figure in self.at_least(team, {"hr": 4, "e": 3}):
                    yield self.tell("team", [figure], team)
        if teams and (len(teams) == len(labels) or not self.to_come):
            if self.edge("h") >= 3 and self.both("h")[1].value:
                yield self.tell("hits", self.both("h"), *self.game.teams)
            yield from self.records(self.game.teams)

    def _is_told_elsewhere(self, half: str) -> bool:
        """Returns whether the lead has told of a half-inning, or a later paragraph will."""
        is_planned = any(half in labels for labels in self.to_come)
        return is_planned or any(key.scope == half for key in self.told)

    def _players(self, players: Sequence[Ballplayer], teams: Sequence[Team]) -> Iterator[GameBrief]:
        """Yields each player's lines. A side's first names its team, unless a decision shows it."""
        unnamed = list(teams)
        for player in players:
            for facts in filter(None, self._lines(player)):
                measures, team = {x.measure for x in facts if x}, self.game.team(player)
                can_name = measures.isdisjoint(DECISIONS) and measures & _LINES_THAT_NAME_A_TEAM
                if can_name and team in unnamed:
                    unnamed.remove(team)
                    yield self.tell("line", facts, team)
                else:
                    yield self.tell("line", facts)

    def _lines(self, player: Ballplayer) -> Iterator[Chosen]:
        """Yields a pitcher's line or only his decision, and a batter's line."""
        stats, decision = player.stats, self.own(player, *DECISIONS)
        record = self.together(player, "p_w", "p_l") if decision and "p_save" not in stats else []
        facts = Chosen([*map(light, record), *decision])
        if any(self.facts.value(gem, player) for gem in (*GEMS, "shutout")):
            yield [*facts, *self.own(player, "p_so", "p_bb", "p_np")]
        elif player.pitched and (self._has_a_line(player) or not decision):
            control = self.at_least(player, {"p_so": 2}) + self.at_least(player, {"p_bb": 2})
            control += [x for x in self.own(player, "p_er") if x.number < stats.get("p_r", 0)]
            yield [*facts, *self._outing(player), *self.own(player, "p_h"), *map(light, control)]
        elif "p_save" in stats:  # A count of saves needs "his".
            has_pronoun = self.game.setting.pronouns in ("he", "she")
            saves = self.own(player, "p_sv") if has_pronoun else []
            yield [*facts, *map(light, saves)]
        elif player.pitched:
            outing = self._outing(player) if stats["p_ip1"] or "p_loss" in stats else []
            yield [*facts, *map(light, outing)]
        if figures := batting(self, player):
            yield [*figures]
        elif stats.get("ab") and not player.pitched:
            yield [*self.together(player, "h", "ab")]
