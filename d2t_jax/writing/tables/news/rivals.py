"""Which of two like counts stayed ahead, as boys did of girls in each year's births."""

from collections.abc import Iterator

import numpy as np

from d2t_jax.writing.tables.findings import Finding
from d2t_jax.writing.tables.groups import correlation
from d2t_jax.writing.tables.layout import Layout
from d2t_jax.writing.tables.measures import Measure

_WIDEST = 1.5  # Counts that differ by more than this factor are not of like things.
_IN_STEP = 0.95  # The rank correlation from which a second course would repeat the first.


def in_step(layout: Layout, measure: Measure) -> Iterator[Finding]:
    """Yields which was higher, if a count moved with the one before it and never crossed it."""
    timeline = layout.timeline
    other = next((x for x in layout.measures if x.at == measure.at - 1), None)
    if timeline is None or other is None or not (measure.counted and other.counted):
        return
    if timeline.grain not in ("year", "month") or len(timeline.moments) != layout.size:
        return
    ahead, behind = sorted((other, measure), key=lambda x: -np.nansum(x.numbers))
    is_close_behind = (behind.numbers < ahead.numbers) & (ahead.numbers < _WIDEST * behind.numbers)
    if not is_close_behind.all():
        return
    if correlation(ahead.numbers, behind.numbers, layout.rows) >= _IN_STEP:
        words = f"{ahead.counted} outnumbered {behind.counted} in every {timeline.grain}"
        yield Finding(
            kind="relation",
            columns=(measure.at, other.at),
            weight=0.9,
            facts=(words,),
            wordings=(layout.sentence(words),),
        )
