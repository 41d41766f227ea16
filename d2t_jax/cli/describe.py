"""`d2t describe`."""

import dataclasses
from typing import TYPE_CHECKING, Any

import click

from d2t_jax.cli.inputs import Source, input_options
from d2t_jax.cli.running import emit, open_table_model

if TYPE_CHECKING:
    from d2t_jax.data.tables.grid import Grid, Selection


@click.command()
@click.argument("input_path", metavar="TABLE")
@click.option(
    "--llm",
    metavar="NAME",
    help="Have this language model draft it, on the server at OPENAI_BASE_URL. It is sent the "
    "headers and five rows.",
)
@click.option(
    "--model",
    metavar="DIR",
    help="Add the phrase by which this table model, such as `tables`, tells each column.",
)
@click.option("--title", help="What the rows are about.")
@input_options(has_texts=False)
def describe(source: Source, llm: str | None, model: str | None, title: str | None) -> None:
    """Print what the columns and rows of TABLE are taken to mean, as a Table Schema.

    Save it, correct it, and give it to `generate`, `check` or `report` with --schema.
    """
    from d2t_jax.data.tables.descriptor import as_json, descriptor_of

    chosen = source.selection(title=title)
    grid = chosen.grid if model is None else _with_phrases(chosen, model)
    descriptor = descriptor_of(grid, chosen.title)
    if llm is not None:
        from d2t_jax.checking.llm.client import Client
        from d2t_jax.checking.llm.schema_draft import drafted

        descriptor = drafted(chosen.grid, descriptor, Client(llm))
        click.echo(f"Drafted by {llm}. Review it: its units and totals will be trusted.", err=True)
    emit(as_json(descriptor))


def _with_phrases(chosen: "Selection", name: str) -> "Grid":
    from d2t_jax.writing.tables.phrasing import phrased_columns

    model: Any = open_table_model(name, "1")
    if not hasattr(model, "phrases"):
        raise click.UsageError(f"{name} writes no phrases. Give --model tables, or leave it out.")
    columns = phrased_columns(chosen.grid.columns, model.phrases(chosen))
    return dataclasses.replace(chosen.grid, columns=columns)
