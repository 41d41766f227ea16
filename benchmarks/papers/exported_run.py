"""Trains a macro recipe on a machine that has JAX but no TensorFlow.

`export` reads the corpus with the recipe's seqio tasks, and writes their examples to a folder of a
few megabytes. On the other machine, `train` gives those examples to the same trainer as
`d2t train` does, and writes OUT/model. A stopped run resumes, with the same recipe and examples.
"""

import dataclasses
import hashlib
import io
import json
import lzma
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np

from d2t_jax.api.configuration import load_recipe
from d2t_jax.cli.running import keep_compilations, keep_memory
from d2t_jax.cli.training_progress import TrainingProgress
from d2t_jax.files import write_whole
from d2t_jax.inputs.split_files import split_files
from d2t_jax.inputs.splits import SPLITS, read_split
from d2t_jax.macro.folder import NAMES
from d2t_jax.macro.recipe import MacroRecipe
from d2t_jax.macro.stages import Run, Stage
from d2t_jax.macro.stand_ins import FamiliarNames
from d2t_jax.nn.arrays import Example
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.folder import VOCABULARY
from d2t_jax.nn.training.fitting import Prepared
from d2t_jax.nn.vocabulary import Vocabulary

_Folder = click.Path(file_okay=False, path_type=Path)


def write_examples(path: Path, examples: Sequence[Example]) -> None:
    """Stores each field as the values of all examples, end to end, and their shapes."""
    arrays: dict[str, Any] = {}
    for name in examples[0]:
        values = np.concatenate([example[name].ravel() for example in examples])
        arrays[f"{name}.values"] = values.astype(np.min_scalar_type(values.max()))
        arrays[f"{name}.shapes"] = np.array([example[name].shape for example in examples])
    with io.BytesIO() as stored:
        np.savez(stored, **arrays)
        path.write_bytes(lzma.compress(stored.getvalue()))


def read_examples(path: Path) -> list[Example]:
    arrays = np.load(io.BytesIO(lzma.decompress(path.read_bytes())))
    fields = {}
    for name in dict.fromkeys(key.partition(".")[0] for key in arrays):
        values, shapes = arrays[f"{name}.values"].astype(np.int32), arrays[f"{name}.shapes"]
        parts = np.split(values, np.cumsum(shapes.prod(-1))[:-1])
        fields[name] = [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]
    return [dict(zip(fields, row, strict=True)) for row in zip(*fields.values(), strict=True)]


class _ExportedRun(Run):
    """A run whose `data` is an exported folder. Of the corpus, that holds only the valid games."""

    def prepared(self, name: str, stage: Stage[Any]) -> Prepared:
        vocabulary = Vocabulary((self.data / name / VOCABULARY).read_bytes())
        train, valid = (read_examples(self.data / name / f"{x}.npz.xz") for x in SPLITS)
        return Prepared(self.out / name, vocabulary, train, valid)

    def familiar_names(self) -> FamiliarNames:
        return FamiliarNames.model_validate_json((self.data / NAMES).read_bytes())


def _recipe(gin_file: str, overrides: Sequence[str]) -> MacroRecipe:
    recipe = load_recipe([gin_file], [x.removeprefix("--gin.") for x in overrides])
    if not isinstance(recipe, MacroRecipe) or recipe.start_from:
        raise click.UsageError(f"{gin_file} must train a macro-planning system from the start.")
    return recipe


def _require_same_run(recipe: MacroRecipe, exported: Path, out: Path) -> None:
    """Refuses to resume another run. It takes no lock, as two processes may share the folder."""
    examples = [
        hashlib.sha256(x.read_bytes()).hexdigest() for x in sorted(exported.glob("*/*.npz.xz"))
    ]
    identity = json.dumps({"settings": dataclasses.asdict(recipe), "examples": examples}, indent=2)
    if not (path := out / "exported_run.json").exists():
        write_whole(path, identity.encode())
    if path.read_text(encoding="utf-8") != identity:
        raise click.UsageError(f"{out} began with other settings or examples, which {path} lists.")


def _run(kind: type[Run], recipe: MacroRecipe, data: Path, out: Path) -> Run:
    return kind(
        system=recipe.system,
        corpus=read_split(data, "valid")[0].corpus,
        data=data,
        out=out,
        start=None,
        observer=TrainingProgress(),
        devices=Devices.named("all"),
        provenance={"valid_loss": {}},
    )


@click.group(help=__doc__)
def main() -> None:
    keep_memory()
    keep_compilations()


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("gin_file")
@click.argument("data", type=_Folder)
@click.argument("exported", type=_Folder)
@click.argument("overrides", nargs=-1, type=click.UNPROCESSED)
def export(gin_file: str, data: Path, exported: Path, overrides: Sequence[str]) -> None:
    """Write the examples of the corpus in DATA to the new folder EXPORTED."""
    recipe = _recipe(gin_file, overrides)
    exported.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        run = _run(Run, recipe, data, Path(scratch))
        for name in ("generator", "planner") if recipe.planner else ("generator",):
            prepared = run.prepared(name, getattr(recipe, name))
            (exported / name).mkdir()
            (exported / name / VOCABULARY).write_bytes(prepared.vocabulary.proto)
            for split in SPLITS:
                write_examples(exported / name / f"{split}.npz.xz", getattr(prepared, split))
    (exported / NAMES).write_text(run.familiar_names().model_dump_json(), encoding="utf-8")
    for path in split_files(data, "valid"):
        shutil.copyfile(path, exported / path.name)


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("gin_file")
@click.argument("exported", type=_Folder)
@click.argument("out", type=_Folder)
@click.argument("overrides", nargs=-1, type=click.UNPROCESSED)
@click.option(
    "--only",
    type=click.Choice(["generator", "planner"]),
    help="Train one network, so that the other can train beside it, and write no model.",
)
def train(
    gin_file: str, exported: Path, out: Path, overrides: Sequence[str], only: str | None
) -> None:
    """Train on the examples in EXPORTED. Give the recipe that they were exported with."""
    recipe = _recipe(gin_file, overrides)
    run = _run(_ExportedRun, recipe, exported, out)
    _require_same_run(recipe, exported, out)
    if only == "generator":
        recipe.trained_generator(run)
    elif only == "planner":
        recipe.trained_planner(run)
    else:
        recipe.write_model(run, out / "model")
