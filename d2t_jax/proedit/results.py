"""A run's scores, as the paper's Table 1 and as a plot."""

import io
import json
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from d2t_jax.data.tables.table import Table
from d2t_jax.files import write_whole
from d2t_jax.metrics.tables import score

TABLE, PLOT, SCORES = "results.txt", "results.png", "results.json"
FILES = (TABLE, PLOT, SCORES)
_MEASURES = {
    "bleu": "BLEU",
    "precision": "PARENT P",
    "recall": "PARENT R",
    "f": "PARENT F",
    "length": "Length",
}
_COLOURS = {"whole": "black", "first": "royalblue", "second": "darkorange", "guarded": "green"}
_PANEL, _TOP, _BOTTOM = 320, 50, 270  # In pixels.


class ResultRow(NamedTuple):
    """A stage's scores. `part` is "first", "second", "guarded" or, for the baseline, "whole"."""

    stage: str
    part: str
    bleu: float
    precision: float
    recall: float
    f: float
    length: float  # In characters.


def row(stage: str, part: str, tables: Sequence[Table], texts: Sequence[str]) -> ResultRow:
    scores = score(tables, texts)
    precision, recall, f = (scores[f"parent_{name}"] for name in ("precision", "recall", "f"))
    return ResultRow(stage, part, scores["bleu"], precision, recall, f, fmean(map(len, texts)))


def write(folder: Path, rows: Sequence[ResultRow], kept: str) -> None:
    record = {"kept": kept, "rows": [row._asdict() for row in rows]}
    write_whole(folder / SCORES, json.dumps(record, indent=2).encode())
    write_whole(folder / PLOT, _plot(rows))
    note = f"On the validation split; length in characters. The model kept is {kept}'s.\n"
    write_whole(folder / TABLE, f"{as_table(rows)}\n{note}".encode())


def stages_of(folder: Path) -> list[str]:
    """Returns the stages of a finished run, in order. Any other folder has none."""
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
    """Returns a PNG with a panel for each measure, and in it a line for each part."""
    from PIL import Image, ImageDraw

    stages = list(dict.fromkeys(row.stage for row in rows))
    parts = list(dict.fromkeys(row.part for row in rows))
    draw = ImageDraw.Draw(image := Image.new("RGB", (_PANEL * len(_MEASURES), 360), "white"))
    for panel, (measure, title) in enumerate(_MEASURES.items()):
        left, values = panel * _PANEL + 20, [getattr(row, measure) for row in rows]
        xs = {x: left + (at + 0.5) * (_PANEL - 40) / len(stages) for at, x in enumerate(stages)}
        scale = (_BOTTOM - _TOP - 40) / (max(values) - min(values) or 1)
        draw.rectangle((left, _TOP, left + _PANEL - 40, _BOTTOM), outline="grey")
        draw.text((left, _TOP - 10), title, "black", anchor="ls", font_size=16)
        for at, (stage, x) in enumerate(xs.items()):
            draw.text((x, _BOTTOM + 16 + at % 2 * 14), stage, "black", anchor="ms", font_size=12)
        for part in parts:
            own = [(row, x) for row, x in zip(rows, values, strict=True) if row.part == part]
            points = [(xs[row.stage], _BOTTOM - 15 - (x - min(values)) * scale) for row, x in own]
            draw.line(points, _COLOURS[part], 2)
            for (x, y), (_, value) in zip(points, own, strict=True):
                draw.ellipse((x - 4, y - 4, x + 4, y + 4), _COLOURS[part])
                draw.text((x, y - 7), f"{value:.1f}", _COLOURS[part], anchor="ms", font_size=11)
    for at, part in enumerate(parts):
        draw.text((20 + 90 * at, 325), part, _COLOURS[part], font_size=16)
    image.save(png := io.BytesIO(), format="png")
    return png.getvalue()
