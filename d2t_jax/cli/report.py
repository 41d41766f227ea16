"""`d2t report`."""

import functools
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from d2t_jax.cli.csv_options import choice, csv_options
from d2t_jax.cli.finder_options import READINGS, llm_option, texts_option
from d2t_jax.cli.inputs import Source, input_options
from d2t_jax.cli.running import (
    in_steps,
    keep_compilations,
    open_game_model,
    open_table_model,
    pronouns_option,
    warn_if_unguarded,
)
from d2t_jax.errors import InputError
from d2t_jax.files import local_path, write_whole

if TYPE_CHECKING:
    from d2t_jax.api.page import Systems
    from d2t_jax.checking.basis import FinderMaker
    from d2t_jax.data.text_file import Reading, Written

MOST_RECORDS = 1000
_CHECKED_AT_ONCE, _CHECKED_FIRST = 64, 16
# How each of our pages begins. Only a file that begins so may be replaced.
_PAGE_OPENING = (
    b'<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
    b"<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'sha256-"
)


@click.command()
@click.argument("input_path", metavar="INPUT")
@click.argument("texts", nargs=-1)
@click.option("--out", required=True, metavar="FILE.html", help="The page to write.")
@click.option(
    "--model",
    "models",
    metavar="DIR",
    multiple=True,
    help="Also show what this model writes. A ProEdit run folder stands for all its rounds. "
    "[default without TEXTS or references: the bundled model]",
)
@click.option("--only", metavar="1,3-5", help="Show only these games or tables, counted from 1.")
@llm_option
@texts_option
@csv_options
@pronouns_option
@input_options()
def report(
    source: Source,
    texts: tuple[str, ...],
    out: str,
    models: tuple[str, ...],
    only: str | None,
    llm: str | None,
    reading: "Reading | None",
    rows: str | None,
    columns: tuple[str, ...],
    title: str | None,
    pronouns: str | None,
) -> None:
    """Write one HTML page that links each text in TEXTS to its game or table in INPUT."""
    from d2t_jax.api.checking import finder_maker
    from d2t_jax.data.games.game import Game

    _require_replaceable(out)
    found: Any = source.read(pronouns, **choice(rows, columns, title))
    noun = "game" if isinstance(found[0], Game) else "table"
    given = [_read_texts(source, path, noun, reading) for path in texts]
    systems = list(zip(distinct_names(texts), given, strict=True))
    make_finder = finder_maker(llm)
    if any(len(each) < len(found) for each in given):
        html = _whole_page(source, systems, make_finder, by_rows=bool(models or only))
    elif len(chosen := _chosen(source, only, noun)) > MOST_RECORDS:
        raise InputError(
            f"{source.path}: a page shows at most {MOST_RECORDS} {noun}s, not {len(chosen)}. "
            f"Choose some, as in --only 1-{MOST_RECORDS}."
        )
    else:
        html = _page(found, chosen, systems, models, make_finder)
    try:
        write_whole(Path(out).resolve(), html.encode(errors="replace"))
    except OSError as error:
        raise InputError(f"{out}: cannot be written ({error.strerror}).") from error
    click.echo(f"Wrote {out}.", err=True)


def _require_replaceable(out: str) -> None:
    """Allows only a new file, an empty one, or an earlier page."""
    path = local_path(out)
    if not path.exists():
        return
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(_PAGE_OPENING)) in (b"", _PAGE_OPENING):
                return
    raise InputError(
        f"{out}: exists, and is not a page that `d2t report` wrote. Give --out a new FILE.html."
    )


def distinct_names(paths: Sequence[str]) -> list[str]:
    """Returns each path's name, with as many of its folders as tell it from the others.

    A path that is given again gets a number, as in "out.txt (2)".
    """
    parts = [Path(os.path.abspath(path)).parts for path in paths]  # noqa: PTH100
    names, seen = [], Counter[tuple[str, ...]]()
    for own in parts:
        length = 1
        while any(other != own and other[-length:] == own[-length:] for other in parts):
            length += 1
        name = Path(*own[-length:]).as_posix()
        seen[own] += 1
        names.append(name if seen[own] == 1 else f"{name} ({seen[own]})")
    return names


def _chosen(source: Source, only: str | None, noun: str) -> dict[int, int]:
    """Returns the number in the file of each record to show, with its index among those read."""
    from d2t_jax.data.numbering import chosen_numbers

    count = len(source.records) + len(source.refusals)
    asked = chosen_numbers(only, count, f"{source.path}: --only", noun)
    places = {number: at for at, number in enumerate(source.numbers)}
    chosen = {number: places[number] for number in asked if number in places}
    if not chosen:
        raise InputError(f"{source.path}: every chosen {noun} was skipped. Choose others.")
    return chosen


def _read_texts(source: Source, path: str, noun: str, reading: "Reading | None") -> list["Written"]:
    """Returns a file's texts. If it could be read in two ways, this says which was taken."""
    if source.records[0].corpus != "csv":
        if reading:
            raise click.UsageError(f"{source.path} holds {noun}s, and --texts is for a CSV file.")
        return source.texts(path, noun)
    written, taken = source.table_texts(path, reading)
    if taken and not reading:
        said = READINGS[taken]
        click.echo(f"{path}: {said[0].lower()}{said[1:]}", err=True)
    return written


def _page(
    found: Sequence[Any],
    chosen: dict[int, int],
    given: "Systems",
    models: Sequence[str],
    make_finder: "FinderMaker",
) -> str:
    """Returns the page. `chosen` maps a record's number in the file to its index in `found`."""
    from d2t_jax.api.page import page
    from d2t_jax.data.games.game import Game

    systems = [(name, [written[at] for at in chosen.values()]) for name, written in given]
    records = [found[at] for at in chosen.values()]
    keep_compilations()
    if isinstance(records[0], Game):
        for model, name in zip(models, distinct_names(models), strict=True):
            systems.append((f"Model {name}", _game_texts(records, model)))
        if not systems:
            systems.append(("Model recap", _game_texts(records, None)))
    else:
        systems += _by_table_models(records, models)
        if not systems and not any(table.references for table in records):
            from d2t_jax.api.loading import default_for

            model = default_for(records[0])
            systems.append((f"Model {model}", _table_texts(records, model, unguarded=False)))
    steps = functools.partial(
        in_steps, description="Checking", largest=_CHECKED_AT_ONCE, first=_CHECKED_FIRST
    )
    return page(records, list(chosen), systems, make_finder, steps)


def _whole_page(
    source: Source, given: "Systems", make_finder: "FinderMaker", *, by_rows: bool
) -> str:
    """Returns the page for texts that are each about all the chosen rows of a CSV file."""
    from d2t_jax.api.page import whole_page
    from d2t_jax.data.tables.grid import joined_selection

    if by_rows or any(len(written) > 1 for _, written in given):
        raise InputError(
            f"{source.path}: one of TEXTS is about the whole table, and --model, --only and texts "
            "for each row are not. Make a page for each kind, and choose rows with --rows."
        )
    tables = source.records
    systems = [(name, written[0]) for name, written in given]
    steps = functools.partial(in_steps, description="Checking", largest=1)
    return whole_page(joined_selection(tables), systems, make_finder, steps)


def _game_texts(games: Sequence[Any], model: str | None) -> list["Written"]:
    """Returns what a model writes. With no `model`, the sport's default one writes."""
    from d2t_jax.data.text_file import written_from
    from d2t_jax.writing.games.summary import GAMES_AT_ONCE

    writer = open_game_model(model, "1")
    warn_if_unguarded(writer)
    written: list[Written] = []
    for step in in_steps(len(games), "Writing", GAMES_AT_ONCE):
        written += map(written_from, writer.generate(games[step]))
    return written


def _by_table_models(
    tables: Sequence[Any], models: Sequence[str]
) -> Iterator[tuple[str, list["Written"]]]:
    """Yields each model's name and texts. A ProEdit run's rounds come first, with no guard."""
    from d2t_jax.proedit.results import stages_of

    for model, name in zip(models, distinct_names(models), strict=True):
        for stage in stages_of(Path(model)):
            written = _table_texts(tables, str(Path(model, stage, "model")), unguarded=True)
            yield (stage if len(models) == 1 else f"{name}/{stage}"), written
        yield f"Model {name}", _table_texts(tables, model, unguarded=False)


def _table_texts(tables: Sequence[Any], model: str, *, unguarded: bool) -> list["Written"]:
    from d2t_jax.data.text_file import Written

    writer = open_table_model(model, "1")
    written: list[Written] = []
    for step in in_steps(len(tables), "Writing", first=16):
        written += (Written(x.text) for x in writer.generate(tables[step], unguarded=unguarded))
    return written
