"""How `d2t score` and `d2t evaluate` print their figures."""

import json
from collections.abc import Sequence
from typing import Any

import click

format_option = click.option(
    "--format", "form", type=click.Choice(["table", "json"]), default="table", show_default=True
)

_HEADINGS = {
    "bleu": "BLEU",
    "parent_precision": "PARENT P",
    "parent_recall": "PARENT R",
    "parent_f": "PARENT F",
}
_PLAN_HEADINGS = {"cs_precision": "CS P", "cs_recall": "CS R", "cs_f": "CS F", "co": "CO"}
_PLAN_SETTINGS = "over the plans' teams and players, duplicates kept"


def sheet(scores: dict[str, float], found: Sequence[Any], form: str) -> str:
    """The scores of the games or tables `found`, with their settings."""
    from d2t_jax.corpora.table import Table
    from d2t_jax.metrics import bleu, tables

    if isinstance(found[0], Table):
        settings = tables.settings(found[0])
        shown = _grid(scores, [table.overlap for table in found], settings)
    elif "bleu" in scores:
        settings = {"bleu": bleu.SETTINGS}
        shown = f"BLEU  {scores['bleu']:6.2f}  ({bleu.SETTINGS})"
    else:
        settings = {"cs": _PLAN_SETTINGS, "co": _PLAN_SETTINGS}
        figures = (f"{heading} {scores[key]:.2f}" for key, heading in _PLAN_HEADINGS.items())
        shown = f"{'  '.join(figures)}  ({_PLAN_SETTINGS})"
    return json.dumps({**scores, "settings": settings}) if form == "json" else shown


def _grid(scores: dict[str, float], marks: list[bool | None], settings: dict[str, str]) -> str:
    """A line for all the tables and for each subset of them, then the settings."""
    subsets = (
        ("All", "", len(marks)),
        ("Overlap", "overlap_", marks.count(True)),
        ("Non-overlap", "nonoverlap_", marks.count(False)),
    )
    lines = [f"{'Tables':>19}" + "".join(f"{heading:>10}" for heading in _HEADINGS.values())]
    lines += [
        f"{name:<11}{count:>8}" + "".join(f"{scores[prefix + key]:10.2f}" for key in _HEADINGS)
        for name, prefix, count in subsets
        if count
    ]
    return "\n".join([*lines, "", *(f"{k.upper():<8}{text}" for k, text in settings.items())])
