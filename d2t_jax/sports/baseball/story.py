"""Plans the recap of a baseball game, and chooses the facts of its lead and its players' lines."""

from collections.abc import Iterator
from typing import Any

from d2t_jax.data.games.gold import ParagraphPlan
from d2t_jax.facts.fact import Fact
from d2t_jax.sports.baseball import course, innings
from d2t_jax.sports.baseball.course import Moment
from d2t_jax.sports.baseball.facts import DECISIONS
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer
from d2t_jax.writing.games.brief import GameBrief, light
from d2t_jax.writing.games.story import Chosen, Story

_GEMS = ("perfect_game", "no_hitter")
_FEATS = (*_GEMS, "shared_no_hitter", "cycle", "shutout")
_LATE, _MOST_HALVES, _FEWEST_HALVES, _REGULATION = 7, 12, 4, 9
_FAIR_DAY, _GOOD_DAY, _BIG_DAY = 5, 7, 10  # By `_merit`.


def _merit(batter: Ballplayer) -> int:
    return sum(weight * batter.stats.get(x, 0) for x, weight in (("rbi", 2), ("h", 1), ("hr", 1)))


def _stands_out(batter: Ballplayer, hits: int, rbis: int) -> bool:
    return batter.stats.get("h", 0) >= hits or batter.stats.get("rbi", 0) >= rbis


def _is_dominant(pitcher: Ballplayer) -> bool:
    return pitcher.stats.get("p_ip1", 0) >= (6, 6, 7, 99)[min(3, pitcher.stats.get("p_r", 3))]


class BaseballStory(Story):
    game: Ballgame

    def outline(self) -> Iterator[ParagraphPlan]:
        """Yields the lead, the innings that mattered in order, and each side's main players."""
        game, (stars, play) = self.game, self._news()
        lead: list[Any] = [*stars, *([play.half] if play else []), *game.teams]
        yield tuple(x.label for x in lead)
        turning = [x.half for x in course.scoring(game) if x.turns]
        scoring = (half for half in game.halves if half.runs)
        kept = sorted(scoring, key=lambda x: (x in turning, x.runs))[-_MOST_HALVES:]
        escapes = [half for half in reversed(game.halves) if innings.escape(game, half)]
        kept += escapes[: len(kept) < _FEWEST_HALVES and self.edge("r") <= 3]
        yield from ((half.label,) for half in game.halves if half in kept)
        for team in game.teams:
            roster: list[Any] = game.roster(team)
            pitchers = [x for x in roster if self._has_a_line(x) or self.own(x, *DECISIONS)]
            pitchers.sort(key=lambda x: (not course.started(game, x), "p_save" in x.stats))
            batters = sorted(roster, key=_merit, reverse=True)
            others = [x for x in batters if _stands_out(x, 2, 3) and x not in stars]
            best = [x for x in batters if x in stars and x.stats.get("h", 0) > 1]
            best += others[:1] + [x for x in others[1:2] if _stands_out(x, 3, 2)]
            best += [x for x in others[2:] if _stands_out(x, 4, 4)]
            yield tuple(dict.fromkeys(x.label for x in (team, *pitchers, *best)))

    def _has_a_line(self, player: Ballplayer) -> bool:
        return player.pitched and (course.started(self.game, player) or player.stats["p_ip1"] > 3)

    def _news(self) -> tuple[list[Ballplayer], Moment | None]:
        """Returns the winners who belong in the lead, and the play that does, the rarest first."""
        game = self.game
        side = [x for x in game.players if game.won(x) and x.played]
        side.sort(key=lambda x: not course.started(game, x))
        feats = [x for feat in _FEATS for x in side if self.own(x, feat)][:1]
        own = [x for x in course.scoring(game) if x.half.home == self.winner.home]
        own = [x for x in own if innings.is_tellable(game, x)]
        decisive = [x for x in own if x == course.decisive(game)]
        plays = [x for x in decisive if x.ends(game)] + [
            x for x in own if x.play.runs == 4 and x.event == "homer"
        ]
        is_close = self.winner.stats[game.SCORE] - self.loser.stats[game.SCORE] <= 2
        late = [x for x in decisive if x.half.inning >= _LATE - is_close and not feats]
        plays += [x for x in late if x.event in innings.DRIVES or x.half.inning > 8]
        aces = [x for x in side if _is_dominant(x)][:1]
        deciding = [x.actor for x in decisive]
        best = sorted(side, key=lambda x: _merit(x) + 1.5 * (x.label in deciding))[-1:]
        batters = [x for x in best if self._batting(x) and (not aces or _merit(x) >= _FAIR_DAY)]
        starters = [x for x in side if x.stats.get("p_ip1", 0) >= 5][:1]
        merit = _merit(batters[0]) if batters else 0
        if not (feats or plays or aces or merit >= _GOOD_DAY):
            drives = [x for x in decisive if x.half.inning > 3 and x.event in innings.DRIVES]
            plays = drives if batters or starters else decisive
        if not (feats or plays):  # A batter's day may come down to one swing.
            homers = [x for x in own if x.event == "homer" for y in batters if x.actor == y.label]
            is_all = len(homers) == 1 and 1 < homers[0].play.rbi == batters[0].stats.get("rbi")
            is_all = is_all and (homers == decisive or homers[0].play.rbi > 2)
            plays = homers * (is_all or (homers == decisive and is_close and merit < _BIG_DAY))
        if feats or not plays:
            stars = batters + aces if merit >= _BIG_DAY else aces + batters
            return feats or stars or starters, next(iter(plays), None)
        hitter = [x for x in side if x.label == plays[0].play.batter == plays[0].actor]
        return hitter + aces * (not plays[0].ends(game)), plays[0]

    def _batting(self, player: Ballplayer) -> list[Fact]:
        """Returns the one or two figures of a batter's that are news, if he has any."""
        homers = self.at_least(player, {"hr": 2})
        hits = self.at_least(player, {"h": 2}) if not homers else []
        return homers + hits + self.at_least(player, {"rbi": 2})

    def _outing(self, pitcher: Ballplayer) -> list[Fact]:
        length = self.own(pitcher, "innings") if pitcher.stats["p_ip1"] else []
        return (self.own(pitcher, "p_r") or self.own(pitcher, "scoreless") * bool(length)) + length

    def _deed(self, player: Ballplayer) -> list[Fact]:
        if feats := self.own(player, *_FEATS)[:1]:
            hits = self.own(player, "p_h") * (feats[0].measure == "shutout")
            is_pitched = feats[0].measure in (*_GEMS, "shutout")
            return feats + hits + self.at_least(player, {"p_so": 8}) * is_pitched
        if player.pitched and (_is_dominant(player) or not self._batting(player)):
            return self._outing(player) + self.at_least(player, {"p_so": 10})
        return self._batting(player)

    def headline(self) -> GameBrief:
        stars, play = self._news()
        deed = Chosen(y for x in stars[:1] for y in self.own(x, *_FEATS)[:1])
        if not deed and play and play.event in course.HITS:
            deed = innings.facts_of_play(self, play, "ends_game")
        for star in stars[:1] if not deed else ():
            outing = self._outing(star)[not self.own(star, "scoreless") :] if star.pitched else []
            best = self.at_least(star, {"p_so": 10} if star.pitched else {"hr": 2})
            deed = [*(best or outing or self.at_least(star, {"rbi": 2, "h": 3})[:1])]
        return self.tell("headline", [*map(light, deed), *self.score()], *self.game.teams)

    def lead(self, labels: ParagraphPlan) -> GameBrief:
        players = [x for x in self.named(labels)[1] if self.game.won(x)]
        play, facts = self._news()[1], Chosen()
        is_played = bool(play and play.half.label in labels)
        if play and is_played:
            facts = innings.facts_of_play(self, play, "period", "ends_game")
            players = [x for x in players if x.label != play.actor or self.own(x, *_FEATS)]
        for deed in [*filter(None, map(self._deed, players))][: 1 if facts else 2]:
            facts += deed
        facts += [*self.score(), *map(light, self.own(self.winner, "comeback"))]
        # A play in the last extra inning has already said how long the game was.
        told = {_REGULATION, max(_REGULATION, play.half.inning) if is_played and play else 0}
        if (length := self.facts.get("length")) and length.number not in told:
            is_short = self.facts.value("shortened")
            facts += [length, light(self.facts.get("shortened")) if is_short else None]
        return self.tell("lead", [*facts, *self.occasion()], *self.game.teams)

    def body(self, labels: ParagraphPlan, *, is_lead: bool) -> Iterator[GameBrief]:
        (teams, players), later = self.named(labels), {x for own in self.to_come for x in own}
        for label in (x for x in labels if x in self.game.events and not (is_lead and x in later)):
            if not (is_lead and any(key.scope == label for key in self.told)):
                yield from innings.briefs_of_half(self, self.game, self.game.events[label])
        unnamed = [] if is_lead else list(teams)
        for player in self.unmentioned(players) if is_lead else players:
            for facts in filter(None, self._lines(player)):
                # A side's first line names its team, unless a decision shows that.
                measures, team = {x.measure for x in facts if x}, self.game.team(player)
                can_name = measures.isdisjoint(DECISIONS) and measures & {
                    "innings",
                    "h",
                    "rbi",
                    "hr",
                }
                named = [unnamed.pop(unnamed.index(team))] if can_name and team in unnamed else []
                yield self.tell("line", facts, *named)
        for team in teams if players and not is_lead else ():
            yield from (
                self.tell("team", [x], team) for x in self.at_least(team, {"hr": 4, "e": 3})
            )
        if teams and not is_lead and (len(teams) == len(labels) or not self.to_come):
            if self.edge("h") >= 3 and self.both("h")[1].value:
                yield self.tell("hits", self.both("h"), *self.game.teams)
            yield from self.records(self.game.teams)

    def _lines(self, player: Ballplayer) -> Iterator[Chosen]:
        """Yields a pitcher's line or only his decision, and a batter's line."""
        stats, decision = player.stats, self.own(player, *DECISIONS)
        record = self.together(player, "p_w", "p_l") if decision and "p_save" not in stats else []
        facts = Chosen([*map(light, record), *decision])
        if any(self.facts.value(gem, player) for gem in (*_GEMS, "shutout")):
            yield [*facts, *self.own(player, "p_so", "p_bb", "p_np")]
        elif player.pitched and (self._has_a_line(player) or not decision):
            control = self.at_least(player, {"p_so": 2}) + self.at_least(player, {"p_bb": 2})
            control += [x for x in self.own(player, "p_er") if x.number < stats.get("p_r", 0)]
            yield [*facts, *self._outing(player), *self.own(player, "p_h"), *map(light, control)]
        elif "p_save" in stats:  # A count of saves needs "his".
            has_pronoun = self.game.setting.pronouns in ("he", "she")
            yield [*facts, *map(light, self.own(player, "p_sv") * has_pronoun)]
        elif player.pitched:
            outing = self._outing(player) if stats["p_ip1"] or "p_loss" in stats else []
            yield [*facts, *map(light, outing)]
        has_batted = stats.get("ab") and not player.pitched
        yield [*(self._batting(player) or (self.together(player, "h", "ab") if has_batted else []))]
