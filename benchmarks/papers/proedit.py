"""Tables 1 to 4 of the ProEdit paper, on ToTTo."""

import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from d2t_jax.data.tables.table import Table
from d2t_jax.files import read_lines
from d2t_jax.inputs.splits import read_tables
from d2t_jax.metrics.significance import compare
from d2t_jax.metrics.tables import tally
from d2t_jax.metrics.tally import means
from d2t_jax.proedit.parts import split
from papers import as_markdown, stored, with_margins

_PARENT = ("PARENT P", "PARENT R", "PARENT F")
_PARENT_SCORES = ("parent_precision", "parent_recall", "parent_f")


def cells(examples: Sequence[Table], texts: Sequence[str]) -> list[str]:
    """Returns the texts' BLEU, PARENT and length in characters."""
    counted = tally(examples, texts) + means({"characters": [len(text) for text in texts]})
    return with_margins(counted, ("bleu", *_PARENT_SCORES, "characters"))


def gains(examples: Sequence[Table], texts: Sequence[str], others: Sequence[str]) -> list[str]:
    """Returns PARENT's differences, each with its 95% paired bootstrap interval."""
    _, ours = compare([tally(examples, others), tally(examples, texts)])
    return ["{:+.1f} [{:+.1f}, {:+.1f}]".format(*ours.differences[x]) for x in _PARENT_SCORES]


def tables(folder: Path, systems: Mapping[str, Any]) -> Iterator[str]:
    """Yields the table of some systems, and then what each gains over its control."""
    examples, rows, differences = read_tables(folder, "test"), [], []
    for name, system in systems.items():
        if "paper" in system:
            published = ("" if math.isnan(x) else f"{x:.1f}" for x in system["paper"])
            rows.append([name, "The paper", *published])
        if "run" not in system:
            rows.append([name, "Ours: not run"])
            continue
        texts = _part(system["ours"], system.get("part", "first"))
        rows.append([name, f"Ours: {system['run']}", *cells(examples, texts)])
        if "control" in system:
            differences.append([name, *gains(examples, texts, _part(system["control"], "first"))])
    yield as_markdown(("System", "From", "BLEU", *_PARENT, "Characters"), rows)
    if differences:
        yield as_markdown(("Ours, less the plain model", *_PARENT), differences)


def _part(name: str, part: str) -> list[str]:
    return [getattr(split(line), part) for line in read_lines(stored(name))]
