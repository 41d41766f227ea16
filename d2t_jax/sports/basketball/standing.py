"""Whether a sentence puts the right team ahead, and in the right part of the game."""

import re
from collections.abc import Sequence

from d2t_jax.corpora.game import Team
from d2t_jax.sports.basketball.brief import Brief
from d2t_jax.sports.basketball.cells import Cell

_QUARTER = r"(?: -)? (?:quarter|period|frame)"
_PERIODS = {
    "Q1": re.compile(rf"(?:first|opening){_QUARTER}|after one\b"),
    "Q2": re.compile(rf"second{_QUARTER}"),
    "Q3": re.compile(rf"third(?:{_QUARTER}| [,.])"),
    "Q4": re.compile(rf"(?:fourth|final){_QUARTER}|the fourth\b"),
    "HALF1": re.compile(r"first(?: -)? half|(?<!after )(?<!of )(?:halftime|the half|the break)"),
    "HALF2": re.compile(r"second(?: -)? half|after (?:halftime|the half|the break)"),
}
_BEHIND = re.compile(
    r"\b(?:trail|deficit|fell|lost|(?:were|was|got|being) (?:also )?out(?: - )?(?:scor|reb|shot))"
)
_AHEAD = re.compile(
    r"\b(?:out(?: - )?(?:scor|reb|shot)|won|winning|led|lead|advantage|edge|superior|better"
    r"|domina|more\b)"
)


def in_period(cells: Sequence[Cell], sentence: Sequence[str]) -> list[Cell]:
    """The cells for the periods that the sentence names, or else those for the whole game."""
    text = " ".join(sentence)
    named = {period for period, phrase in _PERIODS.items() if phrase.search(text)}

    def fits(field: str) -> bool:
        period = field.removesuffix("-MARGIN")
        return period in named if period in _PERIODS else not named or field == "RECORD"

    return [cell for cell in cells if fits(cell.field)]


def standing_holds(sentence: Sequence[str], stated: Sequence[Cell], brief: Brief) -> bool:
    """If the sentence has its first team ahead or behind, its first comparison must agree."""
    first = next((brief.slots[token] for token in sentence if token in brief.slots), None)
    cell = next((cell for cell in stated if cell.versus), None)
    if not isinstance(first, Team) or cell is None:
        return True
    text = " ".join(sentence)
    behind = bool(_BEHIND.search(text))
    is_result = sum(other.field == "SCORE" for other in stated) == 2
    if not (behind or is_result or _AHEAD.search(text)):
        return True
    own = (cell.owner or brief.game.winner.label) == first.label
    higher = (cell.versus == "+") == own
    return cell.versus != "=" and (higher != (cell.field == "TEAM-TO")) != behind
