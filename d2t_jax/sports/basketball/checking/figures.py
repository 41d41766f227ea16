"""The figures that follow from a box score, and the words that say which one is meant."""

import re
from collections.abc import Sequence

from d2t_jax.corpora.game import Entity, Game, Player, Team
from d2t_jax.facts.claims import Figure, cell, cells_of, total
from d2t_jax.facts.reading import Reading, Span

UNITS = {
    "PTS": r"points?|pts",
    "OREB": r"offensive(?: rebounds?| boards?)?",
    "DREB": r"defensive (?:rebounds?|boards?)",
    "REB": r"(?:total )?(?:rebounds?|boards?|rebs?)",
    "AST": r"assists?|dimes?|helpers?|ast",
    "STL": r"steals?|swipes?|thefts?|stl",
    "BLK": r"blocks?|blocked(?: shots?)?|rejections?|swats?|blk",
    "TO": r"turnovers?|giveaways?",
    "PF": r"(?:personal )?fouls?(?! shots| line)",
    "MIN": r"minutes?|mins?",
    "FG3A": r"3 point (?:attempts|tries|shots)",
    "FG3M": r"(?:made )?(?:threes|3s|triples?|treys?|3 pointers?|3 point (?:field goals|baskets))",
    "FTA": r"free throw attempts|trips to the",
    "FTM": r"(?:made )?free throws?",
    "FGA": r"field goal attempts|shot attempts|shots|attempts",
    "FGM": r"(?:made )?(?:field goals?|baskets?)",
}
UNIT = "|".join(UNITS.values())
_SHOTS = {
    "FG3": r"3 ?p(?:t|ts|oint\w*)?|threes|3s|triples|treys|arc|deep|range|downtown|distance"
    r"|perimeter|outside|from 3|long ball",
    "FT": r"fts?|free throws?|stripe|(?:the|foul) line",
    "FG": r"fgs?|field|floor|overall",
}
_QUARTER = r"(?:quarter|period|frame|stanza|12 minutes)"
_PERIODS = {
    (1, 2, 3): r"(?:after|through|first) 3(?! (?:point|min))|end of the third"
    r"|(?:into|entering|entered|start|begin) the (?:fourth|final)",
    (3, 4): rf"second half|(?:after|following) (?:the )?(?:half ?time|half|break|intermission)"
    rf"|(?:final|last) (?:2 {_QUARTER}s|24 minutes)|third and fourth",
    (1, 2): rf"first half|half ?time|(?:at|by|into|before) the (?:half|break)|intermission|at half"
    rf"|(?:first|opening) (?:2 {_QUARTER}s|24 minutes)|first and second|locker room",
    (2, 3): rf"second and third|middle (?:2 )?{_QUARTER}s",
    (2, 3, 4): rf"(?:final|last|next) 3 {_QUARTER}s",
    (
        1,
    ): rf"(?:first|opening|1st) {_QUARTER}|after 1(?: {_QUARTER})?|(?:in|after) the first(?= [,.])",
    (2,): rf"(?:second|2nd) {_QUARTER}|in the second(?! half| unit| game)",
    (3,): rf"(?:third|3rd) {_QUARTER}|in the third",
    (4,): rf"(?:fourth|final|last|4th) {_QUARTER}|in the fourth",
    (5,): r"(?:in|during) (?:the )?(?:overtime|ot|extra (?:period|session|frame))",
}
_PERIOD = re.compile("(?<= )(?:" + "|".join(f"({x})" for x in _PERIODS.values()) + ")(?= )")
_ITS_OWN = re.compile(r"\d+(?: - \d+| points)? (?:in the )?")  # Between a number and its period.
Period = tuple[int, ...]  # Its quarters. All of overtime is the fifth.


def column_of(unit: str) -> str:
    return next(column for column, words in UNITS.items() if re.fullmatch(words, unit))


def shot_in(text: str) -> str | None:
    """The kind of shot that these words name first."""
    found = [(x.start(), k) for k, cue in _SHOTS.items() if (x := re.search(f" (?:{cue}) ", text))]
    return min(found)[1] if found else None


def period_near(reading: Reading, position: int, within: Span) -> Period | None:
    """The part of the game that is named nearest to a position."""
    found = list(_PERIOD.finditer(reading.text, within[0], within[1] + 1))
    own = (x for x in found if _ITS_OWN.fullmatch(reading.text, position, x.start()))
    nearest = next(own, None) or min(found, key=lambda x: abs(x.start() - position), default=None)
    return list(_PERIODS)[nearest.lastindex - 1] if nearest and nearest.lastindex else None


def points(team: Team, period: Period | None) -> Figure | None:
    if not period:
        return cell(team, "PTS")
    if period == (5,):
        whole, regulation = cell(team, "PTS"), points(team, (1, 2, 3, 4))
        if not (whole and regulation):
            return None
        about = f"{team.label}: points in overtime"
        return Figure(about, whole.value - regulation.value, cells_of(whole, regulation))
    columns = [f"PTS_QTR{quarter}" for quarter in period]
    return total(f"{team.label}: {' + '.join(columns)}", (cell(team, x) for x in columns))


def lineup(game: Game, team: Entity, group: str = "") -> list[Player]:
    """Those who played: all, the "starters" or the "bench". None, if the table leaves some out."""
    played = [player for player in game.roster(team) if player.played]
    if group and not any(player.position for player in played):
        return []
    return [x for x in played if not group or bool(x.position) == (group == "starters")]


def is_whole(game: Game, team: Entity) -> bool:
    """Whether the players' points add up to their team's."""
    return sum(x.stats["PTS"] for x in lineup(game, team)) == game.team(team).stats["PTS"]


def figure(game: Game, entity: Entity, column: str, group: str = "") -> Figure | None:
    """A cell. What a team's line lacks is summed over its players."""
    if isinstance(entity, Player):
        return cell(entity, column)
    if not group and (own := cell(entity, "TOV" if column == "TO" else column)):
        return own
    if not is_whole(game, entity) or column == "MIN":
        return None
    about = f"{entity.label}: {group or 'players'}' {column}".replace("bench'", "bench")
    return total(about, (cell(player, column) for player in lineup(game, entity, group)))


def combined(game: Game, entities: Sequence[Entity], column: str, group: str = "") -> Figure | None:
    if len(entities) == 1:
        return figure(game, entities[0], column, group)
    about = f"{' + '.join(entity.label for entity in entities)}: {column}"
    return total(about, (figure(game, entity, column) for entity in entities))
