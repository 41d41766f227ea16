"""The `d2t` command. Each verb imports what it needs when it runs, so `--help` is quick."""

import gc
import os
from typing import Any

import click

from d2t_jax.cli.check import check
from d2t_jax.cli.convert import convert
from d2t_jax.cli.evaluate import evaluate
from d2t_jax.cli.generate import generate
from d2t_jax.cli.plan import plan
from d2t_jax.cli.report import report
from d2t_jax.cli.score import score
from d2t_jax.cli.train import train
from d2t_jax.errors import InputError


class _Refusal(click.ClickException):
    exit_code = 2


class _Verbs(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _Refusal(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            place = error.filename or "the output"
            raise click.ClickException(f"{place}: cannot be written ({error.strerror}).") from error


@click.group(cls=_Verbs, commands=[generate, plan, score, check, report, train, evaluate, convert])
@click.version_option(package_name="d2t-jax")
def main() -> None:
    """Turn tables into text."""
    gc.set_threshold(100_000)  # Imports and records make many objects, and few cycles.
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
