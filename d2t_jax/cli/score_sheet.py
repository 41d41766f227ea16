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
_CONTENT_HEADINGS = {"cs_precision": "CS P", "cs_recall": "CS R", "cs_f": "CS F", "co": "CO"}
_PLAN_SETTINGS = "over the plans' teams, players and events, each counted once"


def sheet(
    scores: dict[str, float],
    found: Sequence[Any],
    form: str,
    *,
    extractor: str | None = None,
    distinct: bool = False,
) -> str:
    """The scores of the games or tables `found`, with their settings."""
    from d2t_jax.data.tables.table import Table
    from d2t_jax.metrics import bleu, tables

    if isinstance(found[0], Table):
        settings = tables.settings(found[0])
        shown = _grid(scores, [table.overlap for table in found], settings)
        return json.dumps({**scores, "settings": settings}) if form == "json" else shown
    settings, lines = {}, []
    if "bleu" in scores:
        from d2t_jax.macro.extraction.model import find_extractor

        name = find_extractor(found[0].corpus, extractor)[1].name
        how = f"extractor {name}, duplicates {'dropped' if distinct else 'kept'}"
        settings = {"bleu": bleu.SETTINGS, **dict.fromkeys(("rg", "cs", "co"), how)}
        lines += [
            f"BLEU  {scores['bleu']:6.2f}  ({bleu.SETTINGS})",
            f"RG # {scores['rg_count']:.2f}  RG P {scores['rg_precision']:.2f}  "
            f"{_content(scores)}  ({how})",
        ]
    elif "co" in scores:
        settings = dict.fromkeys(("cs", "co"), _PLAN_SETTINGS)
        lines.append(f"{_content(scores)}  ({_PLAN_SETTINGS})")
    for prefix, title in (("plan", "Plans against gold"), ("follows", "Texts against plans")):
        if f"{prefix}_co" in scores:
            settings[prefix] = _PLAN_SETTINGS
            lines.append(f"{title}: {_content(scores, prefix + '_')}  ({_PLAN_SETTINGS})")
    return json.dumps({**scores, "settings": settings}) if form == "json" else "\n".join(lines)


def _content(scores: dict[str, float], prefix: str = "") -> str:
    return "  ".join(
        f"{name} {scores[prefix + key]:.2f}" for key, name in _CONTENT_HEADINGS.items()
    )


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
