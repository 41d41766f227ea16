"""The names of baseball's events, as the MLB corpus spells them, and the codes that mean them."""

import functools
import re

AUTOMATIC_RUNNER = "Runner Placed On Base"
UNEXPLAINED_RUN = "Runner Advance"
_BASES = ("1B", "2B", "3B", "Home")
_ON_THE_BASES = (
    "Stolen Base",
    "Caught Stealing",
    "Pickoff",
    "Pickoff Error",
    "Pickoff Caught Stealing",
)
# These do not end a batter's turn.
BETWEEN_PITCHES = frozenset(
    [
        *_ON_THE_BASES,
        *(f"{event} {base}" for event in _ON_THE_BASES for base in _BASES),
        *("Wild Pitch", "Passed Ball", "Balk", "Error", "Defensive Indiff", "Umpire Review"),
        *("Runner Out", "Runner Advance", "Runner Double Play", "Runner Interference"),
        AUTOMATIC_RUNNER,
    ]
)
# The least number of outs that each makes. A batter can strike out and still reach base.
OUTS_MADE = {
    **dict.fromkeys(("Groundout", "Flyout", "Pop Out", "Lineout", "Forceout", "Field Out"), 1),
    **dict.fromkeys(("Bunt Groundout", "Bunt Pop Out", "Bunt Lineout", "Fielders Choice Out"), 1),
    **dict.fromkeys(("Grounded Into Dp", "Double Play", "Strikeout - Dp"), 2),
    **dict.fromkeys(("Sac Fly Dp", "Sacrifice Bunt Dp"), 2),
    "Triple Play": 3,
}
KNOWN_EVENTS = frozenset(
    [
        *BETWEEN_PITCHES,
        *OUTS_MADE,
        *("Single", "Double", "Triple", "Home Run", "Walk", "Intent Walk", "Hit By Pitch"),
        *("Strikeout", "Sac Fly", "Sac Bunt", "Field Error", "Fielders Choice", "Batter Out"),
        *("Fan Interference", "Batter Interference", "Catcher Interference"),
    ]
)
# Other spellings, in lower case and with only their letters and digits.
_CODES = {
    "Single": "1b",
    "Double": "2b|groundruledouble",
    "Triple": "3b",
    "Home Run": "hr|homer|grandslam",
    "Walk": "bb|baseonballs",
    "Intent Walk": "ibb|intentionalwalk",
    "Hit By Pitch": "hbp",
    "Strikeout": "k|so",
    "Pop Out": "popup|foulout",
    "Sac Fly": "sf|sacrificefly",
    "Sac Bunt": "sh|sacrifice(?:bunt)?",
    "Field Error": "reachedonerror|roe",
    "Grounded Into Dp": "gi?dp|groundedintodoubleplay",
    "Strikeout - Dp": "strikeoutdoubleplay",
    "Sac Fly Dp": "sacflydoubleplay",
    "Sacrifice Bunt Dp": "sacbuntdoubleplay",
    "Triple Play": "(?:groundedinto|strikeout)tripleplay",
    "Catcher Interference": "catcherinterf",
    "Balk": "(?:forced|disengagement)(?:balk|violation)",
    "Runner Out": "otherout",
    "Runner Advance": "otheradvance",
    "Runner Double Play": "csdoubleplay",
    "Defensive Indiff": "defensiveindifference",
    AUTOMATIC_RUNNER: "runnerplaced|(?:automatic|ghost)runner",
}


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


@functools.lru_cache(1024)
def event_named(name: str) -> str:
    """Returns the corpus's name for an event such as "home_run". An unknown one keeps its own."""
    spellings = {event: _key(event) for event in KNOWN_EVENTS}.items()
    known = (
        event for event, keys in (*spellings, *_CODES.items()) if re.fullmatch(keys, _key(name))
    )
    return next(known, name.title())
