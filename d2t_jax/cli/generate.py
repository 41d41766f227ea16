"""`d2t generate`."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from d2t_jax.cli.running import (
    devices_option,
    emit,
    in_steps,
    model_option,
    open_game_model,
    open_table_model,
)

if TYPE_CHECKING:
    from d2t_jax.corpora.game import Game
    from d2t_jax.corpora.table import Cell, Table

_WARNINGS = {
    "input_cut": "tables were cut to the model's input length of {input} tokens",
    "text_cut": "texts stop at the model's length limit of {text} tokens",
    "plain": "texts only list their cells, as the model wrote nothing that the table supports",
}


@click.command()
@click.argument("input_path", metavar="INPUT")
@model_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "lines", "jsonl"]),
    default="text",
    show_default=True,
    help="text is for people, lines for `d2t score`; jsonl adds plans, or the cells covered.",
)
@click.option("--plans", metavar="FILE", help="Games: follow these, as `d2t plan` prints them.")
@click.option("--rows", metavar="1,3-5", help="CSV: describe only these rows, counted from 1.")
@click.option(
    "--columns", metavar="A,B", multiple=True, help="CSV: describe only these columns, by header."
)
@click.option("--title", help="CSV: what the rows are about.")
@click.option(
    "--unguarded", is_flag=True, help="Decode as the papers do: the likeliest text, unchecked."
)
@devices_option("1")
def generate(
    input_path: str,
    model: str | None,
    form: str,
    plans: str | None,
    rows: str | None,
    columns: tuple[str, ...],
    title: str | None,
    unguarded: bool,
    devices: str,
) -> None:
    """Write a report for each game in INPUT, or a sentence for each table or CSV row."""
    import csv

    from d2t_jax.corpora.game import Game
    from d2t_jax.corpora.reading import read

    names = [name for line in csv.reader(columns, skipinitialspace=True) for name in line]
    found: Any = read(input_path, rows=rows, columns=names if columns else None, title=title)
    if isinstance(found[0], Game):
        _write_games(found, model, form, plans, unguarded, devices)
    elif plans is not None:
        raise click.UsageError(f"{input_path} holds tables, and --plans is for games.")
    elif model is None:
        raise click.UsageError(
            f"{input_path} holds tables, which have no bundled model. Give --model DIR; "
            "`d2t train --gin_file proedit_cpu.gin` makes one. A box score needs the columns "
            "Player, Team and PTS."
        )
    else:
        _write_tables(found, model, form, unguarded, devices)


def _write_games(
    games: Sequence["Game"],
    model: str | None,
    form: str,
    plans: str | None,
    unguarded: bool,
    devices: str,
) -> None:
    from d2t_jax.macro.model import GAMES_AT_ONCE
    from d2t_jax.plans.plan_file import read_plans

    given = None if plans is None else read_plans(plans, games)
    writer = open_game_model(model, games[0].corpus, devices)
    # Equal steps, and large ones: a step's last rounds have too few games to fill a batch.
    size = math.ceil(len(games) / math.ceil(len(games) / GAMES_AT_ONCE))
    for step in in_steps(len(games), "Writing", size):
        summaries = writer.generate(games[step], given and given[step], unguarded=unguarded)
        for number, summary in enumerate(summaries if given else (), step.start + 1):
            for at in (at for at in summary.unwritten if summary.plan[at]):
                click.echo(f"Game {number}: paragraph {at + 1} has nothing left to tell.", err=True)
        if form == "text":
            emit("\n---\n\n" * bool(step.start) + "\n\n---\n\n".join(s.text for s in summaries))
        elif form == "lines":
            emit("\n".join(summary.line for summary in summaries))
        else:
            _emit_json([{k: x for k, x in vars(s).items() if k != "line"} for s in summaries])


def _write_tables(
    tables: Sequence["Table"], model: str, form: str, unguarded: bool, devices: str
) -> None:
    if any(table.corpus == "csv" and table.references for table in tables):
        click.echo("The column `target` is taken for references, and not described.", err=True)
    writer, counts = open_table_model(model, devices), Counter[str]()
    for step in in_steps(len(tables), "Writing", first=16):
        written = writer.generate(tables[step], unguarded=unguarded)
        counts.update(flag for each in written for flag in _WARNINGS if getattr(each, flag))
        if form == "jsonl":
            _emit_json(
                [
                    vars(each) | {"covered": _cells(each.covered), "missed": _cells(each.missed)}
                    for each in written
                ]
            )
        else:
            emit("\n".join(each.text for each in written))
    limits = {"input": writer.encoding.input_length, "text": writer.decoding.search.max_length}
    for flag, count in counts.items():
        warning = _WARNINGS[flag].format(**limits)
        click.echo(f"{count} of {len(tables)} {warning} (`{flag}` in --format jsonl).", err=True)


def _cells(cells: Sequence["Cell"]) -> list[dict[str, Any]]:
    return [
        {"row": cell.row, "column": cell.column, "headers": cell.headers, "value": cell.value}
        for cell in cells
    ]


def _emit_json(rows: Sequence[dict[str, Any]]) -> None:
    emit("\n".join(json.dumps(row, ensure_ascii=False) for row in rows))
