"""Traces each number in a paragraph to a cell of its brief."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from d2t_jax.corpora.game import Player
from d2t_jax.plans.brief import Brief
from d2t_jax.plans.cells import Cell
from d2t_jax.plans.numerals import unit_after

_JOINERS = (["-", "of", "-"], ["-", "for", "-"], ["of", "his"], ["of", "their"], ["-"], ["of"])
_FOR_EACH = {"each", "both", "apiece", "matching", "identical"}
# Where a sentence holds one of a field's cues, and only there, its cell can be meant.
_CUES = {
    "Q1": {"first", "opening", "one"},
    "Q2": {"second"},
    "Q3": {"third"},
    "Q4": {"fourth", "final"},
    "HALF1": {"half", "halftime", "break", "intermission"},
    "HALF1-MARGIN": {"half", "halftime", "break", "intermission"},
    "HALF2": {"half", "halftime"},
    "BENCH": {"bench", "reserves", "unit"},
    "TEAM-REB": {"rebounds", "rebounded", "rebounding", "rebound", "boards", "glass"},
    "TEAM-AST": {"assists", "assist", "assisted"},
    "TEAM-TO": {"turnovers", "turnover", "turned"},
    "TEAM-FG3": {"three", "threes", "arc", "deep", "range", "3Pt", "3", "downtown"},
    "FG3": {"three", "threes", "arc", "deep", "range", "3Pt", "3", "downtown", "triples"},
    "FG3-PCT": {"three", "threes", "arc", "deep", "range", "3", "downtown"},
    **{field: {"free", "line", "stripe", "FT"} for field in ("FT", "TEAM-FT", "FT-PCT")},
    **{f"COMBINED-{stat}": {"combined", "combining"} for stat in ("PTS", "REB", "AST")},
}
_SHOT_CUES = {
    "FG": {"field", "floor", "FG", "overall", "shooting"},
    "FG3": _CUES["FG3"] - {"3"},
    "FT": _CUES["FT"],
}


@dataclass(frozen=True)
class _Claim:
    start: int
    end: int
    values: tuple[int, ...]
    unit: str | None


def trace(sentence: Sequence[str], brief: Brief) -> list[list[Cell]]:
    """For each number or pair of numbers, the cells behind it: none if the brief lacks it."""
    words = set(sentence)
    cells = [cell for cell in brief.cells if _CUES.get(cell.field, words) & words]
    claims = list(_claims(sentence))
    traced: list[list[Cell]] = []
    subjects: list[str] = []
    for index, claim in enumerate(claims):
        since = sentence[claims[index - 1].end if index else 0 : claim.start]
        mentioned = (brief.slots.get(token) for token in since)
        subjects = [e.label for e in mentioned if isinstance(e, Player)] or subjects
        others = {player.label for player in brief.players if subjects} - set(subjects)
        until = claims[index + 1].start if index + 1 < len(claims) else len(sentence)
        shot = _shot_type(sentence[claim.end : until])
        used = {cell for cells_used in traced for cell in cells_used}
        pool = [c for c in cells if c.owner not in others and _fits(c, shot) and c not in used]
        found = _behind(claim, pool)
        shared = len(subjects) > 1 and bool(_FOR_EACH & words)
        if shared:
            found = found if set(subjects) <= {cell.owner for cell in found} else []
        elif len(claim.values) == 1:
            found = found[:1]
        traced.append(found)
    return traced


def _claims(sentence: Sequence[str]) -> Iterator[_Claim]:
    position = 0
    while position < len(sentence):
        start, position = position, position + 1
        shot_type = sentence[start] == "3" and {"point", "pointers"} & {
            *sentence[start : start + 3]
        }
        if not sentence[start].isdecimal() or shot_type:
            continue
        for joiner in _JOINERS:
            last = position + len(joiner)
            if sentence[position:last] == joiner and "".join(sentence[last : last + 1]).isdecimal():
                position = last + 1
                yield _Claim(start, position, (int(sentence[start]), int(sentence[last])), None)
                break
        else:
            yield _Claim(start, position, (int(sentence[start]),), unit_after(sentence, start))


def _shot_type(following: Sequence[str]) -> str | None:
    """The kind of shot that the words after a number name first."""
    named = (kind for word in following[:5] for kind, cues in _SHOT_CUES.items() if word in cues)
    kinds = list(named)
    return (
        ("FG3" if "FG3" in kinds[:2] and "and" not in following[:5] else kinds[0])
        if kinds
        else None
    )


def _fits(cell: Cell, shot: str | None) -> bool:
    kind = cell.field.removeprefix("TEAM-").removesuffix("-PCT")
    return shot is None or kind not in _SHOT_CUES or kind == shot


def _behind(claim: _Claim, pool: Sequence[Cell]) -> list[Cell]:
    if len(claim.values) == 1:
        (value,) = claim.values
        if claim.unit is None:
            return [cell for cell in pool if cell.values == (value,)]
        # "4 threes" gives the shots made; "on 15 shots" those tried.
        fitting = (cell for cell in pool if cell.unit == claim.unit)
        return [cell for cell in fitting if value == cell.values[-(claim.unit == "shots")]]
    if pairs := [cell for cell in pool if cell.values == claim.values]:
        return pairs[:1]
    # A score: the same field of both teams.
    for first in (cell for cell in pool if cell.values == claim.values[:1]):
        for second in (cell for cell in pool if cell.values == claim.values[1:]):
            if first.field == second.field and first.owner != second.owner:
                return [first, second]
    return []
