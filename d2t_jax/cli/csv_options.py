"""The options that choose a part of a CSV file."""

import csv
from collections.abc import Callable
from typing import Any

import click


def csv_options(command: Callable[..., None]) -> Any:
    """Adds --rows, --columns and --title to a command."""
    options = (
        click.option("--rows", metavar="1,3-5", help="CSV: only these rows, counted from 1."),
        click.option(
            "--columns", metavar="A,B", multiple=True, help="CSV: only these columns, by header."
        ),
        click.option("--title", help="CSV: what the rows are about."),
    )
    for option in reversed(options):
        command = option(command)
    return command


def choice(rows: str | None, columns: tuple[str, ...], title: str | None) -> dict[str, Any]:
    """Returns those options as the arguments of `read`."""
    names = [name for line in csv.reader(columns, skipinitialspace=True) for name in line]
    return {"rows": rows, "columns": names if columns else None, "title": title}
