"""What the verbs that run a model share."""

import contextlib
import ctypes
import importlib.util
import logging
import os
import platform
import sys
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from d2t_jax.api.models import ModelOfGames, ModelOfTables
    from d2t_jax.data.games.gold import Judge

model_option = click.option(
    "--model",
    metavar="DIR",
    help="A bundled name or a model folder. [default: recap for games, template for your own rows, "
    "and tables for a corpus of tables]",
)
pronouns_option = click.option(
    "--pronouns",
    type=click.Choice(["she", "he", "they"]),
    help="Games: the players'. [default: their league's; a recap writes none if that is unknown]",
)


def devices_option(default: str) -> Any:
    return click.option(
        "--devices",
        metavar="LAYOUT",
        default=default,
        show_default=True,
        help="A count of devices, all, pmap, or a data-by-model mesh such as 2x2.",
    )


batch_option = click.option(
    "--decode-batch",
    "batch_size",
    type=click.IntRange(1),
    metavar="N",
    help="The most inputs that a device decodes at once. Fewer need less memory.",
)
int8_option = click.option(
    "--int8", is_flag=True, help="Tables: round the model to bytes, which is faster on a CPU."
)
innings_option = click.option(
    "--innings",
    metavar="JUDGE",
    help="MLB: the GPT-2 that decides whether an ordinal names an inning, or `rule` for none.",
)


def inning_judge(name: str | None) -> "Judge":
    """It imports JAX only if it is asked something."""

    def judge(contexts: Sequence[str]) -> Sequence[bool]:
        from d2t_jax.macro.inning_judge import MODEL, InningJudge

        return InningJudge(name or MODEL)(contexts)

    from d2t_jax.sports.baseball.ordinals import by_rule

    return by_rule if name == "rule" else judge


def keep_compilations() -> None:
    """Turns on JAX's persistent cache, so that a second run compiles nothing."""
    if not importlib.util.find_spec("jax"):
        return
    import jax
    import platformdirs

    folder = platformdirs.user_cache_path("d2t-jax") / "jax"
    existing = next(parent for parent in (folder, *folder.parents) if os.path.exists(parent))  # noqa: PTH110
    if "JAX_COMPILATION_CACHE_DIR" not in os.environ and os.access(existing, os.W_OK):
        jax.config.update("jax_compilation_cache_dir", str(folder))
        jax.config.update("jax_persistent_cache_min_compile_time_secs", 0.1)
        _replace_damaged_entries(folder)


def _replace_damaged_entries(cache: Path) -> None:
    """Empties the cache when JAX warns of an entry, such as one that a full disk cut short.

    JAX never replaces an entry, so a damaged one would cost a compilation at every run. Its
    warning does not say which file it is.
    """
    usual = warnings.showwarning

    def show(message: Warning | str, *others: Any, **named: Any) -> None:
        if "persistent compilation cache entry" not in str(message):
            usual(message, *others, **named)
            return
        for entry in cache.glob("*-cache"):
            with contextlib.suppress(OSError):  # Another command may be emptying it too.
                entry.unlink()

    warnings.showwarning = show


def require_training_stack() -> None:
    """Raises what a later import of seqio or TensorFlow would, before any work is done."""
    for name in ("tensorflow", "seqio"):
        if not importlib.util.find_spec(name):
            raise ModuleNotFoundError(name=name)


def start_devices() -> None:
    """Starts JAX's back end with logging on, so that it can say if it falls back to the CPU."""
    import jax

    disabled = logging.root.manager.disable
    logging.disable(logging.NOTSET)
    try:
        jax.devices()
    finally:
        logging.disable(disabled)


def keep_memory() -> None:
    """Has glibc reuse freed memory. Otherwise each training step maps its gigabyte afresh."""
    if platform.libc_ver()[0] == "glibc":
        arena_max, mmap_max, trim_threshold = -8, -4, -1  # The options' numbers in malloc.h.
        for option, value in ((arena_max, 1), (mmap_max, 0), (trim_threshold, 2**31 - 1)):
            ctypes.CDLL(None).mallopt(option, value)


def open_game_model(name: str | None, devices: str, **options: Any) -> "ModelOfGames":
    """Opens the named model, or else `recap`."""
    from d2t_jax.api.loading import load_for_games

    name = name or "recap"
    _prepare_for(name)
    return load_for_games(name, devices=devices, **options)


def warn_if_unguarded(model: "ModelOfGames") -> None:
    """Says on standard error that a model invents things, if nothing reads its reports back."""
    if model.writes_whole_reports:
        click.echo(
            "Like the paper's, this model invents weekdays, next opponents and other details. "
            "Run `d2t check` on what it writes.",
            err=True,
        )


def open_table_model(name: str | None, devices: str, **options: Any) -> "ModelOfTables":
    """Opens the named model, or else `tables`."""
    from d2t_jax.api.loading import load_for_tables

    name = name or "tables"
    _prepare_for(name)
    return load_for_tables(name, devices=devices, **options)


def _prepare_for(model: str) -> None:
    """Sets the process up to run a network, if the model has one."""
    from d2t_jax.api.loading import WITHOUT_NETWORK

    if model not in WITHOUT_NETWORK:
        keep_compilations()
        keep_memory()
        start_devices()


def in_steps(
    count: int, description: str, largest: int = 128, *, first: int | None = None
) -> Iterator[slice]:
    """Slices that cover `count` records, doubling from `first`. Several show their progress."""
    from rich.console import Console
    from rich.progress import Progress

    first = first or largest
    console, start, size = Console(stderr=True), 0, first
    # Results that appear on the terminal show the progress themselves, and would tear the bar.
    has_bar = count > first and console.is_terminal and not sys.stdout.isatty()
    with Progress(
        console=console, transient=True, redirect_stdout=False, disable=not has_bar
    ) as progress:
        bar = progress.add_task(description, total=count)
        while start < count:
            yield slice(start, start := min(start + size, count))
            size = min(2 * size, largest)
            progress.update(bar, completed=start)
            if count > first and not has_bar:
                click.echo(f"{description}: {start}/{count}", err=True)


def emit(text: str) -> None:
    """Prints whole results at once, in UTF-8 whatever the locale."""
    click.echo(text.encode(errors="replace"))
