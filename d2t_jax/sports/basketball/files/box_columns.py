"""The columns of a basketball box score, as stats sites and spreadsheets name and fill them."""

import re
from collections.abc import Mapping, Sequence

from d2t_jax.corpora.game_fields import none_if_missing

SHOTS = {"FGM": "FGA", "FG3M": "FG3A", "FTM": "FTA"}
QUARTERS = tuple(f"PTS_QTR{n}" for n in range(1, 5))
_COUNTS = {
    "MIN": "min|mins|minutes|mp|minutesplayed",
    "PTS": "pts|points",
    "FGM": "fgm?|fgm(?:fg)?a|fieldgoals(?:made)?",
    "FGA": "fga|fieldgoalsattempted|fieldgoalattempts",
    "FG3M": "3pt?m?|3pt?m(?:3pt?)?a|fg3m?|3fgm?|3fgma|threes|(?:three|3)pointers(?:made)?",
    "FG3A": "3pt?a|fg3a|3fga|(?:three|3)pointersattempted",
    "FTM": "ftm?|ftm(?:ft)?a|freethrows(?:made)?",
    "FTA": "fta|freethrowsattempted|freethrowattempts",
    "OREB": "oreb|orb|or|off|offreb|offensiverebounds|reboundsoffensive",
    "DREB": "dreb|drb|dr|def|defreb|defensiverebounds|reboundsdefensive",
    "REB": "rebs?|trb|tot|treb|(?:total)?rebounds|reboundstotal",
    "AST": "as|asts?|assists",
    "STL": "st|stls?|steals",
    "BLK": "bs|blks?|blocks",
    "TO": "tov?|turnovers",
    "PF": "pf|(?:personal)?fouls|foulspersonal",
    **{column: f"q{n}|{n}q|qtr{n}|ptsqtr{n}" for n, column in enumerate(QUARTERS, 1)},
}
_OTHERS = {
    "Player": "players?|(?:player|full)?name|starters",
    "First": "(?:first|given)name",
    "Last": "(?:last|family|sur)name",
    "Team": "team(?:name)?|tm|club",
    "Code": "teamabbreviation|teamtricode|school",
    "City": "(?:team)?city",
    "Opponent": "opp|opponent",
    "Game": "game(?:id)?",
    "Date": "(?:game)?date",
    "Home": "(?:is)?home|home(?:or)?away|ha|side|hometeam",
    "Place": "location|venue",
    "Starter": "(?:is)?starter|start(?:ed)?|gs|start(?:ing)?position",
    "Record": "(?:team)?record",
    "WINS": "w|(?:team)?wins",
    "LOSSES": "l|(?:team)?losses",
}
_ABSENT = re.compile(r"did not|dn[pd]|nwt|not with|inactive|(?:player )?susp|injur|out\b", re.I)
_WHOLE = re.compile(r"([0-9]{1,3})(?:[.,]0+)?")
_MADE_OF = re.compile(r"([0-9]{1,3}) ?(?:[-–/]|-?(?:of|for)-?) ?([0-9]{1,3})", re.I)
# A spreadsheet saves 34:12 as 34:12:00. The NBA's feeds have 34.000000:12 and PT34M12.00S.
_CLOCK = re.compile(
    r"(?:PT)?([0-9]{1,3})(?:(?:\.0+)?[:M]([0-5]?[0-9])(?::00|(?:\.[0-9]+)?S)?|([.,][0-9]+))"
)


def column_of(header: str) -> str | None:
    key = re.sub(r"[\s_./-]", "", header.casefold())
    return next((x for x, names in (_COUNTS | _OTHERS).items() if re.fullmatch(names, key)), None)


def is_header(values: Sequence[str]) -> bool:
    columns = set(map(column_of, values))
    named = bool(columns & {"Player", "Last"} and columns & {"Team", "Code"})
    return named and ("PTS" in columns or len(columns & _COUNTS.keys()) > 2)


def is_missing(value: str) -> bool:
    return none_if_missing(value) is None


def is_absence(value: str) -> bool:
    return bool(_ABSENT.match(value))


def _given(cells: Mapping[str, str]) -> dict[str, str]:
    return {x: value for x, value in cells.items() if x in _COUNTS and not is_missing(value)}


def has_figures(cells: Mapping[str, str]) -> bool:
    """Percentages are none: they are computed from the shots."""
    return any(not value.endswith("%") for value in _given(cells).values())


class BadCellError(ValueError):
    """Its arguments are the column and what is wrong."""


def counts(cells: Mapping[str, str]) -> dict[str, int]:
    """Returns a row's figures. A player who did not play has none."""
    given = _given(cells)
    if any(map(is_absence, given.values())):
        given = {x: value for x, value in given.items() if not is_absence(value)}
        if scored := [x for x, value in given.items() if re.search("[1-9]", value)]:
            raise BadCellError(scored[0], "has a figure for one who did not play. Remove one")
        return {}
    found: dict[str, int] = {}
    for column, value in given.items():
        for name, count in _figures(column, value).items():
            if found.setdefault(name, count) != count:
                raise BadCellError(
                    column, f"gives {name} as {count}, not {found[name]}. Correct one"
                )
    if {"OREB", "DREB"} <= found.keys():
        found.setdefault("REB", found["OREB"] + found["DREB"])
    for part, whole in (*SHOTS.items(), ("FG3M", "FGM")):
        if found.get(part, 0) > found.get(whole, 999):
            what = "threes in only {} field goals" if whole == "FGM" else "made of {} attempted"
            raise BadCellError(
                part, f"{found[part]} {what.format(found[whole])} is impossible. Correct one"
            )
    never_on = "MIN" in given and not re.search("[1-9]", "".join(given.values()))
    return {} if never_on else found


def pair(value: str) -> tuple[int, int] | None:
    """Returns the two numbers of a cell such as "7-12"."""
    match = _MADE_OF.fullmatch(value)
    return (int(match[1]), int(match[2])) if match else None


def whole(column: str, value: str) -> int:
    if not (match := _WHOLE.fullmatch(value)):
        example = {"MIN": " or a time such as 34:12"} | dict.fromkeys(
            SHOTS, " or a pair such as 7-12"
        )
        remedy = (
            "If a spreadsheet has made a date of it, format the column as text"
            if column in SHOTS
            else "Correct it"
        )
        raise BadCellError(
            column, f"{value!r:.40} is not a whole number{example.get(column, '')}. {remedy}"
        )
    return int(match[1])


def _figures(column: str, value: str) -> dict[str, int]:
    if column in SHOTS and (both := pair(value)):
        return {column: both[0], SHOTS[column]: both[1]}
    if column == "MIN" and (clock := _CLOCK.fullmatch(value)):
        part = int(clock[2]) / 60 if clock[2] else float(clock[3].replace(",", "."))
        return {column: int(clock[1]) + (part >= 0.5)}
    return {column: whole(column, value)}
