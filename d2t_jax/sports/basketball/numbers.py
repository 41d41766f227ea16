"""Traces each number in a sentence to a cell of its brief."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from d2t_jax.corpora.game import Player, Team
from d2t_jax.sports.basketball.brief import Brief
from d2t_jax.sports.basketball.cells import Cell
from d2t_jax.sports.basketball.numerals import unit_after
from d2t_jax.sports.basketball.standing import in_period

_JOINERS = (["-", "of", "-"], ["-", "for", "-"], ["of", "his"], ["of", "their"], ["-"], ["of"])
_FOR_EACH = {"each", "both", "apiece", "piece", "matching", "identical"}
_OF_THE_OPPONENT = re.compile(r"\b(?:forc|allow|held|holding|limit|compared|gave up|giving up)")
_BELITTLING = {"just", "only", "paltry", "dismal", "poor"}
_SHOT_CUES = {
    "FG": {"field", "floor", "FG", "overall", "shooting"},
    "FG3": {"three", "threes", "triples", "arc", "deep", "range", "downtown", "distance", "3Pt"},
    "FT": {"free", "line", "stripe", "FT"},
}
# A field that is listed here can be meant only in a sentence that holds one of its cues.
_CUES = {
    "BENCH": {"bench", "reserves", "unit"},
    "IN-DOUBLE-FIGURES": {"double"},
    "STARTERS-IN-DOUBLE-FIGURES": {"starters"},
    "TEAM-AST": {"assists", "assist", "assisted"},
    "TEAM-TO": {"turnovers", "turnover", "turned"},
    **dict.fromkeys(
        ("TEAM-REB", "TEAM-REB-MARGIN"),
        frozenset(
            {"rebound", "rebounds", "rebounded", "rebounding", "outrebounded", "boards", "glass"}
        ),
    ),
    **dict.fromkeys(("FG3", "TEAM-FG3", "FG3-PCT"), _SHOT_CUES["FG3"] | {"3"}),
    **dict.fromkeys(("FT", "TEAM-FT", "FT-PCT"), _SHOT_CUES["FT"]),
    **{f"COMBINED-{stat}": {"combined", "combining"} for stat in ("PTS", "REB", "AST")},
}


class _Claim(NamedTuple):
    """A number, or a pair such as "7 - of - 12", at tokens `start` up to `end`."""

    start: int
    end: int
    values: tuple[int, ...]
    unit: str | None


def trace(sentence: Sequence[str], brief: Brief) -> list[list[Cell]]:
    """For each number or pair of numbers, the cells behind it: none if the brief lacks it."""
    if (key := tuple(sentence)) not in brief.traced:
        brief.traced[key] = _trace(sentence, brief)
    return brief.traced[key]


def _trace(sentence: Sequence[str], brief: Brief) -> list[list[Cell]]:
    words = set(sentence)
    unused = [c for c in in_period(brief.cells, sentence) if _CUES.get(c.field, words) & words]
    claims = list(_claims(sentence))
    traced: list[list[Cell]] = []
    subjects: list[str] = []
    for index, claim in enumerate(claims):
        since = sentence[claims[index - 1].end if index else 0 : claim.start]
        until = claims[index + 1].start if index + 1 < len(claims) else len(sentence)
        mentioned = (brief.slots.get(token) for token in since)
        subjects = [entity.label for entity in mentioned if isinstance(entity, Player)] or subjects
        others = {player.label for player in brief.players if subjects} - set(subjects)
        before = sentence[: claim.start]
        shot = _shot_type(sentence[claim.end : until]) or _implied_shot_type(claim, before)
        equal = (cell for cell in unused if claim.values[0] in cell.values or cell.versus)
        pool = [cell for cell in equal if cell.owner not in others and _fits(cell, shot)]
        found = _own_cells(claim, pool, before, brief)
        if len(subjects) > 1 and _FOR_EACH & words:
            found = [cell for cell in found if cell.field == found[0].field]
            found = found if set(subjects) <= {cell.owner for cell in found} else []
        elif len(subjects) > 1:
            found = [cell for cell in found if cell.field.startswith("COMBINED")][:1]
        else:
            found = found[:1] or _score_cells(claim, pool)
        if found and _BELITTLING.intersection(before[-1:]) and _is_good_shooting(found[0]):
            found = []
        traced.append(found)
        unused = [cell for cell in unused if cell not in found]
    return traced


def _claims(sentence: Sequence[str]) -> Iterator[_Claim]:
    position = 0
    while position < len(sentence):
        start, position = position, position + 1
        if not sentence[start].isdecimal():
            continue
        if " ".join(sentence[start : start + 3]).startswith("3 - point"):
            continue
        for joiner in _JOINERS:
            last = position + len(joiner)
            if sentence[position:last] == joiner and "".join(sentence[last : last + 1]).isdecimal():
                position = last + 1
                yield _Claim(
                    start, position, (_value(sentence[start]), _value(sentence[last])), None
                )
                break
        else:
            yield _Claim(start, position, (_value(sentence[start]),), unit_after(sentence, start))


def _value(digits: str) -> int:
    return int(digits[:9])  # No cell is so large, and Python refuses thousands of digits.


def _shot_type(following: Sequence[str]) -> str | None:
    """The kind of shot that the words after a number name: "shooting from deep" is a three."""
    phrase = re.split(r" (?:and|,|while|to) ", " ".join(following[:8]))[0].split()
    return next((kind for kind in ("FG3", "FT", "FG") if _SHOT_CUES[kind] & {*phrase}), None)


def _implied_shot_type(claim: _Claim, before: Sequence[str]) -> str | None:
    """With no kind named after it, a figure is of the one kind named before, or of field goals."""
    if claim.unit in ("threes", "free throws"):
        return None
    kinds = {*map(_shot_named, before)} - {None}
    return kinds.pop() if len(kinds) == 1 else "FG"


@functools.lru_cache(4096)
def _shot_named(word: str) -> str | None:
    forms = {word, word.lower().split("-")[0]} - {"line", "shooting"}
    return next((kind for kind, cues in _SHOT_CUES.items() if cues & forms), None)


def _fits(cell: Cell, shot: str | None) -> bool:
    kind = cell.field.removeprefix("TEAM-").removesuffix("-PCT")
    return shot is None or kind not in _SHOT_CUES or kind == shot


def _is_good_shooting(cell: Cell) -> bool:
    if cell.field in ("FG-PCT", "FG3-PCT"):
        return cell.values[0] >= (47 if cell.field == "FG-PCT" else 40)
    return cell.field in ("FG", "FG3") and 2 * cell.values[0] >= cell.values[1]


def _teams_in(tokens: Sequence[str], brief: Brief) -> list[tuple[int, Team]]:
    slots = brief.slots
    named = ((position, slots[token]) for position, token in enumerate(tokens) if token in slots)
    return [(position, entity) for position, entity in named if isinstance(entity, Team)]


def _own_cells(claim: _Claim, pool: list[Cell], before: Sequence[str], brief: Brief) -> list[Cell]:
    """The cells that hold the claim by themselves. A team's must be of the team named last."""
    if teams := _teams_in(before, brief):
        position, team = teams[-1]
        turned = _OF_THE_OPPONENT.search(" ".join(before[position:]))
        pool = [
            cell
            for cell in pool
            if cell.owner != (team if turned else brief.game.opponent(team)).label
        ]
    if claim.unit is None:
        # A bare number about a player reads as points.
        counts = {player.label for player in brief.players if len(claim.values) == 1}
        meant = (cell for cell in pool if cell.owner not in counts or cell.field == "PTS")
        return [cell for cell in meant if cell.values == claim.values]
    # "4 threes" gives the shots made; "on 15 shots" those tried.
    place = -1 if claim.unit == "shots" else 0
    return [c for c in pool if c.unit == claim.unit and c.values[place] == claim.values[0]]


def _score_cells(claim: _Claim, pool: list[Cell]) -> list[Cell]:
    """The same field of both teams."""
    compared = [cell for cell in pool if cell.versus and cell.owner]
    for first, second in itertools.permutations(compared, 2):
        if first.field == second.field and first.values + second.values == claim.values:
            return [first, second]
    return []
