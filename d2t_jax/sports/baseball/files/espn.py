"""The reader for ESPN's summary of a baseball game. Its plays are sentences, not codes."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from d2t_jax.data.games import espn
from d2t_jax.data.games.espn import AthleteRow, EspnGame, EspnSide, Reference
from d2t_jax.data.games.fields import Count, Part
from d2t_jax.data.json_records import validate
from d2t_jax.errors import warn
from d2t_jax.sports.baseball.files.events import AUTOMATIC_RUNNER, BETWEEN_PITCHES
from d2t_jax.sports.baseball.files.feeds import FeedTeam, Fields, game_of
from d2t_jax.sports.baseball.game import Ballgame
from d2t_jax.writing.games.resolve import plain_key

FIELDS = espn.FIELDS
# The corpus's column for each label.
_BATTING = {
    "AB": "ab",
    "R": "r",
    "H": "h",
    "RBI": "rbi",
    "HR": "hr",
    "BB": "bb",
    "K": "so",
    "AVG": "avg",
}
_PITCHING = {
    **{"IP": "p_ip1", "H": "p_h", "R": "p_r", "ER": "p_er", "BB": "p_bb", "K": "p_so"},
    **{"HR": "p_hr", "PC": "p_np", "ERA": "p_era"},
}
_DECISION = re.compile(r"\b([WL]), (\d+)-(\d+)|\b(SV?), (\d+)|\b([WLS])\b")  # As in "L, 1-2, B, 2".
# The words of each event. Those that stand first in a play's text decide, and then this order.
_WORDS = {
    "Home Run": "homered|(?:hit an? )?(?:inside.the.park[- ]home run|grand slam)",
    "Triple": "tripled",
    "Double": "doubled(?! off)|hit a ground.rule double",
    "Single": r"singled|reached on (?:an? )?(?:infield|bunt) single",
    "Intent Walk": "intentionally walked|walked intentionally",
    "Walk": "walked",
    "Hit By Pitch": "hit by (?:a )?pitch",
    "Strikeout": "struck out",
    "Sac Fly": "hit (?:a )?sacrifice fly",
    "Sac Bunt": "sacrificed",
    "Triple Play": r"\w+ into (?:a )?triple play",
    "Grounded Into Dp": "grounded into (?:a )?double play",
    "Double Play": r"\w+ into (?:a )?double play",
    "Fielders Choice": r"(?:\w+ into|(?:reached|safe at \w+) on) (?:a )?fielder's choice",
    "Catcher Interference": r"(?:reached|safe)(?: \w+)* on catcher's interference",
    "Field Error": r"(?:safe at \w+|reached(?: \w+)?) on (?:\w+ )*error",
    "Groundout": "grounded out",
    "Bunt Groundout": "bunted out|bunt grounded out",
    "Flyout": "flied out",
    "Lineout": "lined out",
    "Pop Out": "popped out|fouled out",
    "Wild Pitch": "on (?:a )?wild pitch",
    "Passed Ball": "on (?:a )?passed ball",
    "Balk": "on (?:a )?balk",
    "Stolen Base": "stole",
    "Caught Stealing": "caught stealing",
    "Pickoff": "picked off",
    "Defensive Indiff": "on (?:fielder's|defensive) indifference",
    "Error": r"on (?:\w+ )*error",
    "Runner Out": "(?:thrown )?out (?:at|advancing|stretching)",
    AUTOMATIC_RUNNER: "(?:placed|starts(?: inning)?) (?:on|at) (?:second|2nd)",
}
_EVENT = re.compile("|".join(rf"\b({words})" for words in _WORDS.values()), re.IGNORECASE)
_RUNNER_OUT = re.compile(r"caught stealing(?!.*error)|picked off(?! and)|out (?:at|advancing)")
_SCORER = re.compile(r"(?:^|, | and )((?:(?! and )[^,])+?) (?:scored|stole home)( on [^,]*error)?")
_BASES = {"onFirst": "b1", "onSecond": "b2", "onThird": "b3"}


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
    participants: list[_Participant] = []


class _Plays(Part):
    plays: list[_Play]


def is_baseball(value: Any) -> bool:
    return bool(re.search("mlb|baseball", espn.league_of(value)))


def parse_game(value: Any, where: str) -> Ballgame:
    summary = espn.parse_summary(value, where)
    sides = (summary.home, summary.visitors)
    given = value.get("plays") if isinstance(value.get("plays"), list) else []
    kinds = ((x, x.get("type")) for x in given if isinstance(x, dict))
    results = [
        x for x, kind in kinds if isinstance(kind, dict) and kind.get("type") == "play-result"
    ]
    names = [
        {row.athlete.id: name for x in side.groups for name, row, _ in espn.rows_of(x, where)}
        for side in sides
    ]
    plays = list(_plays(validate(_Plays, {"plays": results}, where).plays, names))
    are_unusable = bool(plays) and not _add_up(plays, summary)
    home, visitors = (_team(side, where, is_regular=bool(side.record)) for side in sides)
    game = game_of(
        home,
        visitors,
        [] if are_unusable else plays,
        where,
        scheduled_innings=summary.regulation,
        setting=summary.setting,
        sides_known=not summary.setting.is_neutral,
    )
    if are_unusable:
        warn(f"{where}: the plays do not add up to the score of each inning, and are not used.")
    return game


def _team(side: EspnSide, where: str, *, is_regular: bool) -> FeedTeam:
    rows: dict[str, Fields] = {}
    pitchers = []
    for group in side.groups:
        columns = _PITCHING if "IP" in group.labels else _BATTING
        for name, row, cells in espn.rows_of(group, where):
            own = rows.setdefault(row.athlete.id or name, {"full_name": name})
            own |= {columns[label]: cell for label, cell in cells.items() if label in columns}
            own.setdefault("pos", row.position.abbreviation if cells else None)
            if columns is _PITCHING and cells:
                pitchers.append(name)
                own |= dict(
                    zip(("p_np", "p_s"), re.findall(r"\d+", cells.get("PC-ST", "")), strict=False)
                )
                own |= _decision(row, is_regular=is_regular)
    line = side.line
    totals = {"team_runs": line.score, "team_hits": line.hits, "team_errors": line.errors}
    totals_and_innings = totals | {"innings": side.periods}
    starter = next(iter(pitchers), None)
    return FeedTeam(
        side.city, side.name, totals_and_innings, [*rows.values()], side.record, starter
    )


def _decision(row: AthleteRow, *, is_regular: bool) -> Fields:
    """Returns a pitcher's decision, with the season's record or count of saves."""
    notes = " ".join(note.text for note in row.notes if note.type == "pitchingDecision")
    if not (found := _DECISION.search(notes)):
        return {}
    decision = {"W": "p_win", "L": "p_loss", "S": "p_save"}[(found[1] or found[4] or found[6])[0]]
    season = {"p_w": found[2], "p_l": found[3], "p_sv": found[5]}
    return {decision: "true"} | (season if is_regular else {})


def _plays(
    results: Sequence[_Play], names: Sequence[Mapping[str, str]]
) -> Iterator[tuple[int, bool, Fields]]:
    half, outs = None, 0
    for play in results:
        if play.alternativeType.type == "lineup-change" or not play.text:
            continue
        when = (play.period.number, play.period.type.casefold() == "bottom")
        half, outs = when, outs if when == half else 0
        batting, fielding = names if when[1] else names[::-1]
        people = {x.type: x.athlete.id for x in play.participants}
        found = _EVENT.search(play.text)
        if not found and "batter" not in people:
            continue  # It is a note, such as a change of position.
        event = (
            list(_WORDS)[(found.lastindex or 1) - 1]
            if found
            else play.alternativeType.type or "Unknown"
        )
        # During a turn at bat, the feed already shows the outs with which that turn will end.
        is_early = event in BETWEEN_PITCHES or play.outs is None
        outs = outs + len(_RUNNER_OUT.findall(play.text)) if is_early else play.outs or 0
        scored = _SCORER.findall(play.text)
        batter = batting.get(people.get("batter", ""))
        scorers = [_whole_name(name, batting) for name, _ in scored]
        runs = len(scored) + (event == "Home Run")
        has_rbi = not is_early and event not in ("Field Error", "Grounded Into Dp", "Strikeout")
        erring = re.search(
            r"error by (?:\w+ baseman|\w+ fielder|shortstop|catcher|pitcher)? ?([^,]+?)\.?(?:,|$)",
            play.text,
        )
        fields = {
            "event": event,
            "batter": batter,
            "pitcher": fielding.get(people.get("pitcher", "")),
            "fielder_error": erring and _whole_name(erring[1], fielding),
            "scorers": [name for name in scorers if name != batter],
            "runs": runs,
            "rbi": has_rbi * (runs - sum(bool(error) for _, error in scored)),
            "o": outs,
        }
        yield *when, fields | {x: [batting.get(people.get(base, ""))] for base, x in _BASES.items()}


def _whole_name(short: str, names: Mapping[str, str]) -> str:
    """Returns the one player whom "Ames" or "J. Ames" can mean, or else those words."""
    initial, surname = re.fullmatch(r"(?:(\w)\w?\. ?)?(.*)", short.strip(), re.DOTALL).groups("")  # type: ignore[union-attr]
    wanted = f" {plain_key(surname)} "
    fitting = {
        x
        for x in names.values()
        if wanted in f" {plain_key(x)} " and plain_key(x).startswith(plain_key(initial))
    }
    last = {x for x in fitting if not plain_key(x).startswith(wanted.lstrip())} or fitting
    return last.pop() if len(last) == 1 else short[:80]


def _add_up(plays: Sequence[tuple[int, bool, Fields]], summary: EspnGame) -> bool:
    runs = Counter[tuple[bool, int]]()
    for inning, home, play in plays:
        runs[home, inning] += play["runs"]
    return all(play["o"] <= 3 for _, _, play in plays) and all(
        sum(count for (own, _), count in runs.items() if own == home) == side.line.score
        and all(runs[home, inning] == scored for inning, scored in enumerate(side.periods, 1))
        for home, side in ((True, summary.home), (False, summary.visitors))
    )
