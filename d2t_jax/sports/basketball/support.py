"""Tells text that its brief supports from text that it does not, and keeps the former.

The rules err towards refusing: a lost training sentence costs little, and a false one teaches
the generator to invent.
"""

import re
from collections.abc import Iterator, Sequence

from d2t_jax.sports.basketball.brief import Brief
from d2t_jax.sports.basketball.cells import Cell
from d2t_jax.sports.basketball.edits import as_opening, versions
from d2t_jax.sports.basketball.numbers import trace
from d2t_jax.sports.basketball.standing import standing_holds
from d2t_jax.sports.basketball.wording import wording_holds


def split_sentences(tokens: Sequence[str]) -> Iterator[list[str]]:
    for sentence in re.split(r"(?<= [.!?]) ", " ".join(tokens)):
        if sentence:
            yield sentence.split()


def told(tokens: Sequence[str], brief: Brief) -> list[Cell]:
    """The cells that a paragraph states."""
    traced = (cells for sentence in split_sentences(tokens) for cells in trace(sentence, brief))
    return [cell for cells in traced for cell in cells]


def is_supported(tokens: Sequence[str], brief: Brief) -> bool:
    """Whether every sentence holds, and the paragraph states no cell twice."""
    stated = told(tokens, brief)
    holds = all(_holds(sentence, brief) for sentence in split_sentences(tokens))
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
