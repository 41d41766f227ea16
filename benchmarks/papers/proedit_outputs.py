"""Stores what each trained stage of a ProEdit run writes for the test tables, without a guard.

A stage's file is benchmarks/outputs/NAME_STAGE.test.txt.gz. The same command resumes.
"""

import dataclasses
import gzip
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from d2t_jax.api.configuration import load_recipe
from d2t_jax.cli.running import keep_compilations, keep_memory
from d2t_jax.cli.training_progress import TrainingProgress
from d2t_jax.inputs.splits import read_tables
from d2t_jax.proedit.decoding import Decoding
from d2t_jax.proedit.parts import SEPARATOR
from d2t_jax.proedit.recipe import ProEditRecipe
from d2t_jax.proedit.systems.plain import PLAIN
from papers import stored

_Folder = click.Path(exists=True, file_okay=False, path_type=Path)


def _lengthened(decoding: Decoding) -> Iterator[tuple[str, Decoding]]:
    """Yields the ways of getting a longer text that the paper's Table 3 tries."""
    for beams in (5, 11):
        search = dataclasses.replace(decoding.search, beam_size=beams)
        yield f"longest-{beams}", dataclasses.replace(decoding, search=search, longest=True)
    for tokens in (20, 25, 30):
        search = dataclasses.replace(decoding.search, min_length=tokens)
        yield f"least-{tokens}", dataclasses.replace(decoding, search=search)


def _store(name: str, texts: Iterable[str]) -> None:
    stored(name).write_bytes(gzip.compress("".join(f"{x}\n" for x in texts).encode(), mtime=0))


@click.command(help=__doc__)
@click.argument("run", type=_Folder)
@click.argument("data", type=_Folder)
@click.argument("name")
@click.option("--lengths", is_flag=True, help="Also make the plain model write longer texts.")
def main(run: Path, data: Path, name: str, lengths: bool) -> None:
    names = sorted(model.parent.name for model in run.glob("*/model"))
    if PLAIN not in names:
        raise click.UsageError(f"{run} holds no trained stage of ProEdit.")
    keep_memory()
    keep_compilations()
    recipe, tables = load_recipe([str(run / "config.gin")]), read_tables(data, "test")
    assert isinstance(recipe, ProEditRecipe)
    with TrainingProgress() as progress:
        stages = recipe.stages(data, run, progress)
        for stage in names:
            texts = (
                x.first if stage == PLAIN else f"{x.first} {SEPARATOR} {x.second}"
                for x in stages.decode(stage, "test", tables)
            )
            _store(f"{name}_{stage}", texts)
        for label, decoding in _lengthened(recipe.decoding.unguarded()) if lengths else ():
            outputs = stages.decode_with(decoding, PLAIN, f"test.{label}", tables)
            _store(f"{name}_{label}", (x.first for x in outputs))
