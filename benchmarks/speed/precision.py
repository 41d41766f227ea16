"""Times our training steps in float32 and in bfloat16. It needs an idle machine."""

import tempfile
from pathlib import Path

import click

from speed.measure import measure


@click.command(help=__doc__)
def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("generator_train", "planner_train", "t5_train"):
            exact, rounded = (
                measure(f"ours.{name}", Path(scratch), 5, precision=precision)
                for precision in ("float32", "bfloat16")
            )
            click.echo(
                f"{name}: {exact.seconds:.2f} s in float32 and {rounded.seconds:.2f} s in "
                f"bfloat16, with losses of {exact.loss:.5g} and {rounded.loss:.5g}"
            )
