"""`d2t generate`."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from d2t_jax.api.json_rows import description_row, json_line, overview_row, summary_row
from d2t_jax.cli.csv_options import choice, csv_options
from d2t_jax.cli.inputs import Source, input_options
from d2t_jax.cli.llm_writer import LlmWriter, llm_writer_options
from d2t_jax.cli.running import (
    batch_option,
    devices_option,
    emit,
    in_steps,
    int8_option,
    model_option,
    open_game_model,
    open_table_model,
    pronouns_option,
    warn_if_unguarded,
)
from d2t_jax.cli.variety import numbered, refuse_variety, variety_options

if TYPE_CHECKING:
    from d2t_jax.writing.games.summary import Summary
    from d2t_jax.writing.tables.description import Description

_WARNINGS = {
    "input_cut": "tables were cut to the model's input length of {input} tokens",
    "text_cut": "texts stop at the model's length limit of {text} tokens",
    "plain": "texts only list their cells or have template words, where the model wrote nothing "
    "that the table supports",
}


@click.command()
@click.argument("input_path", metavar="INPUT...", nargs=-1, required=True)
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
@csv_options
@click.option("--summary", is_flag=True, help="Tables: a short report on all the rows together.")
@click.option(
    "--words",
    type=click.IntRange(1),
    metavar="N",
    help="The most words of a recap, or of a summary, whose default is 100.",
)
@click.option(
    "--unguarded", is_flag=True, help="Decode as the papers do: the likeliest text, unchecked."
)
@variety_options
@llm_writer_options
@devices_option("1")
@pronouns_option
@input_options()
@batch_option
@int8_option
def generate(
    source: Source,
    model: str | None,
    form: str,
    plans: str | None,
    rows: str | None,
    columns: tuple[str, ...],
    title: str | None,
    summary: bool,
    words: int | None,
    unguarded: bool,
    pronouns: str | None,
    variety: dict[str, Any],
    llm: LlmWriter | None,
    **running: Any,
) -> None:
    """Write a recap for each game in INPUT, or a text for each table or CSV row."""
    from d2t_jax.data.games.game import Game

    if summary:
        if plans is not None:
            raise click.UsageError("--summary is for tables, and --plans is for games.")
        refuse_variety(variety, "the writer of summaries")
        _write_summary(source, choice(rows, columns, title), model, form, words, llm)
        return
    found: Any = source.read(pronouns, **choice(rows, columns, title))
    if isinstance(found[0], Game) and llm:
        _write_games_with(llm, source, form, plans, words)
    elif isinstance(found[0], Game):
        _write_games(source, model, form, plans, unguarded, words, variety, running)
    elif words is not None:
        raise click.UsageError("--words sets the length of a summary. Give --summary with it.")
    elif plans is not None:
        raise click.UsageError(f"{source.path} holds tables, and --plans is for games.")
    elif llm:
        for step in llm.in_steps(len(found)):
            written = llm.descriptions(source.records[step], source.numbers[step])
            _emit_descriptions(source, step, written, form, {})
    else:
        _write_tables(source, model, form, unguarded, variety, running)


def _write_summary(
    source: Source,
    options: dict[str, Any],
    model: str | None,
    form: str,
    words: int | None,
    llm: LlmWriter | None,
) -> None:
    from d2t_jax.writing.tables.summary import summarize_selection

    chosen = source.selection(**options)
    overview = llm.overview(chosen, words) if llm else summarize_selection(chosen, words)
    if model not in (None, "template"):
        click.echo(f"A summary is written from templates, so {model} is not used.", err=True)
    if form == "jsonl":
        emit(json_line(overview_row(overview)))
    elif form == "lines":
        emit(overview.text.replace("\n\n", " "))
    else:
        emit(overview.text)
    for notice in overview.notices:
        click.echo(notice, err=True)


def _write_games(
    source: Source,
    model: str | None,
    form: str,
    plans: str | None,
    unguarded: bool,
    words: int | None,
    variety: dict[str, Any],
    running: dict[str, Any],
) -> None:
    from d2t_jax.api.loading import WITHOUT_NETWORK
    from d2t_jax.sports.recaps import RecapModel
    from d2t_jax.writing.games.plan_file import read_plans
    from d2t_jax.writing.games.summary import GAMES_AT_ONCE

    if model is None or model in WITHOUT_NETWORK:
        refuse_variety(variety, model or "the default writer of games")
    games = source.records
    given = None if plans is None else read_plans(source.text_file(plans), games)
    writer = open_game_model(model, **running)
    options = dict(variety)
    if words is not None:
        if not isinstance(writer, RecapModel):
            raise click.UsageError(f"{model} takes no --words. Leave it out, or use `recap`.")
        options["words"] = words
    warn_if_unguarded(writer)
    # Equal steps, and large ones: a step's last rounds have too few games to fill a batch.
    size = math.ceil(len(games) / math.ceil(len(games) / GAMES_AT_ONCE))
    for step in in_steps(len(games), "Writing", size):
        summaries = writer.generate(
            games[step], given and given[step], unguarded=unguarded, **options
        )
        _emit_reports(source, step, summaries, form, variety, is_planned=bool(given))


def _write_games_with(
    llm: LlmWriter, source: Source, form: str, plans: str | None, words: int | None
) -> None:
    from d2t_jax.writing.games.plan_file import read_plans

    games = source.records
    given = None if plans is None else read_plans(source.text_file(plans), games)
    for step in llm.in_steps(len(games)):
        recaps = llm.recaps(games[step], source.numbers[step], given and given[step], words)
        _emit_reports(source, step, recaps, form, {}, is_planned=bool(given))


def _emit_reports(
    source: Source,
    step: slice,
    summaries: Sequence["Summary"],
    form: str,
    variety: dict[str, Any],
    *,
    is_planned: bool,
) -> None:
    for number, summary in zip(source.numbers[step], summaries if is_planned else (), strict=False):
        for at in (at for at in summary.unwritten if summary.plan[at]):
            click.echo(f"Game {number}: paragraph {at + 1} has nothing left to tell.", err=True)
    if form == "text":
        if step.start:
            emit("\n---\n")
        emit("\n\n---\n\n".join(numbered(each, variety, "\n\n") for each in summaries))
    elif form == "lines":
        emit(source.lines(step, (summary.line for summary in summaries), form))
    else:
        rows = map(summary_row, summaries)
        emit(source.lines(step, map(json_line, rows), form))


def _write_tables(
    source: Source,
    model: str | None,
    form: str,
    unguarded: bool,
    variety: dict[str, Any],
    running: dict[str, Any],
) -> None:
    from d2t_jax.api.loading import default_for
    from d2t_jax.writing.tables.description import hint_about_headers

    tables, needs_a_network = source.records, bool(unguarded or variety or running["int8"])
    model = model or default_for(tables[0], needs_a_network=needs_a_network)
    if model == "template":
        refuse_variety(variety, model)
    if tables[0].corpus == "csv" and (hint := hint_about_headers(tables[0])):
        click.echo(hint, err=True)
    if tables[0].corpus == "csv" and any(table.references for table in tables):
        click.echo("The column `target` is taken for references, and not described.", err=True)
    writer: Any = open_table_model(model, **running)
    counts = Counter[str]()
    for step in in_steps(len(tables), "Writing", first=16):
        written = writer.generate(tables[step], unguarded=unguarded, **variety)
        counts.update(flag for each in written for flag in _WARNINGS if getattr(each, flag))
        _emit_descriptions(source, step, written, form, variety)
    for flag, count in counts.items():  # Fixed sentences raise none of these.
        limits = {"input": writer.encoding.input_length, "text": writer.decoding.search.max_length}
        warning = _WARNINGS[flag].format(**limits)
        click.echo(f"{count} of {len(tables)} {warning} (`{flag}` in --format jsonl).", err=True)


def _emit_descriptions(
    source: Source,
    step: slice,
    written: Sequence["Description"],
    form: str,
    variety: dict[str, Any],
) -> None:
    if form == "jsonl":
        rows = map(description_row, written)
        emit(source.lines(step, map(json_line, rows), form))
    else:
        emit(source.lines(step, (numbered(each, variety, "\n") for each in written), form))
