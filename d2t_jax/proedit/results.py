"""A run's scores, as the paper's Table 1 and as a plot."""

import io
import json
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from d2t_jax.corpora.table import Table
from d2t_jax.files import write_whole
from d2t_jax.metrics.tables import score

TABLE, PLOT, SCORES = "results.txt", "results.png", "results.json"
_MEASURES = {
    "bleu": "BLEU",
    "precision": "PARENT P",
    "recall": "PARENT R",
    "f": "PARENT F",
    "length": "Length",
}
_MARKERS = {"whole": "ks", "first": "C0o-", "second": "C1^--", "guarded": "C2*"}


class ResultRow(NamedTuple):
    """`part` is "first", "second", "guarded" or, for the baseline, "whole"."""

    stage: str
    part: str
    bleu: float
    precision: float
    recall: float
    f: float
    length: float  # In characters.


def row(stage: str, part: str, tables: Sequence[Table], texts: Sequence[str]) -> ResultRow:
    scores = score(tables, texts)
    parent = (scores[f"parent_{name}"] for name in ("precision", "recall", "f"))
    return ResultRow(stage, part, scores["bleu"], *parent, fmean(map(len, texts)))  # type: ignore[call-arg]


def write(folder: Path, rows: Sequence[ResultRow], kept: str) -> None:
    record = {"kept": kept, "rows": [row._asdict() for row in rows]}
    write_whole(folder / SCORES, json.dumps(record, indent=2).encode())
    write_whole(folder / PLOT, _plot(rows))
    note = f"On the validation split; length in characters. The model kept is {kept}'s.\n"
    write_whole(folder / TABLE, f"{as_table(rows)}\n{note}".encode())


def stages_of(folder: Path) -> list[str]:
    """The stages of a finished run, in order. Any other folder has none."""
    if not (folder / SCORES).is_file():
        return []
    names = dict.fromkeys(row["stage"] for row in json.loads((folder / SCORES).read_text())["rows"])
    return [name for name in names if (folder / name / "model").is_dir()]


def as_table(rows: Sequence[ResultRow]) -> str:
    names = [row.stage if row.part == "whole" else f"{row.stage}, {row.part}" for row in rows]
    width = max(map(len, names))
    lines = [" " * width + "".join(f"{title:>10}" for title in _MEASURES.values())]
    for name, row in zip(names, rows, strict=True):
        lines.append(name.ljust(width) + "".join(f"{getattr(row, m):10.2f}" for m in _MEASURES))
    return "\n".join(lines)


def _plot(rows: Sequence[ResultRow]) -> bytes:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(14, 3.4), layout="constrained")
    stages = list(dict.fromkeys(row.stage for row in rows))
    for axes, (measure, title) in zip(figure.subplots(1, 5), _MEASURES.items(), strict=True):
        for part, marker in _MARKERS.items():
            if points := [row for row in rows if row.part == part]:
                places = [stages.index(row.stage) for row in points]
                axes.plot(places, [getattr(row, measure) for row in points], marker, label=part)
        axes.set_xticks(range(len(stages)), stages, rotation=30)
        axes.set_title(title)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center")
    figure.savefig(image := io.BytesIO(), format="png")
    return image.getvalue()
