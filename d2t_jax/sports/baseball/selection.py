"""Chooses the facts of a baseball report: lines, decisions and the innings that a plan names."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from d2t_jax.data.games.game import Entity, Player, Team
from d2t_jax.data.games.gold import ParagraphPlan, Plan
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import NAME, GameFacts
from d2t_jax.facts.merit import notable
from d2t_jax.sports.baseball import course
from d2t_jax.sports.baseball.facts import DECISIONS
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer, Half
from d2t_jax.sports.baseball.narration import Narration
from d2t_jax.writing.games.brief import GameBrief, light
from d2t_jax.writing.games.selection import FactSelection

_REGULATION = 9


class BaseballSelection(FactSelection):
    game: Ballgame

    def __init__(self, facts: GameFacts, plan: Plan) -> None:
        super().__init__(facts, plan)
        self._planned = {label for labels in plan for label in labels}
        self._to_come = Counter(label for labels in plan for label in self._subjects(labels))
        self._narrated: set[str] = set()
        self._narration = Narration(facts, self.told)

    def paragraph(self, labels: ParagraphPlan) -> Iterator[GameBrief]:
        """Yields a paragraph's briefs. Whatever the first paragraph names, it gives the result."""
        game, opens = self.game, bool(self.result())
        for label in self._subjects(labels):
            self._to_come[label] -= 1
            subject = game.entities.get(label) or game.events[label]
            team = game.home if subject.home else game.visitors
            if result := self.result():
                yield self.brief(self._opening(subject, result))
                if self._to_come[label]:
                    continue
                if isinstance(subject, Half):
                    is_dated = any(x.measure == "period" and x.scope == label for x in self.told)
                    yield from self._half(subject, dated=is_dated)
                elif isinstance(subject, Ballplayer) and course.started(game, subject):
                    yield from self._player(subject, [])
            elif isinstance(subject, Half):
                yield from self._half(subject)
            elif isinstance(subject, Team) and not opens:  # There the result has named it.
                yield from self._team(subject)
            elif isinstance(subject, Ballplayer):
                yield from self._player(subject, [team] if team.label in labels else [])

    def _subjects(self, labels: ParagraphPlan) -> list[str]:
        """Returns a paragraph's labels. Beside a player or an event, a team is only to be named."""
        teams = (self.game.home.label, self.game.visitors.label)
        return [label for label in labels if label not in teams] or list(labels)

    def _beside(self, facts: Sequence[Fact | None], teams: Sequence[Team]) -> GameBrief:
        """Returns a brief that names some teams too, unless its writer is asked for less."""
        return self.brief(facts, [light(self.facts.get(NAME, team)) for team in teams])

    def _own(self, owner: Entity, *measures: str) -> list[Fact]:
        return self.untold(self.facts.get(measure, owner) for measure in measures)

    def _opening(self, subject: object, result: Sequence[Fact]) -> list[Fact | None]:
        """Returns the result, after a winner's best deed if the plan starts with one."""
        game, deed = self.game, []
        subject = self._star() if isinstance(subject, Team) else subject
        if isinstance(subject, Half) and game.won(game.home if subject.home else game.visitors):
            plays, decisive = self._narration.scoring(subject), course.decisive(game)
            best = max(plays, key=lambda m: (m == decisive, m.play.runs), default=None)
            if best and best.actor == best.play.batter:
                deed = self._narration.play(best, "period")
        elif isinstance(subject, Ballplayer) and game.won(subject):
            deed = self._batting(subject, notable_only=True)
            if subject.pitched and not (deed and subject.stats["p_ip1"] < 5):
                deed = self._own(
                    subject, "scoreless" if subject.stats.get("p_r") == 0 else "p_r", "innings"
                )
        length = self.facts.get("length")
        return [*deed, *result, length if length and length.number != _REGULATION else None]

    def _star(self) -> Ballplayer | None:
        """Returns the winner's starter if he was dominant, or else its best planned batter."""
        side = [x for x in self.game.players if self.game.won(x) and x.label in self._planned]
        ace = (x for x in side if x.stats.get("p_ip1", 0) >= 6 and x.stats.get("p_r", 2) < 2)
        batters = sorted(side, key=lambda x: [-x.stats.get(c, 0) for c in ("rbi", "hr", "h")])
        return next(ace, None) or next(iter(batters), None)

    def _player(self, player: Ballplayer, teams: Sequence[Team]) -> Iterator[GameBrief]:
        """Yields his line. A starter who is not in the plan again also gets the rest of it."""
        choose: Any = self._pitching if player.pitched else self._batting
        yield self._beside(choose(player), teams)
        if course.started(self.game, player) and not self._to_come[player.label]:
            yield self.brief(choose(player))
        if player.pitched and (player.stats.get("hr") or player.stats.get("h", 0) > 1):
            yield self.brief(self._batting(player, notable_only=True))

    def _record(self, pitcher: Player) -> list[Fact | None]:
        record = self._own(pitcher, "p_w", "p_l")
        has_decision = "p_win" in pitcher.stats or "p_loss" in pitcher.stats
        return [*map(light, record)] if has_decision and len(record) == 2 else []

    def _decision(self, pitcher: Player) -> list[Fact | None]:
        own = [fact for fact in self._own(pitcher, *DECISIONS) if fact.value]
        count = self._own(pitcher, "p_sv") if own and pitcher.stats.get("p_save") else []
        return [*self._record(pitcher), *own, *(light(x) for x in count if x.value)] if own else []

    def _inning(self, pitcher: Player, half: Half) -> list[Fact]:
        """Returns that a pitcher threw a whole scoreless half, unless his work is already told."""
        if any(
            x.subjects == (pitcher.label,)
            and (x.scope or x.measure == "innings")
            and x.scope not in self.facts.events
            for x in self.told
        ):
            return []
        measure = "perfect" if course.is_perfect(half) else "worked"
        return self.untold([self.facts.get(measure, pitcher, scope=str(half.inning))])

    def _pitching(self, player: Ballplayer) -> Sequence[Fact | None]:
        stats = player.stats
        length = self._own(player, "innings") if stats["p_ip1"] or stats.get("p_ip2") else []
        runs = self._own(player, "p_r") if stats.get("p_r") else self._own(player, "scoreless")
        runs = runs if stats.get("p_r") or length else []
        strikeouts = self._own(player, "p_so") if stats.get("p_so") else []
        control = strikeouts + self._own(player, "p_bb")
        line: list[Fact | None]
        if course.started(self.game, player):
            allowed = [*runs, *self._own(player, "p_h"), *length]
            line = [*self._record(player), *allowed] if allowed else []
            line += [] if length else control
        else:
            whole = [half for half in self.game.halves if course.worked(half) == player.label]
            is_one = len(whole) == 1 == stats["p_ip1"] and not stats.get("p_ip2")
            is_clean = is_one and not (whole[0].runs or stats.get("p_r"))
            line = [*(self._inning(player, whole[0]) if is_clean else runs + length)]
            line += self._decision(player)
            control = control if stats.get("p_so") else []
        pitches = self._own(player, "p_np") if stats["p_ip1"] > 3 else []
        return line or control or pitches

    def _batting(self, player: Ballplayer, *, notable_only: bool = False) -> list[Fact]:
        stats, narration = player.stats, self._narration
        facts = self.untold(notable(self.facts, player))[:2]
        scoring = (moment for half in self.game.halves for moment in narration.scoring(half))
        plays = [m for m in scoring if m.play.batter == m.actor == player.label]
        homers = [m for m in plays if m.event == "homer" and stats.get("hr") == 1]
        if homers and homers[0].half.label not in self._planned:
            facts = [x for x in facts if x.measure != "rbi" or x.number > homers[0].play.rbi]
            return [*narration.play(homers[0], "period"), *facts[:1]]
        plays = [m for m in plays if notable_only or m.half.label not in self._planned]
        if facts or plays or notable_only:
            return facts or [fact for m in plays[-1:] for fact in narration.play(m, "period")]
        if (
            any(x.subjects == (player.label,) and not x.scope for x in self.told)
            or not player.played
        ):
            return []
        line = self._own(player, "h", "ab") if stats.get("ab") else []
        return line + self._own(player, *(x for x in ("rbi", "r", "bb", "sb") if stats.get(x)))[:1]

    def _team(self, team: Team) -> Iterator[GameBrief]:
        """Yields what the plan passes over: an inning, a decision, a batter or the totals."""
        game = self.game
        halves = [x for x in game.halves if x.home == team.home and self._narration.scoring(x)]
        if passed_over := [half for half in halves if half.label not in self._planned]:
            for half in passed_over[: 1 if self._to_come[team.label] else 2]:
                self._planned.add(half.label)
                yield from self._half(half)
            return
        others: list[Any] = [x for x in game.roster(team) if x.label not in self._planned]
        for player in sorted(others, key=lambda x: (not x.pitched, -x.stats.get("h", 0))):
            is_decided = not player.stats.keys().isdisjoint(DECISIONS)
            if is_decided or course.started(game, player) or player.stats.get("h", 0) > 1:
                self._planned.add(player.label)
                yield from self._player(player, [team])
                return
        errors = ["e"] if team.stats.get("team_errors", 0) > 1 else []
        yield self.brief(self.facts.cell(team, measure) for measure in ("h", *errors))

    def _half(self, half: Half, *, dated: bool = False) -> Iterator[GameBrief]:
        """Yields a half-inning, once. `dated` says that the paragraph has already named it."""
        game, pitcher = self.game, self.game.entities.get(course.worked(half) or "")
        if half.label in self._narrated:
            return
        self._narrated.add(half.label)
        if isinstance(pitcher, Ballplayer) and pitcher.pitched:
            is_quiet = not (half.runs or course.started(game, pitcher) or "p_loss" in pitcher.stats)
            if is_quiet and (work := self._inning(pitcher, half)):
                yield self.brief([*work, *self._decision(pitcher)])
                dated = True
        for facts, names_team in self._narration.half(half, dated=dated):
            team = game.home if half.home else game.visitors
            yield self._beside(facts, [team] if names_team else [])
