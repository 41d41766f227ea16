"""Tells text that its brief supports from text that it does not, and keeps the former.

The rules err towards refusing: a lost training sentence costs little, and a false one teaches
the generator to invent.
"""

from collections.abc import Sequence

from d2t_jax.corpora.tokens import split_at_stops
from d2t_jax.sports.basketball.brief import Brief
from d2t_jax.sports.basketball.cells import Cell
from d2t_jax.sports.basketball.edits import as_opening, versions
from d2t_jax.sports.basketball.numbers import trace
from d2t_jax.sports.basketball.standing import standing_holds
from d2t_jax.sports.basketball.wording import wording_holds


def told(tokens: Sequence[str], brief: Brief) -> list[Cell]:
    """The cells that a paragraph states."""
    traced = (cells for sentence in split_at_stops(tokens) for cells in trace(sentence, brief))
    return [cell for cells in traced for cell in cells]


def is_supported(tokens: Sequence[str], brief: Brief) -> bool:
    """Whether every sentence holds, and the paragraph states no cell twice."""
    stated = told(tokens, brief)
    holds = all(_holds(sentence, brief) for sentence in split_at_stops(tokens))
    return holds and len(stated) == len(set(stated))


def supported_part(sentences: Sequence[Sequence[str]], brief: Brief) -> list[str]:
    """What the brief supports of a human paragraph. It is empty unless it states some cell."""
    kept: list[str] = []
    for index, sentence in enumerate(sentences):
        for version in versions(sentence, brief):
            if index and not kept:
                version = as_opening(version, brief)
            opens = not kept and any(token in brief.slots for token in version)
            # Only a sentence that introduces its subject may go without a fact.
            worthwhile = opens or (bool(kept) and bool(told(version, brief)))
            if worthwhile and is_supported(kept + version, brief):
                kept += version
                break
    return kept if told(kept, brief) else []


def _holds(sentence: Sequence[str], brief: Brief) -> bool:
    if sentence[-1] != "." or not wording_holds(sentence, brief):
        return False
    traced = trace(sentence, brief)
    return all(traced) and standing_holds(sentence, [cell for c in traced for cell in c], brief)
