"""`d2t train`."""

import contextlib
import dataclasses
import re
import signal
from collections.abc import Iterator

import click

from d2t_jax.cli.faults import hush_orbax, plain_faults
from d2t_jax.cli.running import (
    batch_option,
    devices_option,
    emit,
    keep_compilations,
    keep_memory,
    require_training_stack,
    start_devices,
)
from d2t_jax.errors import Terminated
from d2t_jax.files import local_path


@click.command(context_settings={"ignore_unknown_options": True})
@click.option(
    "--gin_file",
    "gin_files",
    metavar="FILE",
    required=True,
    multiple=True,
    help="A recipe: {rotowire,mlb,proedit}_{cpu,paper}.gin, another of docs/how-to/train.md, "
    "or your own. Later files override.",
)
@click.option("--data", metavar="DIR", required=True, help="Holds train.json and valid.json.")
@click.option("--out", metavar="DIR", required=True, help="The run folder.")
@click.option(
    "--skip-bad",
    is_flag=True,
    help="Name each game or table that is refused or has no reference, and train on the rest.",
)
@devices_option("all")
@click.option(
    "--coordinator",
    metavar="HOST:PORT",
    help="For several processes: where the first listens. auto asks the TPU pod or cluster.",
)
@click.option("--processes", "count", type=click.IntRange(1), help="How many there are.")
@click.option("--process", "index", type=click.IntRange(0), help="This one's number, from 0.")
@click.argument("overrides", metavar="[--gin.NAME=VALUE]...", nargs=-1, type=click.UNPROCESSED)
@batch_option
@plain_faults(" The same command resumes from the last checkpoint.")
def train(
    gin_files: tuple[str, ...],
    data: str,
    out: str,
    skip_bad: bool,
    devices: str,
    coordinator: str | None,
    count: int | None,
    index: int | None,
    overrides: tuple[str, ...],
    batch_size: int | None,
) -> None:
    """Train from raw files to OUT/model. The same command resumes a stopped run."""
    for override in overrides:
        if not override.startswith("--gin.") or "=" not in override:
            raise click.UsageError(f"Unexpected {override!r}. A setting is --gin.NAME=VALUE.")
    _check_cluster(coordinator, count, index)
    folders = local_path(data), local_path(out)
    require_training_stack()
    keep_memory()  # Before JAX starts its threads.

    from d2t_jax.api.configuration import load_recipe
    from d2t_jax.cli.training_progress import TrainingProgress
    from d2t_jax.inputs.splits import skipping_bad
    from d2t_jax.nn import processes
    from d2t_jax.nn.devices import Devices
    from d2t_jax.nn.training.loop import DivergedError
    from d2t_jax.proedit.results import TABLE

    hush_orbax()
    keep_compilations()
    recipe = load_recipe(gin_files, [override.removeprefix("--gin.") for override in overrides])
    if coordinator:
        processes.join(coordinator, count, index)
    start_devices()
    layout = dataclasses.replace(Devices.named(devices), batch_size=batch_size)
    try:
        with (
            _ending_on_sigterm(is_alone=coordinator is None),
            skipping_bad(skip_bad),
            TrainingProgress(f"Running {layout}.") as progress,
        ):
            model = recipe.run(*folders, progress, layout)
    except DivergedError as error:
        raise click.ClickException(f"{out}: {error}") from error
    if (table := model.with_name(TABLE)).exists():
        emit(table.read_text(encoding="utf-8"))
    emit(str(model))


@contextlib.contextmanager
def _ending_on_sigterm(*, is_alone: bool) -> Iterator[None]:
    """Has SIGTERM act as Ctrl-C does while no network trains. Then nothing is waiting to be saved.

    One of several processes is simply ended, because an orderly exit waits for all the others.
    """

    def stop(*_: object) -> None:
        raise Terminated

    usual = signal.signal(signal.SIGTERM, stop if is_alone else signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)


def _check_cluster(coordinator: str | None, count: int | None, index: int | None) -> None:
    if coordinator in (None, "auto"):
        if (count, index) != (None, None):
            raise click.UsageError("--processes and --process need --coordinator HOST:PORT.")
    elif not (port := re.fullmatch(r"\S+:([0-9]{1,5})", coordinator or "")) or int(port[1]) > 65535:
        raise click.UsageError(f"--coordinator {coordinator!r} is neither HOST:PORT nor auto.")
    elif count is None or index is None or index >= count:
        raise click.UsageError("--coordinator needs --processes N, and --process from 0 to N - 1.")
