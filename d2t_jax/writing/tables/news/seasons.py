"""Whether a measure follows the months of the year."""

import calendar
from collections.abc import Iterator

import numpy as np

from d2t_jax.writing.tables.findings import Finding
from d2t_jax.writing.tables.groups import explained, grouped
from d2t_jax.writing.tables.layout import Layout
from d2t_jax.writing.tables.measures import Measure

_FEWEST_MONTHS = 24
_SEASONAL = 0.6  # The share of the monthly means' variance, without the trend, that is needed.


def season(layout: Layout, measure: Measure) -> Iterator[Finding]:
    """Yields the months of the year in which a measure is highest and lowest."""
    timeline = layout.timeline
    if timeline is None or not (timeline.has_months and measure.has_a_mean):
        return
    years, months = timeline.keys // 10_000, timeline.keys // 100 % 100
    is_dated = layout.rows & (timeline.keys >= 0)
    monthly = grouped(12 * years + months - 1, measure.numbers, is_dated)
    if len(monthly.keys) < _FEWEST_MONTHS or len(np.unique(monthly.keys % 12)) < 12:
        return
    # Each month is set against the year around it, so that a trend is not taken for a season.
    figures = monthly.figures("mean")
    swings = figures[6:-5] - np.convolve(figures, np.ones(12) / 12, "valid")
    share = explained(monthly.keys[6:-5] % 12, swings, np.ones(len(swings), bool))
    groups = grouped(months, measure.numbers, is_dated)
    means = groups.figures("mean")
    is_slight = np.ptp(means) < 0.08 * np.ptp(figures)
    if share < _SEASONAL or is_slight or len(swings) < _FEWEST_MONTHS:
        return
    high, low = (calendar.month_name[groups.keys[x]] for x in (means.argmax(), means.argmin()))
    most, least = (measure.written(x, "mean") for x in (means.max(), means.min()))
    be, noun = layout.be(is_plural=measure.is_plural), measure.named("mean")
    ends = f"{be} highest in {high}, at {most}, and lowest in {low}, at {least}"
    yield Finding(
        kind="season",
        columns=(measure.at, timeline.at),
        weight=0.5 + 0.4 * share,
        facts=(
            f"month of the year with the highest {noun}: {high}, {most}",
            f"month of the year with the lowest {noun}: {low}, {least}",
        ),
        wordings=(layout.sentence(f"{measure.subject('mean')} {ends}"),),
    )
