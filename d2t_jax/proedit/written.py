"""What a stage's model writes for a split. It is saved as it grows, and never written twice."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from d2t_jax.data.tables.table import Table
from d2t_jax.files import write_whole
from d2t_jax.nn import processes
from d2t_jax.proedit.model import TABLES_AT_ONCE, TableModel


class StageOutput(NamedTuple):
    first: str
    second: str
    listed: bool  # The guard refused the model's texts, so `first` only lists the cells.
    cut: bool  # `first` stops at the length limit.

    @property
    def editable(self) -> str:
        """The first part, or nothing if a round should not learn from it."""
        return "" if self.listed or self.cut else self.first


def written(
    path: Path,
    tables: Sequence[Table],
    open_model: Callable[[], TableModel],
    report: Callable[[int], None],
) -> list[StageOutput]:
    """Completes the file at `path`. `report` is told how many tables are done."""
    outputs = [StageOutput(**row) for row in json.loads(path.read_bytes())] if path.exists() else []
    if len(outputs) < len(tables):
        model = open_model()
    while (done := len(outputs)) < len(tables):
        report(done)
        outputs += [
            StageOutput(each.text, each.second_part or "", each.plain, each.text_cut)
            for each in model.generate(tables[done : done + TABLES_AT_ONCE])
        ]
        rows = [output._asdict() for output in outputs]
        processes.once(write_whole, path, json.dumps(rows, ensure_ascii=False, indent=0).encode())
    return outputs
