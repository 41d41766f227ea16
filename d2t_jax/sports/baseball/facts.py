"""What follows from a baseball game's box score and plays, beyond what every sport derives."""

import dataclasses
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from d2t_jax.data.games.game import Entity, Team
from d2t_jax.data.numerals import ordinal
from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import PLAY, Event, GameFacts, cells_of, standing, stated
from d2t_jax.facts.grammar import counted
from d2t_jax.sports.baseball import causes, course
from d2t_jax.sports.baseball.causes import Cause
from d2t_jax.sports.baseball.course import Moment
from d2t_jax.sports.baseball.files.events import KNOWN_EVENTS
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer, Half

DECISIONS = ("p_win", "p_loss", "p_save")


def derive(facts: GameFacts, subject: Entity | None) -> Iterator[Fact]:
    game: Any = facts.game
    if isinstance(subject, Team):
        yield from _of_team(game, subject)
    elif isinstance(subject, Ballplayer):
        for column, rate in subject.rates.items():
            yield stated(column, subject.label, rate, [Evidence(subject.label, column, rate)])
        reached = cells_of(*(facts.cell(subject, x) for x in ("h", "bb", "hbp")))
        yield stated("on_base", subject.label, sum(int(x.value) for x in reached), reached)
        yield from _cycle(facts, game, subject)
        yield from _errors(game, subject)
        if subject.pitched:
            yield from _of_pitcher(facts, game, subject)
            yield from _no_hitter(facts, game, subject)
            yield from _no_hit_bid(game, subject)
    elif game.innings:
        last = [_runs(game, half) for half in game.halves[-1:]]
        cells = last or [Evidence("game", "innings", game.innings)]
        yield stated("length", None, game.innings, cells)
        yield stated("extra_innings", None, game.innings > (game.scheduled_innings or 9), cells)
        if decisive := course.decisive(game):
            yield stated("walk_off", None, decisive.ends(game), [_play(decisive)])
        # Seven innings may be a doubleheader's, unless the file says how many were to be played.
        is_short = game.innings < (game.scheduled_innings or 9)
        if game.scheduled_innings or game.innings != 7:
            yield stated("shortened", None, is_short, cells, f"{game.innings} innings")


def _runs(game: Ballgame, half: Half) -> Evidence:
    return Evidence(half.label, "runs", game.runs_in(half))


def _of_team(game: Ballgame, team: Team) -> Iterator[Fact]:
    for half in (half for half in game.halves if half.home == team.home):
        cell = _runs(game, half)
        yield stated("r", team.label, cell.value, [cell], scope=str(half.inning))
    if game.won(team):
        cells = [_runs(game, half) for half in game.halves]
        yield stated("comeback", team.label, course.came_back(game), cells)
        if game.has_every_run:
            yield stated("deficit", team.label, course.largest_deficit(game), cells)
        yield stated("held_on", team.label, course.held_on(game), cells)


def _of_pitcher(facts: GameFacts, game: Ballgame, pitcher: Ballplayer) -> Iterator[Fact]:
    label, stats = pitcher.label, pitcher.stats
    length = cells_of(facts.cell(pitcher, "p_ip1"), facts.cell(pitcher, "p_ip2"))
    innings = stats["p_ip1"] + Fraction(stats.get("p_ip2", 0), 3)
    yield stated("innings", label, innings, length, course.innings_pitched(pitcher))
    if runs := facts.cell(pitcher, "p_r"):
        yield stated("scoreless", label, not runs.value, runs.cells, f"he allowed {runs.text}")
    if any(player.label in game.starters for player in game.roster(pitcher)):
        started = course.started(game, pitcher)
        yield stated("starter", label, started, length)
        yield stated("reliever", label, not started, length)
    staff = [x for x in game.players if x.pitched and x.home == pitcher.home]
    if game.innings:  # A box score that lacks its relievers shows no complete game.
        is_complete = len(staff) == 1 and stats["p_ip1"] >= game.innings - 1
        text = f"{course.innings_pitched(pitcher)} innings"
        yield stated("complete_game", label, is_complete, length, text)
    # His own decisions are cells. Any other is someone else's, if the box score gives them at all.
    for column in DECISIONS if any("p_win" in player.stats for player in game.players) else ():
        holder = next((player for player in game.players if player.stats.get(column)), None)
        held = cells_of(facts.cell(holder, column) if holder else None)
        cells = [Evidence(label, column, 0), *held]
        yield stated(column, label, False, cells, holder.name if holder else "nobody")
    if stats.keys().isdisjoint(("p_sv", "p_save")) and any("p_sv" in x.stats for x in game.players):
        yield stated("p_sv", label, 0, length)
    threw = [half for half in game.halves if any(play.pitcher == label for play in half.plays)]
    when = f"he pitched in the {', '.join(ordinal(half.inning) for half in threw)}"
    for half in (half for half in game.halves if half.home != pitcher.home and threw):
        scope, cells = str(half.inning), [_play(x) for x in course.moments(half)]
        fault = when if half not in threw else "he allowed a run" if game.runs_in(half) else ""
        unclean = fault or ("" if course.is_perfect(half) else "a batter reached base")
        yield stated("worked", label, half in threw, cells, when, scope=scope)
        yield stated("held_scoreless", label, not fault, cells, fault, scope=scope)
        yield stated("perfect", label, not unclean, cells, unclean, scope=scope)


def _errors(game: Ballgame, fielder: Ballplayer) -> Iterator[Fact]:
    """Yields his errors in each inning where a play names him. Not every error has a play."""
    for half in game.halves:
        if any(play.erring_fielder == fielder.label for play in half.plays):
            own = [x for x in course.moments(half) if x.play.erring_fielder == fielder.label]
            yield stated("e", fielder.label, len(own), map(_play, own), scope=str(half.inning))


def _cycle(facts: GameFacts, game: Ballgame, batter: Ballplayer) -> Iterator[Fact]:
    if not (hits := facts.cell(batter, "h")):
        return
    long = [batter.stats.get(column) for column in ("d", "t", "hr")]
    plays = (x for half in game.halves for x in half.plays if x.batter == batter.label)
    kinds = {course.EVENT_NAMES.get(play.event) for play in plays} if hits.number > 3 else set()
    is_played = kinds >= {*course.HITS}
    is_listed = all(long) and hits.number > sum(filter(None, long))
    if is_played or None not in long or hits.number < 4:
        yield stated("cycle", batter.label, is_played or is_listed, hits.cells, f"{hits.text} hits")


def _no_hitter(facts: GameFacts, game: Ballgame, pitcher: Ballplayer) -> Iterator[Fact]:
    """Yields whether he had a shutout, a no-hitter or a perfect game. Each takes nine innings."""
    staff = [x for x in game.players if x.pitched and x.home == pitcher.home]
    hits = facts.get("h", game.opponent(pitcher)) or facts.cell(pitcher, "p_h")
    if not hits:
        return
    is_long = sum(3 * x.stats["p_ip1"] + x.stats.get("p_ip2", 0) for x in staff) >= 27
    is_hitless = is_long and not hits.value and not any(x.stats.get("p_h") for x in staff)
    label, text = pitcher.label, counted(int(hits.number), "hit")
    yield stated("no_hitter", label, is_hitless and len(staff) == 1, hits.cells, text)
    yield stated("shared_no_hitter", label, is_hitless and len(staff) > 1, hits.cells, text)
    is_shutout = is_long and len(staff) == 1 and not game.opponent(pitcher).stats[game.SCORE]
    line = cells_of(facts.cell(pitcher, "p_ip1"), facts.cell(pitcher, "p_r"))
    yield stated("shutout", label, is_shutout, line, "no complete-game shutout")
    halves = [half for half in game.halves if half.home != pitcher.home]
    has_lapse = pitcher.stats.get("p_bb") or pitcher.stats.get("p_r")
    is_clean = is_hitless and len(staff) == 1 and not has_lapse
    if not is_clean or len(halves) >= 9:  # Only the plays show that nobody reached on an error.
        is_perfect = is_clean and all(map(course.is_perfect, halves))
        yield stated("perfect_game", label, is_perfect, hits.cells, text)


def _no_hit_bid(game: Ballgame, pitcher: Ballplayer) -> Iterator[Fact]:
    """Yields the inning in which a starter gave up his first hit, or left without allowing one."""
    if not course.started(game, pitcher) or game.hits_by_inning(game.opponent(pitcher)) is None:
        return
    faced = [x for half in game.halves for x in course.moments(half)]
    faced = [x for x in faced if x.play.pitcher == pitcher.label]
    hits = [x for x in faced if x.event in course.HITS]
    if faced and len(hits) == pitcher.stats.get("p_h"):
        last = hits[0] if hits else faced[-1]
        inning = last.half.inning
        yield stated("no_hit_bid", pitcher.label, inning, [_play(last)], ordinal(inning))


def _play(moment: Moment) -> Evidence:
    told = f"{moment.play.batter or 'A runner'}: {moment.play.event}"
    return Evidence(moment.half.label, f"play {moment.place + 1}", told)


def events(game: Ballgame) -> Iterator[Event]:
    decisive = course.decisive(game)
    first_hits = {x.scope for home in (True, False) if (x := course.first_hit(game, home=home))}
    for half in game.halves:
        when = stated(
            "period", None, half.inning, [_runs(game, half)], ordinal(half.inning), scope=half.label
        )
        for moment in course.moments(half):
            main = causes.main_cause(game, moment)
            details = list(_details(game, moment, decisive))
            if moment.scope in first_hits:
                details.append(stated("first_hit", None, True, [_play(moment)], scope=moment.scope))
            yield Event(half.label, half.home, _head(main), [when, *details])
            if sequel := causes.sequel(game, moment):
                own = [when, *_of_sequel(sequel, details)]
                yield Event(half.label, half.home, _head(sequel), own)


def _head(cause: Cause) -> Fact:
    play = cause.moment.play
    # Nobody knows what an unknown event was, so it may be any kind that a text says.
    is_known = cause.is_sequel or play.event in KNOWN_EVENTS
    return stated(
        PLAY,
        cause.actor,
        cause.kind,
        [_play(cause.moment)],
        cause.kind if cause.is_sequel else play.event.lower(),
        also=frozenset() if is_known else causes.ALL_KINDS,
        scope=cause.scope,
        weight=1 + play.runs,
    )


def _of_sequel(sequel: Cause, details: Sequence[Fact]) -> Iterator[Fact]:
    """Yields a play's details that hold of its second cause too."""
    for fact in details:
        own = dataclasses.replace(fact, scope=sequel.scope)
        if fact.measure == "play_runs":
            text = counted(sequel.runs, "run")
            yield dataclasses.replace(own, value=sequel.runs, text=text, also=frozenset())
        elif fact.measure == "scorer":
            if sequel.is_whole_play:  # Otherwise the file does not say who scored on which.
                yield own
        elif fact.measure not in ("batted_in", "leadoff", "loads", "first_hit"):
            yield own


def _details(game: Ballgame, moment: Moment, decisive: Moment | None) -> Iterator[Fact]:
    play, cell = moment.play, _play(moment)
    is_last = moment.half is game.halves[-1] and moment.half.inning == game.innings

    def detail(measure: str, value: Any, text: str | None = None, **others: Any) -> Fact:
        who = value if value in game.entities else None
        return stated(measure, who, value, [cell], text, scope=moment.scope, **others)

    yield detail("half", "bottom" if moment.half.home else "top")
    batted_in = frozenset([play.rbi] if play.rbi else [])
    yield detail("play_runs", play.runs, counted(play.runs, "run"), also=batted_in)
    if moment.outs_before is not None:
        yield detail("outs", moment.outs_before)
    if play.pitcher:
        yield detail("pitcher", play.pitcher)
    yield from (detail("scorer", scorer) for scorer in play.scorers or ["nobody"])
    flags = {
        "leadoff": not moment.place,
        "loaded": moment.runners_before == 3,
        "loads": moment.loads_bases,
        "ends_inning": play.outs == 3 and not is_last,
        "ends_game": (play.outs == 3 and is_last) or moment.ends(game),
        "opens_scoring": play.runs and moment.score == (play.runs, 0),
        "batted_in": play.rbi == 1,
        "sets_up": decisive and decisive.half is moment.half and moment.place < decisive.place,
    }
    yield from (detail(flag, True) for flag, holds in flags.items() if holds)
    if play.runs:
        yield from standing(moment.scope, *moment.score, play.runs, cell)
