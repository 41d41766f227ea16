"""The `d2t` command. Each verb imports what it needs when it runs, so `--help` is quick."""

import atexit
import gc
import logging
from typing import Any

import click

from d2t_jax.cli.beam import beam
from d2t_jax.cli.check import check
from d2t_jax.cli.convert import convert
from d2t_jax.cli.describe import describe
from d2t_jax.cli.devices import devices
from d2t_jax.cli.evaluate import evaluate
from d2t_jax.cli.faults import plain_faults, plain_warnings
from d2t_jax.cli.generate import generate
from d2t_jax.cli.plan import plan
from d2t_jax.cli.report import report
from d2t_jax.cli.score import score
from d2t_jax.cli.train import train


class _Verbs(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        with plain_faults(), plain_warnings():
            return super().invoke(ctx)


@click.group(
    cls=_Verbs,
    commands=[
        generate,
        plan,
        score,
        check,
        report,
        describe,
        beam,
        train,
        evaluate,
        convert,
        devices,
    ],
)
@click.version_option(package_name="d2t-jax")
def main() -> None:
    """Turn tables into text."""
    gc.set_threshold(100_000)  # Imports and records make many objects, and few cycles.
    atexit.register(gc.freeze)  # Looking for them on the way out would take a second.
    logging.disable()  # A library's fault also reaches us as an error, and is told once.
