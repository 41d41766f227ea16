"""What is worth saying about teams, one thing at a time.

Given a whole line, the generator reaches for the same few cells. Shown only a topic's, it
writes about those.
"""

import dataclasses
from collections.abc import Iterator

from d2t_jax.sports.basketball.brief import Brief, news

_PERIODS = ("Q1", "Q2", "Q3", "Q4", "HALF1", "HALF2")
_OF_ONE_TEAM = (
    ("TEAM-AST", "TEAM-TO"),
    ("IN-DOUBLE-FIGURES",),
    ("BENCH",),
    ("FG-PCT", "FG3-PCT"),
    ("TEAM-FT",),
    ("TEAM-TO",),
    ("TEAM-AST",),
    ("TEAM-REB",),
)
_CLEAR_EDGE = 5


def topics(brief: Brief) -> Iterator[Brief]:
    """The brief of a paragraph about teams, narrowed to each untold topic."""
    for fields in _contests(brief) if len(brief.teams) == 2 else _OF_ONE_TEAM:
        shown = [cell for cell in brief.cells if cell.field in fields]
        if len(shown) == len(fields) * len(brief.entities):
            # Percentages and shooting lines are the same news, so hiding one would hide both.
            same = set(map(news, shown))
            hidden = [cell for cell in brief.cells if news(cell) not in same]
            history = dataclasses.replace(brief.history, told=brief.history.told.union(hidden))
            yield dataclasses.replace(brief, history=history)


def _contests(brief: Brief) -> list[tuple[str, ...]]:
    """The winner's two best periods, and then the other columns where a team has a clear edge."""
    winner = brief.game.winner.label
    edges: dict[str, int] = {}
    for cell in brief.cells:
        sign = 1 if cell.owner == winner else -1
        edges[cell.field] = edges.get(cell.field, 0) + sign * cell.values[0]
    told = any(cell.field in _PERIODS for cell in brief.history.told)
    periods = sorted((x for x in _PERIODS if edges.get(x, 0) > 0), key=lambda x: -edges[x])
    others = [x for x in ("TEAM-REB", "TEAM-TO", "TEAM-AST") if abs(edges.get(x, 0)) >= _CLEAR_EDGE]
    found = [(field,) for field in (*periods[: 0 if told else 2], *others)]
    return [*found, ("FG-PCT", "FG3-PCT"), ("TEAM-AST", "TEAM-TO"), ("TEAM-FT",)]
