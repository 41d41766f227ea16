"""`d2t check`."""

import dataclasses
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from d2t_jax.cli.csv_options import choice, csv_options
from d2t_jax.cli.inputs import Source, input_options
from d2t_jax.cli.running import emit, in_steps

if TYPE_CHECKING:
    from d2t_jax.corpora.game import Game
    from d2t_jax.facts.claims import Claim

_Result = tuple[str, Counter[str], int]  # What to print, each verdict's count, and how many texts.
_GAMES_AT_ONCE, _TABLES_AT_ONCE = 64, 1024
_CONTEXT = 36  # Characters on each side of a claim.
_VERDICTS = ("supported", "contradicted", "unsupported")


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
@csv_options
@input_options()
def check(
    source: Source,
    texts: str,
    form: str,
    rows: str | None,
    columns: tuple[str, ...],
    title: str | None,
) -> None:
    """Check TEXTS against the games or tables in INPUT. Exit 1 if a claim is contradicted.

    TEXTS has a line for each game, table or CSV row, or a single text about a whole CSV file.
    """
    from d2t_jax.corpora.game import Game

    found: Any = source.read(**choice(rows, columns, title))
    noun = "game" if isinstance(found[0], Game) else "row" if found[0].corpus == "csv" else "table"
    results = (_of_games if noun == "game" else _of_tables)(source, texts, form)
    counts, checked = Counter[str](), 0
    for lines, verdicts, count in results:
        step = slice(checked, checked + count)
        emit(
            source.lines(step, lines.split("\n"), form)
            if form == "jsonl" and source.refusals
            else lines
        )
        counts, checked = counts + verdicts, checked + count
    if form == "text" and checked > 1:
        emit(f"\nAll {checked} {noun}s: {_tally(counts)}")
    if counts["contradicted"]:
        raise SystemExit(1)


def _of_games(source: Source, texts: str, form: str) -> Iterator[_Result]:
    from d2t_jax import cores

    games, given = source.records, [row.text for row in source.texts(texts, "game")]
    steps = (slice(at, at + _GAMES_AT_ONCE) for at in range(0, len(games), _GAMES_AT_ONCE))
    jobs = ((games[step], given[step], source.numbers[step], form) for step in steps)
    results = cores.starmap(_checked, jobs, spread=len(games) > 2 * _GAMES_AT_ONCE)
    for _, result in zip(in_steps(len(games), "Checking", _GAMES_AT_ONCE), results, strict=True):
        yield result


def _checked(
    games: Sequence["Game"], texts: Sequence[str], numbers: Sequence[int], form: str
) -> _Result:
    from d2t_jax import checking

    titles = [f"Game {number}: {game.title}" for number, game in zip(numbers, games, strict=True)]
    return _result(titles, texts, checking.check(games, texts), form)


def _of_tables(source: Source, texts: str, form: str) -> Iterator[_Result]:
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
        yield _result([f"All {len(tables)} rows"], given, check_tables(tables, given), form)
        return
    for step in in_steps(len(tables), "Checking", _TABLES_AT_ONCE):
        yield _result(titles[step], given[step], check_tables(tables[step], given[step]), form)


def _result(
    titles: Sequence[str], texts: Sequence[str], found: Sequence[Sequence["Claim"]], form: str
) -> _Result:
    lines, counts = [], Counter[str]()
    for title, text, claims in zip(titles, texts, found, strict=True):
        counts += (own := Counter[str](claim.verdict for claim in claims))
        if form == "jsonl":
            row = {"claims": list(map(dataclasses.asdict, claims))}
            lines.append(json.dumps(row, ensure_ascii=False))
        else:
            lines += [f"{title}: {_tally(own)}", *_faults(text, claims)]
    return "\n".join(lines), counts, len(texts)


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in _VERDICTS)


def _faults(text: str, claims: Sequence["Claim"]) -> Iterator[str]:
    for claim in claims:
        if claim.verdict == "supported" and not claim.repeated:
            continue
        before = text[max(0, claim.start - _CONTEXT) : claim.start]
        after = text[claim.end : claim.end + _CONTEXT]
        shown = _printable(f"{before}[{claim.text}]{after}")
        yield f"  {'repeated' if claim.repeated else claim.verdict:<13} {shown.strip()}"
        correction = f". Correct: {claim.correct}" if claim.correct else ""
        yield f"  {'':<13} {_printable(claim.about + correction)}"


def _printable(text: str) -> str:
    """The control characters of a text or a cell must not reach the terminal."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)
