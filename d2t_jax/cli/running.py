"""What the verbs that run a model share."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from d2t_jax.macro.model import MacroModel

_GAMES_PER_UPDATE = 128

model_option = click.option(
    "--model",
    metavar="DIR",
    default="rotowire",
    help="A model folder. [default: the bundled model]",
)


def keep_compilations() -> None:
    """Turns on JAX's persistent cache, so that a second run compiles nothing."""
    import jax
    import platformdirs

    folder = platformdirs.user_cache_path("d2t-jax") / "jax"
    existing = next(parent for parent in (folder, *folder.parents) if os.path.exists(parent))  # noqa: PTH110
    if "JAX_COMPILATION_CACHE_DIR" not in os.environ and os.access(existing, os.W_OK):
        jax.config.update("jax_compilation_cache_dir", str(folder))
        jax.config.update("jax_persistent_cache_min_compile_time_secs", 0.1)


def open_model(model: str) -> "MacroModel":
    from d2t_jax.loading import load

    keep_compilations()
    return load(model)


def in_steps(count: int, description: str) -> Iterator[slice]:
    """Slices that cover `count` games, with a progress bar on a terminal if there are several."""
    from rich.console import Console
    from rich.progress import track

    steps = [
        slice(start, start + _GAMES_PER_UPDATE) for start in range(0, count, _GAMES_PER_UPDATE)
    ]
    console = Console(stderr=True)
    quiet = len(steps) == 1 or not console.is_terminal
    yield from track(steps, description, console=console, transient=True, disable=quiet)


def emit(text: str) -> None:
    """Prints a whole result at once, in UTF-8 whatever the locale."""
    click.echo(text.encode())
