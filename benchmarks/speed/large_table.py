"""Gives the time and peak memory of --summary, check and report on a made-up list of orders."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click

_REGIONS = ("North", "South", "East", "West")


def write_orders(count: int, table: Path, draft: Path) -> None:
    """Writes the orders, and a true text about them."""
    import numpy as np
    import polars as pl

    chance = np.random.default_rng(0)
    orders = pl.DataFrame(
        {
            "order_id": "A-" + pl.Series(np.arange(count) + 100_000).cast(pl.String),
            "date": np.datetime64("2021-01-01") + np.sort(chance.integers(0, 1461, count)),
            "region": chance.choice(_REGIONS, count, p=(0.4, 0.3, 0.2, 0.1)),
            "customer": "Customer " + pl.Series(chance.integers(1, 50_000, count)).cast(pl.String),
            "quantity": chance.integers(1, 20, count),
            "revenue": chance.lognormal(5, 1, count).round(2),
            "refunded": chance.choice(["yes", "no"], count, p=(0.05, 0.95)),
        }
    )
    orders.write_csv(table)
    one, north = orders.row(count // 2, named=True), orders.filter(region="North")
    revenue = orders["revenue"].to_numpy()
    draft.write_text(
        f"The total revenue was {revenue.sum():,.2f}. The North had the highest total "
        f"revenue. The total quantity in the North was {north['quantity'].sum():,}.\n\n"
        f"Order {one['order_id']} had a quantity of {one['quantity']}. The highest revenue was "
        f"{revenue.max():,.2f}. The average revenue was {revenue.mean():.0f}.\n"
    )


def _measure(name: str, *arguments: object) -> None:
    command = [sys.executable, "-c", "from d2t_jax.cli import main; main()", *map(str, arguments)]
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"`d2t {' '.join(command[3:])}` failed.")
    gigabytes = used.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024)
    seconds, processor = time.perf_counter() - start, used.ru_utime + used.ru_stime
    click.echo(f"{name:10} {seconds:5.1f} s ({processor:.1f} s of CPU) {gigabytes:5.2f} GB")


@click.command(help=__doc__)
@click.option("--rows", default=1_000_000, show_default=True)
def main(rows: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        table, draft = Path(scratch, "orders.csv"), Path(scratch, "draft.md")
        # A child's peak memory starts at its parent's, so the parent must stay small.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write_orders, rows, table, draft).result()
        _measure("--summary", "generate", table, "--summary")
        _measure("check", "check", table, draft, "--strict")
        _measure("report", "report", table, draft, "--out", Path(scratch, "page.html"))
