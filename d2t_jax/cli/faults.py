"""Ends a command with one message where the fault is the input's or the machine's."""

import contextlib
import errno
import os
import sys
import threading
import warnings
from collections.abc import Iterator
from typing import Any

import click

from d2t_jax.errors import InputError, InputWarning, SkippedWarning

_NO_ROOM = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)]
_MOST_WARNINGS = 20
# What `pip install` leaves out on some platforms, by the modules that it would bring.
_LEFT_OUT = {
    ("seqio", "tensorboard", "tensorflow", "tensorflow_datasets", "tensorflow_text"): (
        "Training and `d2t evaluate` need seqio and TensorFlow, and {} is not installed. They run "
        'on Linux, WSL and Apple silicon: there, run `pip install ".[train]"` in the clone. On '
        "Python 3.13 that needs a C++ compiler."
    ),
    ("etils", "flax", "jax", "jaxtyping", "ml_dtypes", "optax", "orbax"): (
        "Trained models need JAX, and {} is not installed: there is no build for Intel Macs. "
        "`d2t check`, `--summary` and `--model template` work without it."
    ),
}


class _Refusal(click.ClickException):
    exit_code = 2


@contextlib.contextmanager
def plain_faults(sequel: str = "") -> Iterator[None]:
    """`sequel` ends the message for a fault that may pass."""
    try:
        yield
    except (BrokenPipeError, click.ClickException):
        raise
    except InputError as error:
        raise _Refusal(str(error)) from error
    except ModuleNotFoundError as error:
        name = (error.name or "").partition(".")[0]
        if (remedy := next((x for names, x in _LEFT_OUT.items() if name in names), None)) is None:
            raise
        raise click.ClickException(remedy.format(name)) from error
    except KeyboardInterrupt:
        click.echo(f"Stopped.{sequel}", err=True)
        raise SystemExit(130) from None
    except Exception as error:
        if (message := _message(error)) is None:
            raise
        raise click.ClickException(message + sequel) from error


@contextlib.contextmanager
def plain_warnings() -> Iterator[None]:
    """Prints each warning about the input once. Past a limit, only skipped records are named."""
    seen: set[str] = set()
    usual = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *others: Any, **named: Any) -> None:
        if issubclass(category, SkippedWarning):
            click.echo(message, err=True)
        elif not issubclass(category, InputWarning):
            usual(message, category, *others, **named)
        elif str(message) not in seen:
            seen.add(str(message))
            if len(seen) <= _MOST_WARNINGS:
                click.echo(f"Warning: {message}", err=True)

    warnings.simplefilter("always", InputWarning)
    warnings.showwarning = show
    try:
        yield
    finally:
        warnings.showwarning = usual
        if len(seen) > _MOST_WARNINGS:
            click.echo(f"There were {len(seen) - _MOST_WARNINGS} more warnings.", err=True)


def _message(error: Exception) -> str | None:
    # TensorFlow and TensorStore give the system's words, in errors of their own.
    if cause := next((words for words in _NO_ROOM if words in str(error)), None):
        return f"Cannot write: {cause}. Make room on the disk."
    if isinstance(error, MemoryError):
        return "Out of memory."
    if "RESOURCE_EXHAUSTED" in str(error):
        return (
            "The device is out of memory. Decode fewer inputs at once with --decode-batch, or "
            "train with more Training.microbatches or with Training.remat=True."
        )
    return f"{error}." if isinstance(error, OSError) else None


def hush_orbax() -> None:
    """Once one of a checkpoint's writes fails or is stopped, each of the others would complain."""
    sys.unraisablehook = lambda details: None
    threading.excepthook = lambda details: None
    warnings.filterwarnings("ignore", "coroutine .* was never awaited")
