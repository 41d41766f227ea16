"""`d2t train`."""

import logging
import sys
from pathlib import Path

import click

from d2t_jax.cli.running import emit, keep_compilations, keep_memory


@click.command(context_settings={"ignore_unknown_options": True})
@click.option(
    "--gin_file",
    "gin_files",
    metavar="FILE",
    required=True,
    multiple=True,
    help="A recipe: {rotowire,proedit}_{cpu,paper}.gin or your own. Later files override.",
)
@click.option("--data", metavar="DIR", required=True, help="Holds train.json and valid.json.")
@click.option("--out", metavar="DIR", required=True, help="The run folder.")
@click.argument("overrides", metavar="[--gin.NAME=VALUE]...", nargs=-1, type=click.UNPROCESSED)
def train(gin_files: tuple[str, ...], data: str, out: str, overrides: tuple[str, ...]) -> None:
    """Train from raw files to OUT/model. The same command resumes a stopped run."""
    for override in overrides:
        if not override.startswith("--gin.") or "=" not in override:
            raise click.UsageError(f"Unexpected {override!r}. A setting is --gin.NAME=VALUE.")
    keep_memory()  # Before JAX starts its threads.

    from d2t_jax.cli.training_progress import TrainingProgress
    from d2t_jax.proedit.results import TABLE
    from d2t_jax.recipes.configuration import load_recipe
    from d2t_jax.training.loop import DivergedError

    logging.getLogger("absl").setLevel(logging.ERROR)
    keep_compilations()
    recipe = load_recipe(gin_files, [override.removeprefix("--gin.") for override in overrides])
    try:
        with TrainingProgress() as progress:
            model = recipe.run(Path(data), Path(out), progress)
    except (DivergedError, OSError) as error:
        raise click.ClickException(f"{out}: {error}") from error
    except KeyboardInterrupt:
        click.echo("Stopped. The same command resumes from the last checkpoint.", err=True)
        sys.exit(130)
    if (table := model.with_name(TABLE)).exists():
        emit(table.read_text(encoding="utf-8"))
    emit(str(model))
