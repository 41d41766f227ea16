"""Reads one of ESPN's sentences about a play, as in "Abel singled, Boyd scored" and the like."""

import re
from collections.abc import Collection
from typing import NamedTuple

from d2t_jax.sports.baseball.files.events import AUTOMATIC_RUNNER
from d2t_jax.writing.games.resolve import plain_key

_NAME = r"(?:[\w.'’-]+ ){0,2}[\w.'’-]+"  # Of up to three words, as in "on De Leon wild pitch".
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
    "Wild Pitch": f"on (?:{_NAME} )?wild pitch",
    "Passed Ball": f"on (?:{_NAME} )?passed ball",
    "Balk": f"on (?:{_NAME} )?balk",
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
# A full stop ends a clause unless it follows an initial or "Jr".
_BREAK = re.compile(r"[,;] | and |(?<=\w\w\w)\. |(?<=\))\. |\.$")
_SCORED = re.compile(r"(?P<name>.+?) (?:scored|scores|stole home)\b(?P<how>.*)")
_CAUSES = {"error": "Error", "wild pitch": "Wild Pitch", "passed ball": "Passed Ball"}
_POSITION = r"(?:\w+ baseman|\w+ fielder|shortstop|catcher|pitcher)"
_ERRING = re.compile(rf"error by (?:{_POSITION} ?)?(?P<name>.*)")
# As in "scored on wild pitch by Ames" and "scored on Ames wild pitch".
_THROWER = re.compile(r"(?:wild pitch|balk) by (?:pitcher )?(.+)|on (?!a )(.+) (?:wild pitch|balk)")


class Scorer(NamedTuple):
    """`cause` is the event that let a runner score, where that was not the batter's doing."""

    name: str
    cause: str | None


def event_of(text: str) -> str | None:
    if not (found := _EVENT.search(text)):
        return None
    event = list(_WORDS)[(found.lastindex or 1) - 1]
    return "Stolen Base Home" if event == "Stolen Base" and "stole home" in text else event


def runners_out(text: str) -> int:
    return len(_RUNNER_OUT.findall(text))


def scorers(text: str, batting: Collection[str]) -> list[Scorer]:
    found = []
    for clause in _BREAK.split(text):
        if scored := _SCORED.fullmatch(clause):
            causes = (event for words, event in _CAUSES.items() if words in scored["how"])
            cause = "Stolen Base Home" if "stole home" in clause else next(causes, None)
            found.append(Scorer(_whole_name(scored["name"], batting), cause))
    return found


def erring_fielder(text: str, fielding: Collection[str]) -> str | None:
    """Returns who made the play's error. Of two, it is the one on which a run scored."""
    errors = [(x, found["name"]) for x in _BREAK.split(text) if (found := _ERRING.search(x))]
    names = [name for clause, name in errors if "scored" in clause] or [x for _, x in errors]
    return _whole_name(names[0], fielding) if names and names[0] else None


def thrower(text: str, fielding: Collection[str]) -> str | None:
    """Returns the pitcher whom the text blames for a wild pitch or a balk."""
    for clause in _BREAK.split(text):
        found = _THROWER.search(clause)
        if found and (name := _whole_name(found[1] or found[2], fielding)) in fielding:
            return name
    return None


def _whole_name(short: str, names: Collection[str]) -> str:
    """Returns the one player whom "Ames" or "J. Ames" can mean, or else those words."""
    short = short.strip()
    found = re.match(r"(\w)\w?\. ?(?=\w)", short)
    initial, surname = (found[1], short[found.end() :]) if found else ("", short)
    wanted = f" {plain_key(surname)} "
    fitting = {
        x
        for x in names
        if wanted in f" {plain_key(x)} " and plain_key(x).startswith(plain_key(initial))
    }
    last = {x for x in fitting if not plain_key(x).startswith(wanted.lstrip())} or fitting
    if len(last) == 1:
        return last.pop()
    # A sentence that ends in a short word, such as "Ng" or "Jr.", runs on into the next name.
    _, stop, rest = surname.rpartition(". ")
    return _whole_name(rest, names) if stop and not fitting else short[:80]
