"""`d2t evaluate`."""

import functools
import os
from pathlib import Path
from typing import Any, get_args

import click

from d2t_jax.cli import running
from d2t_jax.cli.score_sheet import format_option, sheet
from d2t_jax.errors import InputError


class _Task(click.Choice):
    """The name of a registered task. The sports load only once a name has to be judged."""

    def __init__(self) -> None:
        self.case_sensitive = True

    @functools.cached_property
    def choices(self) -> list[str]:  # type: ignore[override]
        from d2t_jax.data.tables.table import Corpus
        from d2t_jax.sports import installed

        games = [name for name, sport in installed().items() if sport.corpus]
        kinds = ("plain", "repeated", "proedit", "proedit_mix")
        return [
            *(f"{corpus}_{kind}" for corpus in games for kind in ("plan", "summary")),
            *(f"{corpus}_{kind}" for corpus in get_args(Corpus) for kind in kinds),
        ]


@click.command(
    epilog="TASK names a corpus and a kind of example, as rotowire_summary and totto_plain do. "
    "A wrong name lists them all."
)
@click.argument("task", type=_Task(), metavar="TASK")
@click.option("--data", metavar="DIR", required=True, help="Holds train.json and valid.json.")
@click.option(
    "--model",
    metavar="DIR",
    help="A model folder, or template. [default: the corpus's bundled model]",
)
@format_option
@click.option("--out", metavar="DIR", help="Keep seqio's JSON and TensorBoard logs here.")
@click.option("--unguarded", is_flag=True, help="Tables: decode as the paper does.")
@running.devices_option("1")
@running.batch_option
@running.int8_option
def evaluate(
    task: str,
    data: str,
    model: str | None,
    form: str,
    out: str | None,
    unguarded: bool,
    **options: Any,
) -> None:
    """Score a model on a seqio task's validation split, through seqio.Evaluator."""
    from d2t_jax.files import BUNDLED
    from d2t_jax.inputs.split_files import split_files
    from d2t_jax.inputs.splits import read_split, read_tables
    from d2t_jax.nn.training.quiet import tensorflow_reading
    from d2t_jax.sports.reports import default_model

    running.require_training_stack()
    corpus: Any = task.partition("_")[0]
    of_plans, of_games = task.endswith("_plan"), task.endswith(("_plan", "_summary"))
    split_files(Path(data), "train")  # TFDS prepares both splits, after the decoding.
    logs = None if out is None else _made(Path(out))
    found: Any
    if of_games:
        if unguarded:
            raise click.UsageError(f"{task} is about games, and --unguarded is for tables.")
        found = [*read_split(Path(data), "valid")]
        if found[0].corpus != corpus:
            raise InputError(f"{data}: holds {found[0].corpus}'s games. Name one of its tasks.")
        writer: Any = running.open_game_model(model or default_model(corpus), **options)
    else:
        found = read_tables(Path(data), "valid")
        if found[0].corpus != corpus:
            raise InputError(f"{data}: holds {found[0].corpus}'s tables. Name one of its tasks.")
        if model == "template":
            raise click.UsageError(f"{task} needs a model's vocabulary, and template has none.")
        writer = running.open_table_model(model, **options)

    def write(records: list[Any]) -> list[Any]:
        if not of_games:
            return [each.text for each in writer.generate(records, unguarded=unguarded)]
        if of_plans:
            return writer.plan(records)
        return [summary.line for summary in writer.generate(records)]

    outputs = [x for step in running.in_steps(len(found), "Decoding") for x in write(found[step])]
    with tensorflow_reading(Path(os.devnull)):
        from d2t_jax.tasks import evaluation, register_games, register_tables

        if of_games:
            register_games(corpus, corpus=corpus, data_dir=data)
        else:
            name, style = model or str(BUNDLED / "tables"), writer.encoding.style
            register_tables(corpus, corpus=corpus, data_dir=data, pretrained=name, style=style)
        if of_plans:
            outputs = [evaluation.pointers(*pair) for pair in zip(found, outputs, strict=True)]
        scores = evaluation.evaluate(task, outputs, logs)
    running.emit(sheet(scores, found, form))


def _made(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"{folder}: cannot be written ({error.strerror}). Choose another --out."
        ) from error
    return folder
