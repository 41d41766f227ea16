"""`d2t check`."""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from d2t_jax.cli.check_output import Checked, tally
from d2t_jax.cli.csv_options import choice, csv_options
from d2t_jax.cli.inputs import Source, input_options
from d2t_jax.cli.running import emit, in_steps

if TYPE_CHECKING:
    from d2t_jax.corpora.game import Game
    from d2t_jax.corpora.table import Table

_GAMES_AT_ONCE, _TABLES_AT_ONCE = 64, 1024


@click.command()
@click.argument("input_path", metavar="INPUT")
@click.argument("texts")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "jsonl"]),
    default="text",
    show_default=True,
    help="text lists the faults; jsonl has every claim, with its offsets and cells.",
)
@click.option("--strict", is_flag=True, help="Also exit 1 if a claim is unsupported.")
@click.option(
    "--fix",
    is_flag=True,
    help="Print TEXTS with wrong numbers and names corrected. The changes go to standard error.",
)
@csv_options
@input_options()
def check(
    source: Source,
    texts: str,
    form: str,
    strict: bool,
    fix: bool,
    rows: str | None,
    columns: tuple[str, ...],
    title: str | None,
) -> None:
    """Check TEXTS against the games or tables in INPUT. Exit 1 if a claim is contradicted.

    TEXTS has a line for each game, table or CSV row, or a single text about one game or a whole
    CSV file.
    """
    from d2t_jax.corpora.game import Game

    found: Any = source.read(**choice(rows, columns, title))
    noun = "game" if isinstance(found[0], Game) else "row" if found[0].corpus == "csv" else "table"
    tell = functools.partial(click.echo, err=True) if fix else emit
    counts, checked, fixed = Counter[str](), 0, list[str]()
    for results in (_of_games if noun == "game" else _of_tables)(source, texts, fix):
        if form == "jsonl":
            lines, step = [x.as_json() for x in results], slice(checked, checked + len(results))
            emit(source.lines(step, lines, form) if source.refusals else "\n".join(lines))
        else:
            tell("\n".join(x.summary() for x in results))
            fixed += [x.text for x in results if fix]
        counts, checked = sum((x.counts for x in results), counts), checked + len(results)
    if form == "text" and checked > 1:
        tell(f"\nAll {checked} {noun}s: {tally(counts)}")
    if fixed:
        emit(("\n\n---\n\n" if any("\n" in text for text in fixed) else "\n").join(fixed))
    if counts["contradicted"] or (strict and counts["unsupported"]):
        raise SystemExit(1)


def _of_games(source: Source, texts: str, fix: bool) -> Iterator[list[Checked]]:
    from d2t_jax import cores

    games, given = source.records, [row.text for row in source.texts(texts, "game")]
    steps = (slice(at, at + _GAMES_AT_ONCE) for at in range(0, len(games), _GAMES_AT_ONCE))
    jobs = ((games[step], given[step], source.numbers[step], fix) for step in steps)
    results = cores.starmap(_checked, jobs, spread=len(games) > 2 * _GAMES_AT_ONCE)
    for _, result in zip(in_steps(len(games), "Checking", _GAMES_AT_ONCE), results, strict=True):
        yield result


def _checked(
    games: Sequence["Game"], texts: Sequence[str], numbers: Sequence[int], fix: bool
) -> list[Checked]:
    from d2t_jax.checking import check_game, fix_game

    results = []
    for number, game, given in zip(numbers, games, texts, strict=True):
        text, changes = fix_game(game, given)[:2] if fix else (given, None)
        title = f"Game {number}: {game.title}"
        results.append(Checked(title, text, *check_game(game, text), changes))
    return results


def _of_tables(source: Source, texts: str, fix: bool) -> Iterator[list[Checked]]:
    from d2t_jax.corpora.grid import selection_of
    from d2t_jax.plans.text_file import read_table_texts
    from d2t_jax.tables.checking import check_tables

    tables = source.records
    if tables[0].corpus == "csv":
        found = (
            source.texts(texts, "row")
            if source.refusals
            else read_table_texts(source.text_file(texts), len(tables), source.path)
        )
        given = [row.text for row in found]
        titles = [f"Row {selection_of(table).rows[0] + 1}" for table in tables[: len(given)]]
    else:
        given = [row.text for row in source.texts(texts, "table")]
        titles = [f"Table {number}" for number in source.numbers]
    if len(given) < len(tables):
        whole = Checked(f"All {len(tables)} rows", given[0], check_tables(tables, given)[0])
        yield [_fixed(whole, tables) if fix else whole]
        return
    for step in in_steps(len(tables), "Checking", _TABLES_AT_ONCE):
        results = map(Checked, titles[step], given[step], check_tables(tables[step], given[step]))
        yield [_fixed(x, [own]) if fix else x for x, own in zip(results, tables[step], strict=True)]


def _fixed(found: Checked, tables: Sequence["Table"]) -> Checked:
    from d2t_jax.checking import fix_tables

    text, changes, claims = fix_tables(tables, found.text)
    return Checked(found.title, text, claims, None, changes)
