"""Chooses the plays by which a paragraph tells of a half-inning, and parts them into briefs."""

from collections.abc import Collection, Iterator, Sequence

from d2t_jax.corpora.ballgame import Ballgame, Ballplayer, Half
from d2t_jax.sports.baseball import course, slots
from d2t_jax.sports.baseball.brief import Brief, Fact
from d2t_jax.sports.baseball.course import Moment

_REACHES = (*course.HITS, "walk", "hit by pitch")
_PLAYS_AT_ONCE = 3


def fact(field: str, moment: Moment, other: str = "") -> Fact:
    return Fact(field, moment.half.label, moment.place, other)


def untold(game: Ballgame, half: Half, told: Collection[Fact]) -> list[Moment]:
    """The plays that a report has words for, and has not told."""
    people = game.entities
    return [
        m
        for m in course.moments(half)
        if m.event
        and fact("PLAY", m) not in told
        and (m.actor in people or (m.actor is None and m.play.runs))
        and set(m.play.scorers) <= people.keys()
    ]


def narrate(game: Ballgame, half: Half, told: Collection[Fact], *, dated: bool) -> Iterator[Brief]:
    """Its scoring, with how the scorers reached base; or else its threat. Then a narrow escape.

    `told` grows as the briefs are written. `dated` says that the paragraph has named the inning.
    """
    plays = untold(game, half, told)
    team = slots.slot(game, game.home if half.home else game.visitors)
    scoring = [m for m in plays if m.play.runs]
    scorers = {label for m in scoring for label in m.play.scorers}
    reached = [m for m in plays if m.event in _REACHES and not m.play.runs]
    threatened = any((m.runners or 0) > 1 or m.event in ("double", "triple") for m in reached)
    setups = [m for m in reached if m.actor in scorers] if half.runs else reached[-2:] * threatened
    if len(scoring) > 1 and Fact("RUNS", half.label) not in told and not dated:
        yield Brief(game, [Fact("RUNS", half.label)], [team])
        dated = True
    for chosen in _parted(sorted(setups + scoring, key=lambda m: m.place)):
        facts = _facts(game, chosen)
        named = not dated and chosen[-1].effect not in ("EXTENDS", "NO-RUN")
        yield Brief(game, [*facts, *[fact("WHEN", chosen[0])] * (not dated)], [team] * named)
        dated = True
    last = next((m for m in plays if m.play.outs == 3 and m.event in course.OUTS), None)
    left = (last.runners_before or 0) if last and not last.play.runs else 0
    if last and (setups or scoring) and left > bool(scoring):
        facts = [fact("PLAY", last), fact("CLOSES", last)]
        facts += [fact("RUNNERS", last)] * (last.runners_before == 3)
        yield Brief(game, facts + _pitcher(game, last))


def _parted(moments: Sequence[Moment]) -> Iterator[list[Moment]]:
    """Runs of plays that end in a run where they can."""
    chosen: list[Moment] = []
    for moment, following in zip(moments, [*moments[1:], None], strict=False):
        chosen.append(moment)
        paired = len(chosen) == 1 and following and following.play.runs
        if not following or len(chosen) == _PLAYS_AT_ONCE or (moment.play.runs and not paired):
            yield chosen
            chosen = []


def _pitcher(game: Ballgame, moment: Moment) -> list[Fact]:
    pitcher = game.entities.get(moment.play.pitcher or "")
    return [fact("OFF", moment, pitcher.label)] if isinstance(pitcher, Ballplayer) else []


def _facts(game: Ballgame, chosen: list[Moment]) -> list[Fact]:
    """The fewer the plays, the more is said of each."""
    facts, first, last = [], chosen[0], chosen[-1]
    for moment in chosen:
        facts.append(fact("PLAY", moment))
        facts += [fact("LEADOFF", moment)] * (not moment.place)
        if moment.actor != moment.play.batter:
            facts += [fact("SCORER", moment, label) for label in moment.play.scorers]
        elif moment.play.runs and moment.event in ("walk", "hit by pitch"):
            facts += [fact("RUNNERS", moment)] * (moment.runners_before is not None)
        elif not moment.play.runs and moment.loads_bases:
            facts += [fact("LOADS", moment)] * (moment is last or moment is chosen[-2])
    if len(chosen) == 2 and last.play.scorers == (first.actor,) and last.event != "homer":
        facts.append(fact("SCORER", last, first.actor or ""))
    if len(chosen) < _PLAYS_AT_ONCE and last.play.runs and last.actor == last.play.batter:
        facts += _pitcher(game, last) * (len(chosen) == 1 or last.event == "homer")
        facts += [fact("OUTS", last)] * (len(chosen) == 1 and last.outs_before == 2)
    facts += [fact("SCORE", last)] * (bool(last.play.runs) and not last.ends(game))
    return list(dict.fromkeys(facts))


def in_parts(brief: Brief) -> list[Brief]:
    """A brief of several groups as two. The last play stands alone, and the first is dated."""
    *earlier, last = brief.groups
    return [Brief(brief.game, [x for group in earlier for x in group]), Brief(brief.game, last)]
