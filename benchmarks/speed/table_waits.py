"""Times the commands for a user's own table, as whole processes, on made-up daily readings."""

import datetime
import random
import tempfile
from pathlib import Path

import click

from speed.waits import timed

_HEADER = "date,station,precipitation,temp_max,temp_min,wind,weather\n"


def _readings(count: int, path: Path) -> Path:
    chance, start = random.Random(0), datetime.date(1990, 1, 1)
    with path.open("w") as file:
        file.write(_HEADER)
        for number in range(count):
            day, station = start + datetime.timedelta(number // 10), f"Ashwick {number % 10 + 1}"
            figures = ",".join(f"{chance.uniform(0, top):.1f}" for top in (30, 35, 12, 9))
            file.write(f"{day},{station},{figures},{chance.choice(['rain', 'sun', 'fog'])}\n")
    return path


@click.command(help=__doc__)
def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        small, large = (_readings(n, Path(scratch, f"{n}.csv")) for n in (100, 100_000))
        out = Path(scratch, "out.txt")
        model, many = "--model=tables", "--rows=1-10000"
        for run in ("first", "second"):
            timed(f"The model: one row, {run} run", "generate", small, "--rows=1", model, out=out)
        timed("The model: 10,000 rows", "generate", large, many, model, out=out)
        timed("Templates: 10,000 rows", "generate", large, many, out=out)
        timed("Summary of 100,000 rows", "generate", large, "--summary", out=out)
