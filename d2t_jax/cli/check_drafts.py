"""Pairs the texts of `d2t check` with their games or tables, and reviews them in steps."""

import dataclasses
import functools
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import click

from d2t_jax import cores
from d2t_jax.api.checking import finder_maker
from d2t_jax.api.reviewing import Draft, Review, review
from d2t_jax.checking.approvals import read_approvals
from d2t_jax.checking.basis import built_in
from d2t_jax.checking.table_basis import warn_of_totals
from d2t_jax.cli.inputs import Source
from d2t_jax.cli.running import in_steps
from d2t_jax.data.games.game import Game
from d2t_jax.data.tables.grid import joined_selection, selection_of
from d2t_jax.data.text_file import Reading
from d2t_jax.files import TextFile

_GAMES_AT_ONCE, _TABLES_AT_ONCE = 64, 1024
_WAITING_AT_ONCE = 16  # The texts that wait for a language model together.


def noun_of(source: Source) -> str:
    """Returns what one record of INPUT is called."""
    if isinstance(first := source.records[0], Game):
        return "game"
    return "row" if first.corpus == "csv" else "table"


def read_drafts(
    source: Source, file: TextFile, reading: Reading | None
) -> tuple[list[Draft], Reading | None]:
    """Returns the file's texts, and how it was read if it could be taken in two ways."""
    records, noun = source.records, noun_of(source)
    if noun != "row" and reading:
        raise click.UsageError(f"{source.path} holds {noun}s, and --texts is for a CSV file.")
    if noun == "row":
        given, reading = source.table_texts(file, reading)
        if reading == "whole":
            title, chosen = f"All {len(records):,} rows", joined_selection(records)
            warn_of_totals(chosen)
            return [Draft(title, chosen, given[0].text, built_in)], reading
        titles = [f"Row {selection_of(table).rows[0] + 1}" for table in records]
    else:
        given = source.texts(file, noun)
        titles = [f"{noun.capitalize()} {number}" for number in source.numbers]
    if noun == "game":
        titles = [f"{title}: {game.title}" for title, game in zip(titles, records, strict=True)]
    if source.files:
        files = (source.files[number - 1] for number in source.numbers)
        titles = [f"{title} ({name})" for title, name in zip(titles, files, strict=True)]
    paired = zip(titles, records, given, strict=True)
    return [Draft(title, record, own.text, built_in) for title, record, own in paired], reading


def with_options(
    drafts: list[Draft], *, llm: str | None, statements: str | None, accept: str | None
) -> list[Draft]:
    """Returns the drafts with the finder and the approvals that the options name."""
    if statements is None:
        makers = [finder_maker(llm)] * len(drafts)
    else:
        from d2t_jax.checking.given import given_finder, read_statements

        makers = list(map(given_finder, read_statements(statements, len(drafts))))
    approvals = [[]] * len(drafts) if accept is None else read_approvals(accept, len(drafts))
    return [
        dataclasses.replace(draft, make_finder=maker, approvals=own)
        for draft, maker, own in zip(drafts, makers, approvals, strict=True)
    ]


def reviewed(
    drafts: Sequence[Draft], *, fix: bool, waits: bool
) -> Iterator[tuple[slice, list[Review]]]:
    """Yields the reviews in order, some at a time. With `waits`, a language model reads them."""
    if waits:
        with ThreadPoolExecutor(_WAITING_AT_ONCE) as pool:
            for step in in_steps(len(drafts), "Checking", _WAITING_AT_ONCE):
                yield step, list(pool.map(functools.partial(review, fix=fix), drafts[step]))
        return
    are_games = isinstance(drafts[0].about, Game)
    size = _GAMES_AT_ONCE if are_games else _TABLES_AT_ONCE
    # A row refers to its whole table, which costs too much to send to another process.
    is_spread = are_games and len(drafts) > 2 * size and drafts[0].make_finder is built_in
    jobs = ((drafts[start : start + size], fix) for start in range(0, len(drafts), size))
    results = cores.starmap(_reviews, jobs, spread=is_spread)
    yield from zip(in_steps(len(drafts), "Checking", size), results, strict=True)


def _reviews(drafts: Sequence[Draft], fix: bool) -> list[Review]:
    return [review(draft, fix=fix) for draft in drafts]
