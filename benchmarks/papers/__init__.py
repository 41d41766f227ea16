"""The papers' tables, filled in from the test outputs that benchmarks/outputs holds."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from d2t_jax.metrics.significance import Interval, compare
from d2t_jax.metrics.tally import Tally

OUTPUTS = Path(__file__).parent.with_name("outputs")
CONTENT = ("cs_precision", "cs_recall", "cs_f", "co")


def stored(name: str) -> Path:
    return OUTPUTS / f"{name}.test.txt.gz"


def with_margins(tally: Tally, names: Iterable[str]) -> list[str]:
    """Returns the named scores, each with half the width of its 95% interval."""
    scores = compare([tally])[0].scores
    return [_with_margin(scores[name]) for name in names]


def _with_margin(interval: Interval) -> str:
    return f"{interval.value:.1f} ± {(interval.high - interval.low) / 2:.1f}"


def as_markdown(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Returns a table. A short row ends in empty cells."""
    filled = ([*row, *[""] * (len(headings) - len(row))] for row in rows)
    return "\n".join(f"| {' | '.join(x)} |" for x in (headings, ["---"] * len(headings), *filled))
