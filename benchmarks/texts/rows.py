"""Writes about the first rows of each CSV file in a folder, for reading, and counts what it can.

python benchmarks/run.py rows benchmarks/tables/test [--model DIR]
"""

from itertools import chain, zip_longest
from pathlib import Path

import click

import d2t_jax as d2t
from d2t_jax.checking.table_basis import basis_of_row
from d2t_jax.cli.running import open_table_model


@click.command(help=__doc__)
@click.argument("folder", type=Path)
@click.option("--model", help="[default: the bundled model]")
@click.option("--rows", "count", default=100, help="How many, taken from the files in turn.")
def main(folder: Path, model: str | None, count: int) -> None:
    files = [d2t.read(path, title="") for path in sorted(folder.glob("*.csv"))]
    chosen = {id(x) for x in [x for x in chain(*zip_longest(*files)) if x][:count]}
    tables = [x for x in chain(*files) if id(x) in chosen and isinstance(x, d2t.Table)]
    written = open_table_model(model, "1").generate(tables)
    told = faults = 0
    for number, (table, each) in enumerate(zip(tables, written, strict=True), 1):
        found = basis_of_row(table).check(each.text)
        told += len(each.covered)
        faults += sum(claim.verdict != "supported" for claim in found.claims)
        label = f"{number} (plain)" if each.plain else str(number)
        click.echo(f"{label}: {each.text}")
    cells, plain = sum(len(x.cells) for x in tables), sum(each.plain for each in written)
    click.echo(
        f"\n{len(tables)} rows of {len(files)} files: {plain} are plain. The check finds {told} of "
        f"{cells} values told, and {faults} claims that are not supported."
    )
