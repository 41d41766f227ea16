"""Chooses the facts that each paragraph of a plan tells. No cell is told twice."""

from collections import Counter
from collections.abc import Iterator

from d2t_jax.corpora.ballgame import Ballgame, Ballplayer, Half
from d2t_jax.corpora.game import Entity, Team
from d2t_jax.plans.gold import ParagraphPlan, Plan
from d2t_jax.sports.baseball import brief, course, slots
from d2t_jax.sports.baseball.brief import Brief, Fact
from d2t_jax.sports.baseball.course import Moment
from d2t_jax.sports.baseball.narration import fact, narrate, untold

# From what count a batter's cell is news.
_NOTABLE = {"hr": 2, "h": 2, "rbi": 2, "r": 2}


class Selection:
    """`told` is what the report has said, which its writer keeps up to date."""

    def __init__(self, game: Ballgame, plan: Plan) -> None:
        self._game, self._planned = game, {label for labels in plan for label in labels}
        self._to_come = Counter(label for labels in plan for label in self._subjects(labels))
        self._narrated: set[str] = set()
        self.told: set[Fact] = set()

    def briefs(self, labels: ParagraphPlan) -> Iterator[Brief]:
        """A paragraph's, each chosen once the last is written. Some may have no facts."""
        game, opens = self._game, brief.RESULT not in self.told
        for label in self._subjects(labels):
            self._to_come[label] -= 1
            subject = game.entities.get(label) or game.events[label]
            team = game.home if subject.home else game.visitors
            names = [slots.slot(game, team)] * (team.label in labels)
            if brief.RESULT not in self.told:
                yield Brief(game, self._opening(subject))
                if self._to_come[label]:
                    continue
                if isinstance(subject, Half):
                    dated = any(x.field == "WHEN" and x.owner == label for x in self.told)
                    yield from self._half(subject, dated=dated)
                elif isinstance(subject, Ballplayer) and course.started(game, subject):
                    yield from self._player(subject, [])
            elif isinstance(subject, Half):
                yield from self._half(subject)
            elif isinstance(subject, Team) and not opens:  # There the result has named it.
                yield from self._team(subject)
            elif isinstance(subject, Ballplayer):
                yield from self._player(subject, names)

    def _subjects(self, labels: ParagraphPlan) -> list[str]:
        """Beside a player or an event, a team is there to be named."""
        teams = (self._game.home.label, self._game.visitors.label)
        return [label for label in labels if label not in teams] or list(labels)

    def _untold(self, owner: str, *fields: str) -> list[Fact]:
        stats = self._game.entities[owner].stats
        known = {*stats, *["record"] * ({"p_w", "p_l"} <= stats.keys())}
        return [Fact(x, owner) for x in fields if x in known and Fact(x, owner) not in self.told]

    def _opening(self, subject: object) -> list[Fact]:
        """The result, after a winner's best deed if the plan starts with one."""
        game, deed = self._game, []
        if isinstance(subject, Team):
            subject = self._star()
        if isinstance(subject, Half) and subject.home == game.winner.home:
            if plays := self._scoring(subject):
                best = max(plays, key=lambda m: (m == course.decisive(game), m.play.runs))
                deed = (
                    [fact("PLAY", best), fact("WHEN", best)]
                    if best.actor == best.play.batter
                    else []
                )
        elif isinstance(subject, Ballplayer) and game.won(subject):
            deed = self._batting(subject, notable_only=True)
            if subject.pitched:
                allowed = ["p_r"] * (subject.stats.get("p_r") != 0)
                deed = self._untold(subject.label, *allowed, "p_ip1")
        extra = bool(game.halves) and game.halves[-1].inning > 9 and not deed
        return [*deed, brief.RESULT, *[brief.EXTRA] * extra, *[brief.DAY] * bool(game.date)]

    def _star(self) -> Ballplayer | None:
        """The winner's starter if he was dominant, or else its best batter, of those planned."""
        side = [x for x in self._game.players if self._game.won(x) and x.label in self._planned]
        ace = (x for x in side if x.stats.get("p_ip1", 0) >= 6 and x.stats.get("p_r", 2) < 2)
        batters = sorted(side, key=lambda x: [-x.stats.get(c, 0) for c in ("rbi", "hr", "h")])
        return next(ace, None) or next(iter(batters), None)

    def _player(self, player: Ballplayer, team: list[str]) -> Iterator[Brief]:
        """His line. One who is not in the plan again also gets the rest of what is notable."""
        name = slots.slot(self._game, player)
        choose = self._pitching if player.pitched else self._batting
        yield Brief(self._game, choose(player), [name, *team])
        starter = course.started(self._game, player)
        if starter and not self._to_come[player.label] and (more := choose(player)):
            yield Brief(self._game, more, [name])

    def _decision(self, pitcher: Entity) -> list[Fact]:
        stats = pitcher.stats
        record = ["record"] * ("p_win" in stats or "p_loss" in stats)
        count = ["p_sv"] * bool(stats.get("p_save") and stats.get("p_sv"))
        return self._untold(pitcher.label, *record, "p_win", "p_loss", "p_save", *count)

    def _pitching(self, player: Ballplayer) -> list[Fact]:
        label, stats, decision = player.label, player.stats, self._decision(player)
        length = ["p_ip1"] * bool(stats["p_ip1"] or stats.get("p_ip2"))
        strikeouts = self._untold(label, *["p_so"] * bool(stats.get("p_so")), "p_bb")
        if course.started(self._game, player):
            record = [x for x in decision if x.field == "record"]
            allowed = self._untold(label, *["p_r"] * (stats.get("p_r") != 0), "p_h", *length)
            line = record + allowed if allowed else []
            if Fact("p_ip1", label) in self.told:
                line, strikeouts = line + strikeouts, []
        else:
            whole = [half for half in self._game.halves if course.worked(half) == label]
            one_inning = len(whole) == 1 == stats["p_ip1"] and not stats.get("p_ip2")
            if one_inning and not (whole[0].runs or stats.get("p_r")):
                line = [*{Fact("WORKED", whole[0].label, other=label)} - self.told, *decision]
            else:
                line = self._untold(label, *["p_r"] * bool(stats.get("p_r")), *length)
                line += decision
            line = [] if [x.field for x in line] == ["record"] else line
            strikeouts = strikeouts if stats.get("p_so") else []
        return line or strikeouts or self._untold(label, *["p_np"] * (stats["p_ip1"] > 3))

    def _batting(self, player: Ballplayer, *, notable_only: bool = False) -> list[Fact]:
        label, stats = player.label, player.stats
        notable = [column for column, least in _NOTABLE.items() if stats.get(column, 0) >= least]
        facts = self._untold(label, *notable)[:3]
        plays = [
            m
            for half in self._game.halves
            for m in self._scoring(half)
            if m.play.batter == m.actor == label
        ]
        homers = [m for m in plays if m.event == "homer" and stats.get("hr") == 1]
        if homers and homers[0].half.label not in self._planned:
            facts = [x for x in facts if x.field != "rbi" or stats["rbi"] > homers[0].play.rbi]
            return [fact("PLAY", homers[0]), fact("WHEN", homers[0]), *facts[:1]]
        plays = [m for m in plays if notable_only or m.half.label not in self._planned]
        if facts or plays or notable_only:
            return facts or [fact(field, m) for m in plays[-1:] for field in ("PLAY", "WHEN")]
        if any(x.owner == label for x in self.told):
            return []
        line = self._untold(label, "h", "ab") if stats.get("ab") else []
        others = self._untold(label, *(x for x in ("rbi", "r", "bb", "sb") if stats.get(x)))
        return line + others[:1]

    def _team(self, team: Team) -> Iterator[Brief]:
        """What the plan passes over: a scoring inning, a decision, a good batter, or the totals."""
        game, name = self._game, slots.slot(self._game, team)
        halves = [x for x in game.halves if x.home == team.home and self._scoring(x)]
        others = [x for x in game.roster(team) if x.label not in self._planned]
        if passed_over := [half for half in halves if half.label not in self._planned]:
            for half in passed_over[: 1 if self._to_come[team.label] else 2]:
                self._planned.add(half.label)
                yield from self._half(half)
            return
        for player in sorted(others, key=lambda x: ("p_ip1" not in x.stats, -x.stats.get("h", 0))):
            assert isinstance(player, Ballplayer)
            decided = {"p_win", "p_loss", "p_save"} & player.stats.keys()
            if decided or course.started(game, player) or player.stats.get("h", 0) > 1:
                self._planned.add(player.label)
                yield from self._player(player, [name])
                return
        errors = ["team_errors"] * (team.stats.get("team_errors", 0) > 1)
        yield Brief(game, self._untold(team.label, "team_hits", *errors), [name])

    def _scoring(self, half: Half) -> list[Moment]:
        return [m for m in untold(self._game, half, self.told) if m.play.runs]

    def _half(self, half: Half, *, dated: bool = False) -> Iterator[Brief]:
        """`dated` says that the paragraph has already named the inning."""
        game, pitcher = self._game, self._game.entities.get(course.worked(half) or "")
        if half.label in self._narrated:
            return
        self._narrated.add(half.label)
        if isinstance(pitcher, Ballplayer) and not (half.runs or course.started(game, pitcher)):
            work = Fact("WORKED", half.label, other=pitcher.label)
            fresh = self.told.isdisjoint([work, Fact("p_ip1", pitcher.label)])
            if fresh and "p_loss" not in pitcher.stats:
                yield Brief(game, [work, *self._decision(pitcher)])
                dated = True
        yield from narrate(game, half, self.told, dated=dated)
