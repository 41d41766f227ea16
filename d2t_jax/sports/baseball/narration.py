"""Chooses the plays by which a paragraph tells of a half-inning, and what it says of each."""

from collections.abc import Collection, Iterator, Sequence

from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import GameFacts, Key, key_of
from d2t_jax.sports.baseball import course
from d2t_jax.sports.baseball.course import Moment
from d2t_jax.sports.baseball.game import Half
from d2t_jax.writing.games.brief import light

_REACHES = (*course.HITS, "walk", "hit by pitch")
_PLAYS_AT_ONCE = 3


class Narration:
    """`told` is what the report has chosen so far. It grows while the methods yield."""

    def __init__(self, facts: GameFacts, told: Collection[Key]) -> None:
        self._facts, self._told = facts, told

    def untold(self, half: Half) -> list[Moment]:
        """Returns the plays that a report has words for, and has not told."""
        people = self._facts.game.entities
        return [
            m
            for m in course.moments(half)
            if m.event
            and key_of(self._facts.events[m.scope].head) not in self._told
            and (m.actor in people or (m.actor is None and m.play.runs))
            and set(m.play.scorers) <= people.keys()
        ]

    def scoring(self, half: Half) -> list[Moment]:
        return [moment for moment in self.untold(half) if moment.play.runs]

    def play(self, moment: Moment, *details: str) -> list[Fact]:
        """Returns a play with the runs that it brought, and those of some details that it has."""
        event, play = self._facts.events[moment.scope], moment.play
        is_implied = play.runs == 1 and moment.event in ("sacrifice fly", "homer")
        is_batters = moment.actor == play.batter
        runs = ["play_runs"] if play.runs and is_batters and not is_implied else []
        return [event.head, *(fact for x in (*runs, *details) for fact in event.detail(x))]

    def _light(self, moment: Moment, *details: str) -> list[Fact | None]:
        event = self._facts.events[moment.scope]
        known = (x for measure in details for x in event.detail(measure))
        return [light(x) for x in known if x.subjects or x.measure not in ("pitcher", "scorer")]

    def half(self, half: Half, *, dated: bool) -> Iterator[tuple[list[Fact | None], bool]]:
        """Yields the facts of each sentence, and whether it should name the team.

        They are the scoring, with how the scorers reached base, or else the threat; and then a
        narrow escape. `dated` says that the paragraph has named the inning.
        """
        game, plays, scoring = self._facts.game, self.untold(half), self.scoring(half)
        scorers = {label for m in scoring for label in m.play.scorers}
        reached = [m for m in plays if m.event in _REACHES and not m.play.runs]
        threatened = any((m.runners or 0) > 1 or m.event in ("double", "triple") for m in reached)
        if half.runs:
            setups = [m for m in reached if m.actor in scorers]
        else:
            setups = reached[-2:] if threatened else []
        runs = self._facts.get(
            "r", game.home if half.home else game.visitors, scope=str(half.inning)
        )
        if len(scoring) > 1 and runs and key_of(runs) not in self._told and not dated:
            yield [runs], False
            dated = True
        for chosen in _parted(sorted(setups + scoring, key=lambda m: m.place)):
            when = [] if dated else self._facts.events[chosen[0].scope].detail("period")
            is_turn = not dated and chosen[-1].effect not in ("EXTENDS", "NO-RUN")
            yield [*self._plays(chosen), *when], is_turn
            dated = True
        last = next((m for m in plays if m.play.outs == 3 and m.event in course.OUTS), None)
        left = (last.runners_before or 0) if last and not last.play.runs else 0
        if last and (setups or scoring) and left >= (2 if scoring else 1):
            ending = self.play(last, "ends_inning", "ends_game")
            yield [*ending, *self._light(last, "loaded", "pitcher")], False

    def _plays(self, chosen: Sequence[Moment]) -> Iterator[Fact | None]:
        """Yields the facts of some plays. The fewer they are, the more is said of each."""
        first, last = chosen[0], chosen[-1]
        for moment in chosen:
            is_batters = moment.actor == moment.play.batter
            is_forced = moment.play.runs == 1 and moment.event in ("walk", "hit by pitch")
            has_loaded = is_forced and moment.runners_before == 3
            details = [] if is_batters else ["scorer"]
            if has_loaded:
                details.append("loaded")
            own = self.play(moment, *details)
            is_scored_by_first = len(chosen) == 2 and moment.play.scorers == (first.actor,)
            tells_scorer = is_scored_by_first and moment is last and moment.event != "homer"
            yield from (
                x for x in own if x.measure != "play_runs" or not (has_loaded or tells_scorer)
            )
            if tells_scorer:
                yield from self._facts.events[moment.scope].detail("scorer")
            yield from self._light(moment, "leadoff")
            if not moment.play.runs and moment in chosen[-2:]:
                yield from self._light(moment, "loads")
        if len(chosen) < _PLAYS_AT_ONCE and last.play.runs and last.actor == last.play.batter:
            if len(chosen) == 1 or last.event == "homer":
                yield from self._light(last, "pitcher")
            if len(chosen) == 1 and last.outs_before == 2:
                yield from self._light(last, "outs")
        ending = self._facts.events[last.scope].detail("ends_game") if last.play.runs else []
        yield from ending or self._light(last, "score")


def _parted(moments: Sequence[Moment]) -> Iterator[list[Moment]]:
    """Yields runs of plays that end in a run where they can."""
    chosen: list[Moment] = []
    for moment, following in zip(moments, [*moments[1:], None], strict=False):
        chosen.append(moment)
        paired = len(chosen) == 1 and following and following.play.runs
        if not following or len(chosen) == _PLAYS_AT_ONCE or (moment.play.runs and not paired):
            yield chosen
            chosen = []
