"""What the TFDS builders store of a game. It loads no JAX, so that workers start quickly."""

import json
from collections.abc import Iterable
from typing import Any

from d2t_jax.macro.candidates import Candidates
from d2t_jax.macro.systems.interface import Aligned, System

SEPARATOR = "<P>"  # It stands between the units of a planner's input.
_NO_PLANNER = {"units": "", "gold_units": "", "choices": "{}", "pointers": []}


def records(aligned: Iterable[Aligned], system: System) -> list[dict[str, Any]]:
    """Returns a record for each game. Its `pointers` count the choices from 0."""
    found = []
    for each in aligned:
        planned = _for_planner(each, system.candidates) if system.candidates else _NO_PLANNER
        pairs = [{"source": source, "target": target} for source, target in system.pairs(each)]
        found.append({**planned, "pairs": pairs})
    return found


def _for_planner(aligned: Aligned, candidates: Candidates) -> dict[str, Any]:
    """Returns the planner's fields. Gold candidates that are not offered come after the others."""
    offered = candidates.offered(aligned.game)
    learned = candidates.learned(aligned.target, offered)
    choices = list(dict.fromkeys(offered + learned))
    read = candidates.planner_input(aligned.game, choices)
    at_inference = len(read.units) if candidates.composed else len(offered)
    return {
        "units": f" {SEPARATOR} ".join(read.units[:at_inference]),
        "gold_units": " ".join(f"{SEPARATOR} {unit}" for unit in read.units[at_inference:]),
        "choices": json.dumps(
            {
                "plans": choices,
                "members": read.members,
                "enumerated": len(offered),
                "gold": aligned.gold,
            }
        ),
        "pointers": [choices.index(labels) for labels in learned],
    }
