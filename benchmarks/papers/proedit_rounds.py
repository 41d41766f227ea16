"""Do a finished ProEdit run's stages beat plain training of the same length, and why?

The controls and all that is decoded are kept in RUN, so the same command resumes.
"""

import dataclasses
import json
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import click

from d2t_jax.api.configuration import load_recipe
from d2t_jax.cli.running import keep_compilations, keep_memory
from d2t_jax.cli.training_progress import TrainingProgress
from d2t_jax.data.tables.table import Table
from d2t_jax.proedit import results
from d2t_jax.proedit.parts import Parts, Rates
from d2t_jax.proedit.recipe import ProEditRecipe
from d2t_jax.proedit.stages import Stages
from d2t_jax.proedit.systems.plain import PLAIN
from d2t_jax.proedit.systems.repeated import REPEATED
from d2t_jax.proedit.written import StageOutput
from papers import proedit

_Folder = click.Path(exists=True, file_okay=False, path_type=Path)


def gains(tables: Sequence[Table], texts: Sequence[str], others: Sequence[str]) -> str:
    return "  ".join(map("{} {}".format, "PRF", proedit.gains(tables, texts, others)))


def firsts(outputs: Sequence[StageOutput]) -> list[str]:
    return [output.first for output in outputs]


def against_controls(
    recipe: ProEditRecipe, stages: Stages, names: Sequence[str], count: int
) -> None:
    """A control has its stage's starting point, steps, batch and schedule, on plain targets."""
    everything, start = stages.tables["valid"], PLAIN
    tables = spread(everything, count)
    print(f"Each stage's first part, less its control, on {len(tables)} tables")
    for number, name in enumerate(names):
        training = recipe.repeated if name == REPEATED else recipe.training_of(number)
        control = f"controls/{name}"
        stages.fit(control, training, Rates(plain=1.0), start if recipe.warm_start else None)
        ours = firsts(spread(stages.decode(name, "valid", everything), count))
        theirs = firsts(varied(stages, control, "paper", count))
        rows = [
            results.row(name, "first", tables, ours),
            results.row(control, "whole", tables, theirs),
        ]
        print(f"{results.as_table(rows)}\n  {gains(tables, ours, theirs)}", flush=True)
        start = control


def varied(
    stages: Stages, name: str, label: str, count: int, longest: bool = False, **search: Any
) -> list[StageOutput]:
    """What a stage's model writes for every so many tables, with other settings of the search."""
    changed = dataclasses.replace(stages.decoding.search, **search)
    decoding = dataclasses.replace(stages.decoding, search=changed, longest=longest, guard=None)
    tables = spread(stages.tables["valid"], count)
    return stages.decode_with(decoding, name, f"valid.{label}.{count}", tables)


def spread(items: Sequence[Any], count: int) -> Sequence[Any]:
    return items[:: max(1, len(items) // count)][:count]


def ablations(stages: Stages, names: Sequence[str], count: int) -> None:
    everything = stages.tables["valid"]
    tables = spread(everything, count)
    print(f"\nWith and without n-gram blocking, on {len(tables)} tables")
    for name in names:
        blocked = spread(stages.decode(name, "valid", everything), count)
        free = varied(stages, name, "unblocked", count, block_ngrams=0)
        for label, outputs in (("blocked", blocked), ("unblocked", free)):
            halves = zip(Parts._fields, zip(*outputs, strict=True), strict=False)
            rows = [results.row(f"{name} {label}", part, tables, texts) for part, texts in halves]
            same = fmean(output.first == output.second for output in outputs)
            print(f"{results.as_table(rows)}\n  identical halves: {same:.1%}")
        print(f"  first parts, blocked less not: {gains(tables, firsts(blocked), firsts(free))}")

    print(f"\nThe baseline, with the controls of the paper's Table 3, on {len(tables)} tables")
    variants = {
        "whole": spread(stages.decode(PLAIN, "valid", everything), count),
        "longest": varied(stages, PLAIN, "longest", count, longest=True),
        "at least 25 tokens": varied(stages, PLAIN, "min25", count, min_length=25),
    }
    if stages.decoding.guard:
        variants["guarded"] = stages.decode_with(
            stages.decoding, PLAIN, f"valid.guarded.{count}", tables
        )
    rows = [results.row(PLAIN, label, tables, firsts(x)) for label, x in variants.items()]
    print(results.as_table(rows))


@click.command(help=__doc__)
@click.argument("run", type=_Folder)
@click.argument("data", type=_Folder)
@click.option("--tables", "controlled", default=300, help="How many the controls decode.")
@click.option("--ablated", default=100, help="How many the ablations decode.")
def main(run: Path, data: Path, controlled: int, ablated: int) -> None:
    keep_memory()
    keep_compilations()
    recipe = load_recipe([str(run / "config.gin")])
    assert isinstance(recipe, ProEditRecipe)
    record = json.loads((run / results.SCORES).read_bytes())
    names = [row["stage"] for row in record["rows"] if row["part"] == "first"]
    with TrainingProgress() as progress:
        stages = recipe.stages(data, run, progress)
        if recipe.decoding.guard:
            tables = stages.tables["valid"]
            kept = firsts(stages.decode(record["kept"], "valid", tables, guarded=True))
            plain = firsts(stages.decode(PLAIN, "valid", tables))
            print(f"The delivered model, less the baseline: {gains(tables, kept, plain)}\n")
        against_controls(recipe, stages, names, controlled)
        ablations(stages, names[:1], ablated)
