"""Further texts from a writer of briefs, each of which has passed the same guard as the first."""

from collections.abc import Callable, Sequence

from d2t_jax.writing.drafting import offers
from d2t_jax.writing.writer import Brief, Writer


def at_rank(writer: Writer, accepts: Callable[[str, Brief], bool], rank: int) -> Writer:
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
