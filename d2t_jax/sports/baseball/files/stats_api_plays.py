"""Reads the plays of the MLB Stats API's `feed/live`."""

from collections.abc import Iterator, Mapping, Sequence

from d2t_jax.sports.baseball.files.events import AUTOMATIC_RUNNER, BETWEEN_PITCHES, event_named
from d2t_jax.sports.baseball.files.feeds import FeedPlay, Fields
from d2t_jax.sports.baseball.files.stats_api_fields import Feed, Result, Runner, Turn

_BASES = {"1B": "b1", "2B": "b2", "3B": "b3"}
_Names = Mapping[str, str | None]  # Both teams' players, by their ids.


def plays_of(feed: Feed) -> Iterator[FeedPlay]:
    """Yields each turn at bat, after the steals, wild pitches and the like that came during it."""
    rosters = feed.liveData.boxscore.teams
    names = {
        player.person.id: player.person.fullName
        for roster in (rosters.home, rosters.away)
        for player in roster.players.values()
    }
    # The id of the pitcher whom the home team, or else the visitors, faced last.
    faced = {
        True: next(iter(rosters.away.pitchers), ""),
        False: next(iter(rosters.home.pitchers), ""),
    }
    half, outs = None, 0
    for turn in feed.liveData.plays.allPlays:
        inning, is_home = turn.about.inning, turn.about.halfInning == "bottom"
        if half != (inning, is_home):
            half, outs = (inning, is_home), 0
        for fields in _plays_of_turn(turn, outs, faced[is_home], names):
            yield inning, is_home, fields
        faced[is_home] = turn.matchup.pitcher.id
        if turn.count.outs is not None:
            outs = turn.count.outs


def _plays_of_turn(turn: Turn, outs: int, pitcher: str, names: _Names) -> Iterator[Fields]:
    """`outs` and `pitcher` are as they were when the turn before this one ended."""
    if any(event.details.eventType == "runner_placed" for event in turn.playEvents):
        yield {"event": AUTOMATIC_RUNNER}
    result = _event(turn.result)  # A turn that the game's end cut short has none.
    last = len(turn.playEvents) - 1
    early: dict[int, list[Runner]] = {}
    final = []
    for runner in turn.runners:
        at = last if runner.details.playIndex is None else runner.details.playIndex
        if (at < last or not result) and _event(runner.details) in BETWEEN_PITCHES:
            early.setdefault(at, []).append(runner)
        else:
            final.append(runner)
    for at, runners in sorted(early.items()):
        outs += sum(bool(runner.movement.isOut) for runner in runners)
        event = _event((_scoring(runners) or runners)[0].details)
        people = {"batter": _batter(turn, at, names), "pitcher": _pitcher(turn, at, pitcher, names)}
        yield people | {"event": event, "o": min(outs, 3)} | _running(runners, event, None, names)
    if result:
        batter = turn.matchup.batter.fullName
        yield {
            "event": result,
            "bunt": " bunt" in turn.result.description,
            "batter": batter,
            "pitcher": turn.matchup.pitcher.fullName,
            "o": turn.count.outs,
            "rbi": turn.result.rbi,
            **_running(final, result, batter, names),
        }


def _pitcher(turn: Turn, at: int, before: str, names: _Names) -> str | None:
    """Returns who was pitching at one event. The matchup names only who finished the turn."""
    changes = {
        place: event.player.id
        for place, event in enumerate(turn.playEvents)
        if event.details.eventType == "pitching_substitution"
    }
    if all(place < at for place in changes):
        return turn.matchup.pitcher.fullName
    earlier = [person for place, person in changes.items() if place < at]
    return names.get(earlier[-1] if earlier else before)


def _batter(turn: Turn, at: int, names: _Names) -> str | None:
    """Returns who was batting at one event, before any pinch hitter took over the turn."""
    for event in turn.playEvents[at + 1 :]:
        is_change = event.details.eventType == "offensive_substitution"
        if is_change and event.position.abbreviation == "PH":
            return names.get(event.replacedPlayer.id)
    return turn.matchup.batter.fullName


def _event(result: Result) -> str:
    return event_named(result.event or result.eventType or "")


def _scoring(runners: Sequence[Runner]) -> list[Runner]:
    return [runner for runner in runners if runner.movement.end == "score"]


def _running(runners: Sequence[Runner], event: str, batter: str | None, names: _Names) -> Fields:
    """Returns who scored on one play and how, who reached each base, and who erred."""
    ends = {runner.details.runner.fullName: runner.movement.end for runner in runners}
    scoring = _scoring(runners)
    scorers = [runner.details.runner.fullName for runner in scoring]
    causes = [_event(runner.details) for runner in scoring if not runner.details.rbi]
    errors = (
        credit.player.id
        for runner in (*scoring, *runners)
        for credit in runner.credits
        if "error" in credit.credit
    )
    return {
        "event2": next((x for x in causes if x != event and x in BETWEEN_PITCHES), None),
        "runs": len(scorers),
        "error_runs": sum("Error" in cause for cause in causes),
        "scorers": [name for name in scorers if name != batter],
        "fielder_error": names.get(next(errors, "")),
        **{field: [x for x, end in ends.items() if end == base] for base, field in _BASES.items()},
    }
