"""Reads the plays of ESPN's summary of a baseball game."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from d2t_jax.data.games import espn
from d2t_jax.data.games.espn import EspnGame
from d2t_jax.data.games.espn_fields import Reference
from d2t_jax.data.games.fields import Count, Part
from d2t_jax.data.json_records import validate
from d2t_jax.sports.baseball.files import espn_sentences as sentences
from d2t_jax.sports.baseball.files.events import BETWEEN_PITCHES
from d2t_jax.sports.baseball.files.feeds import FeedPlay, Fields

_BASES = {"onFirst": "b1", "onSecond": "b2", "onThird": "b3"}
_WITHOUT_RBI = BETWEEN_PITCHES | {"Field Error", "Grounded Into Dp", "Strikeout"}
_Names = Mapping[str, str]  # A side's players, by their ids.


class _Type(Part):
    type: str = ""


class _Period(_Type):
    number: Count


class _Participant(_Type):
    athlete: Reference = Reference()


class _Play(Part):
    alternativeType: _Type = _Type()
    period: _Period
    text: str = ""
    outs: Count | None = None
    homeScore: Count = 0
    awayScore: Count = 0
    participants: list[_Participant] = []


class _Plays(Part):
    plays: list[_Play]


def plays_of(value: Any, summary: EspnGame, where: str) -> list[FeedPlay] | None:
    """Returns the plays, or None if neither their words nor their running score add up."""
    home, visitors = (
        {row.athlete.id: name for x in side.groups for name, row, _ in espn.rows_of(x, where)}
        for side in (summary.home, summary.visitors)
    )
    given = value.get("plays") if isinstance(value.get("plays"), list) else []
    results = validate(_Plays, {"plays": list(filter(_is_result, given))}, where).plays
    read = list(_read(results, home, visitors))
    plays = [play for _, play in read]
    if any(fields["o"] > 3 for _, _, fields in plays):
        return None
    if not plays or _add_up(plays, [fields["runs"] for _, _, fields in plays], summary):
        return plays
    rises = list(_rises(read))
    if min(rises) < 0 or not _add_up(plays, rises, summary):
        return None
    for (result, (_, _, fields)), rise in zip(read, rises, strict=True):
        fields |= {"home_team_runs": result.homeScore, "away_team_runs": result.awayScore}
        if fields["runs"] > rise:  # The words repeat a run of an earlier play.
            fields |= {
                "runs": rise,
                "scorers": [],
                "rbi": min(fields["rbi"], rise),
                "error_runs": 0,
            }
    return plays


def _is_result(play: object) -> bool:
    kind = play.get("type") if isinstance(play, dict) else None
    return isinstance(kind, dict) and kind.get("type") == "play-result"


def _read(
    results: Sequence[_Play], home: _Names, visitors: _Names
) -> Iterator[tuple[_Play, FeedPlay]]:
    half, outs = None, 0
    for play in results:
        if play.alternativeType.type == "lineup-change" or not play.text:
            continue
        inning, is_home = play.period.number, play.period.type.casefold() == "bottom"
        if half != (inning, is_home):
            half, outs = (inning, is_home), 0
        event = sentences.event_of(play.text)
        if not event and all(person.type != "batter" for person in play.participants):
            continue  # It is a note, such as a change of position.
        event = event or play.alternativeType.type or "Unknown"
        # During a turn at bat, the feed already shows the outs with which that turn will end.
        if event in BETWEEN_PITCHES or play.outs is None:
            outs += sentences.runners_out(play.text)
        else:
            outs = play.outs
        batting, fielding = (home, visitors) if is_home else (visitors, home)
        yield play, (inning, is_home, _fields(play, event, batting, fielding) | {"o": outs})


def _fields(play: _Play, event: str, batting: _Names, fielding: _Names) -> Fields:
    people = {person.type: person.athlete.id for person in play.participants}
    batter = batting.get(people.get("batter", ""))
    scorers = sentences.scorers(play.text, batting.values())
    causes = [scorer.cause for scorer in scorers if scorer.cause]
    runs = len(scorers) + (1 if event == "Home Run" else 0)
    pitcher = sentences.thrower(play.text, fielding.values()) if event in BETWEEN_PITCHES else None
    return {
        "event": event,
        "event2": next((cause for cause in causes if cause != event), None),
        "bunt": "bunt" in play.text.split(),
        "batter": batter,
        "pitcher": pitcher or fielding.get(people.get("pitcher", "")),
        "fielder_error": sentences.erring_fielder(play.text, fielding.values()),
        "scorers": [scorer.name for scorer in scorers if scorer.name != batter],
        "runs": runs,
        "rbi": 0 if event in _WITHOUT_RBI else runs - len(causes),
        "error_runs": runs if event in ("Field Error", "Error") else causes.count("Error"),
        **{field: [batting.get(people.get(base, ""))] for base, field in _BASES.items()},
    }


def _rises(read: Sequence[tuple[_Play, FeedPlay]]) -> Iterator[int]:
    """Yields by how much each play raised the batting side's running score."""
    scores = {True: 0, False: 0}
    for result, (_, is_home, _) in read:
        score = result.homeScore if is_home else result.awayScore
        yield score - scores[is_home]
        scores[is_home] = score


def _add_up(plays: Sequence[FeedPlay], counts: Sequence[int], summary: EspnGame) -> bool:
    """Returns whether a count of runs for each play gives the line score."""
    for home, side in ((True, summary.home), (False, summary.visitors)):
        runs = Counter[int]()
        for (inning, is_home, _), count in zip(plays, counts, strict=True):
            if is_home == home:
                runs[inning] += count
        by_inning = [runs[inning] for inning in range(1, len(side.periods) + 1)]
        if runs.total() != side.line.score or by_inning != side.periods:
            return False
    return True
