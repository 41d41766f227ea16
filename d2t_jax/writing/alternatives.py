"""Further texts from a writer of briefs, each of which has passed the same guard as the first."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from d2t_jax.writing.drafting import offers
from d2t_jax.writing.games.summary import Summary
from d2t_jax.writing.tables.description import Description
from d2t_jax.writing.writer import Brief, Writer

_Written = TypeVar("_Written", Summary, Description)


def with_alternatives(
    write: Callable[[Writer], list[_Written]],
    writer: Writer,
    accepts: Callable[[str, Brief], bool],
    count: int,
    offered: Callable[[Iterable[str]], tuple[str, ...]],
) -> list[_Written]:
    """Returns `write(writer)`, with the texts that each brief's next sound candidates make.

    Args:
        write: Drafts a text for each input with the writer that it is given.
        writer: Offers several candidates for each brief.
        accepts: The guard that `write` applies.
        count: How many times each input is drafted.
        offered: Is given all of an input's texts, and returns its alternatives.
    """
    by_rank = [write(_at_rank(writer, accepts, rank)) for rank in range(count)]
    return [
        dataclasses.replace(own[0], alternatives=offered(each.text for each in own))
        for own in zip(*by_rank, strict=True)
    ]


def _at_rank(writer: Writer, accepts: Callable[[str, Brief], bool], rank: int) -> Writer:
    """Returns a writer that gives each brief its sound candidate of this rank, counted from 0.

    A brief that has too few sound candidates gets its best one again.
    """
    if rank == 0:
        return writer

    def write(briefs: Sequence[Brief]) -> list[list[str]]:
        chosen = []
        for brief, texts in zip(briefs, offers(writer, briefs), strict=True):
            sound = [text for text in texts if accepts(text, brief)]
            chosen.append([sound[rank]] if rank < len(sound) else sound[:1])
        return chosen

    return write
