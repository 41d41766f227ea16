"""Ends a command with one message where the fault is the input's or the machine's."""

import contextlib
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from typing import Any

import click

from d2t_jax.errors import InputError, InputWarning, SkippedWarning, Terminated

_DEVICE_FULL = (
    "The device is out of memory. Decode fewer inputs at once with --decode-batch, or train with "
    "more Training.microbatches or with Training.remat=True."
)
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
        "Recaps, `d2t check`, `--summary` and `--model template` work without it."
    ),
}


class _Refusal(click.ClickException):
    exit_code = 2


@contextlib.contextmanager
def plain_faults(sequel: str = "") -> Iterator[None]:
    """Turns errors into messages. `sequel` ends the message of a fault that may pass."""
    try:
        yield
    except (BrokenPipeError, click.ClickException):
        raise
    except InputError as error:
        raise _Refusal(str(error)) from error
    except ModuleNotFoundError as error:
        name = (error.name or "").partition(".")[0]
        for names, remedy in _LEFT_OUT.items():
            if name in names:
                raise click.ClickException(remedy.format(name)) from error
        raise
    except KeyboardInterrupt as stop:
        click.echo(f"Stopped.{sequel}", err=True)
        number = signal.SIGTERM if isinstance(stop, Terminated) else signal.SIGINT
        raise SystemExit(128 + number) from None
    except OSError as error:
        raise click.ClickException(f"{error}.{sequel}") from error
    except MemoryError as error:
        raise click.ClickException(f"Out of memory.{sequel}") from error
    except RuntimeError as error:
        if _is_device_full(error):
            raise click.ClickException(_DEVICE_FULL + sequel) from error
        raise


@contextlib.contextmanager
def plain_warnings() -> Iterator[None]:
    """Prints each warning about the input once. Past a limit, only skipped records are named."""
    seen: set[str] = set()
    skipped: set[str] = set()
    usual = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *others: Any, **named: Any) -> None:
        if issubclass(category, SkippedWarning):
            if str(message) not in skipped:  # Training reads a file several times.
                click.echo(message, err=True)
            skipped.add(str(message))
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


def _is_device_full(error: RuntimeError) -> bool:
    """JAX's errors carry a status code. Naming their class here would load JAX."""
    return getattr(error, "error_code_string", None) == "RESOURCE_EXHAUSTED"


def hush_orbax() -> None:
    """Once one of a checkpoint's writes fails or is stopped, each of the others would complain."""
    sys.unraisablehook = lambda details: None
    threading.excepthook = lambda details: None
    warnings.filterwarnings("ignore", "coroutine .* was never awaited")
