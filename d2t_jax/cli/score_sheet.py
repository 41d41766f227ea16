"""How `d2t score` and `d2t evaluate` print their figures."""

import json
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from d2t_jax.metrics.significance import Comparison

format_option = click.option(
    "--format", "form", type=click.Choice(["table", "json"]), default="table", show_default=True
)

_HEADINGS = {
    "bleu": "BLEU",
    "parent_precision": "PARENT P",
    "parent_recall": "PARENT R",
    "parent_f": "PARENT F",
}
_RELATION_HEADINGS = {"rg_count": "RG #", "rg_precision": "RG P"}
_PLAN_TITLES = {"plan": "Plans against gold", "follows": "Texts against plans"}
_SUBSET_TITLES = {"overlap": "Overlap", "nonoverlap": "Non-overlap"}
_CONTENT_HEADINGS = {"cs_precision": "CS P", "cs_recall": "CS R", "cs_f": "CS F", "co": "CO"}
_PLAN_SETTINGS = "over the plans' teams, players and events, each counted once"


def settings_of(
    names: Collection[str],
    found: Sequence[Any],
    *,
    extractor: str | None = None,
    distinct: bool = False,
) -> dict[str, str]:
    """Says in words how the named scores of the games or tables `found` are computed."""
    from d2t_jax.data.tables.table import Table
    from d2t_jax.metrics import bleu, tables

    if isinstance(found[0], Table):
        return tables.settings(found[0])
    settings = {}
    if "bleu" in names:
        from d2t_jax.macro.extraction.model import find_extractor

        name = find_extractor(found[0].corpus, extractor)[1].name
        how = f"extractor {name}, duplicates {'dropped' if distinct else 'kept'}"
        settings = {"bleu": bleu.SETTINGS, "rg": how, "cs": how, "co": how}
    elif "co" in names:
        settings = {"cs": _PLAN_SETTINGS, "co": _PLAN_SETTINGS}
    for prefix in _PLAN_TITLES:
        if f"{prefix}_co" in names:
            settings[prefix] = _PLAN_SETTINGS
    return settings


def sheet(
    scores: dict[str, float],
    found: Sequence[Any],
    form: str,
    *,
    extractor: str | None = None,
    distinct: bool = False,
) -> str:
    """Returns one system's scores on the games or tables `found`, with their settings."""
    settings = settings_of(scores, found, extractor=extractor, distinct=distinct)
    if form == "json":
        return json.dumps({**scores, "settings": settings})
    if "parent_f" in scores:
        return _grid(scores, [table.overlap for table in found], settings)
    lines = []
    if "bleu" in scores:
        lines.append(f"BLEU  {scores['bleu']:6.2f}  ({settings['bleu']})")
        lines.append(
            f"RG # {scores['rg_count']:.2f}  RG P {scores['rg_precision']:.2f}  "
            f"{_content(scores)}  ({settings['rg']})"
        )
    elif "co" in scores:
        lines.append(f"{_content(scores)}  ({_PLAN_SETTINGS})")
    for prefix, title in _PLAN_TITLES.items():
        if prefix in settings:
            lines.append(f"{title}: {_content(scores, prefix + '_')}  ({_PLAN_SETTINGS})")
    return "\n".join(lines)


def comparison_sheet(
    systems: Sequence[tuple[str, "Comparison"]], settings: dict[str, str], form: str
) -> str:
    """Returns each system's scores with their intervals, and its differences from the first."""
    if form == "json":
        listed = [
            {
                "system": name,
                "scores": {key: x._asdict() for key, x in result.scores.items()},
                "differences": {key: x._asdict() for key, x in result.differences.items()},
            }
            for name, result in systems
        ]
        return json.dumps({"systems": listed, "settings": settings}, ensure_ascii=False)
    first, lines = systems[0][0], []
    width = max(len(_heading(key)) for _, result in systems for key in result.scores)
    for name, result in systems:
        lines.append(f"{name}, and its difference from {first}" if result.differences else name)
        for key, (value, low, high) in result.scores.items():
            line = f"  {_heading(key):<{width}} {value:7.2f}  [{low:6.2f}, {high:6.2f}]"
            if difference := result.differences.get(key):
                line += "  {:+8.2f}  [{:+6.2f}, {:+6.2f}]".format(*difference)
                if difference.excludes_zero:
                    line += " *"
            lines.append(line)
        lines.append("")
    if len(systems) > 1:
        lines.append("A * marks a difference whose interval does not include zero.")
    return "\n".join([*lines, *(f"{key.upper():<11}{text}" for key, text in settings.items())])


def _heading(key: str) -> str:
    """Returns a score's name for people, such as "Overlap: PARENT F" for `overlap_parent_f`."""
    headings = {**_HEADINGS, **_RELATION_HEADINGS, **_CONTENT_HEADINGS}
    if key in headings:
        return headings[key]
    prefix, _, rest = key.partition("_")
    return f"{(_PLAN_TITLES | _SUBSET_TITLES)[prefix]}: {headings[rest]}"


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
