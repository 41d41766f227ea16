"""The reader for ESPN's summary of a baseball game."""

import re
from typing import Any

from d2t_jax.data.games import espn
from d2t_jax.data.games.doubts import doubted
from d2t_jax.data.games.espn import EspnSide
from d2t_jax.data.games.espn_fields import AthleteRow
from d2t_jax.sports.baseball.files.espn_plays import plays_of
from d2t_jax.sports.baseball.files.feeds import FeedTeam, Fields, game_of
from d2t_jax.sports.baseball.game import Ballgame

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


def is_baseball(value: Any) -> bool:
    return bool(re.search("mlb|baseball", espn.league_of(value)))


def parse_game(value: Any, where: str) -> Ballgame:
    summary = espn.parse_summary(value, where)
    plays = plays_of(value, summary, where)
    home, visitors = (
        _team(side, where, is_regular=bool(side.record))
        for side in (summary.home, summary.visitors)
    )
    game = game_of(home, visitors, plays or [], where, scheduled_innings=summary.regulation)
    if plays is None:
        doubt = "the plays do not add up to the score of each inning, and are not used."
        game = doubted(game, doubt, where)
    return espn.with_setting(game, summary, where)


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
