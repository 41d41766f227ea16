"""`d2t report`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from d2t_jax.cli.csv_options import choice, csv_options
from d2t_jax.cli.inputs import Source, input_options
from d2t_jax.cli.running import (
    keep_compilations,
    open_game_model,
    open_table_model,
    pronouns_option,
)
from d2t_jax.errors import InputError

if TYPE_CHECKING:
    from d2t_jax.plans.text_file import Written

MOST_RECORDS, MOST_CELLS = 1000, 100_000
_Systems = Sequence[tuple[str, Sequence["Written"]]]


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
@csv_options
@pronouns_option
@input_options()
def report(
    source: Source,
    texts: tuple[str, ...],
    out: str,
    models: tuple[str, ...],
    only: str | None,
    rows: str | None,
    columns: tuple[str, ...],
    title: str | None,
    pronouns: str | None,
) -> None:
    """Write one HTML page that links each text in TEXTS to its game or table in INPUT."""
    from d2t_jax.corpora.game import Game
    from d2t_jax.corpora.numbering import chosen_numbers
    from d2t_jax.files import write_whole
    from d2t_jax.plans.text_file import read_table_texts

    found: Any = source.read(pronouns, **choice(rows, columns, title))
    noun = "game" if isinstance(found[0], Game) else "table"
    asked = chosen_numbers(only, len(found) + len(source.refusals), f"{source.path}: --only", noun)
    places = {number: at for at, number in enumerate(source.numbers)}
    if not (chosen := {number: places[number] for number in asked if number in places}):
        raise InputError(f"{source.path}: every chosen {noun} was skipped. Choose others.")
    if Path(out).is_dir() or Path(out).resolve() in (
        Path(x).resolve() for x in (source.path, *texts)
    ):
        raise InputError(f"{out}: is a folder or one of the inputs. Give --out a new FILE.html.")
    if found[0].corpus == "csv":
        given = [
            read_table_texts(source.text_file(path), len(found), source.path) for path in texts
        ]
    else:
        given = [source.texts(path, noun) for path in texts]
    systems = [(Path(path).name, each) for path, each in zip(texts, given, strict=True)]
    if any(len(each) < len(found) for each in given):
        html = _whole_page(found, systems, bool(models or only), source.path)
    elif len(chosen) > MOST_RECORDS:
        raise InputError(
            f"{source.path}: a page shows at most {MOST_RECORDS} {noun}s, not {len(chosen)}. "
            f"Choose some, as in --only 1-{MOST_RECORDS}."
        )
    else:
        html = _page(found, chosen, systems, models)
    try:
        write_whole(Path(out), html.encode(errors="replace"))
    except OSError as error:
        raise InputError(f"{out}: cannot be written ({error.strerror}).") from error
    click.echo(f"Wrote {out}.", err=True)


def _page(
    found: Sequence[Any], chosen: dict[int, int], given: _Systems, models: Sequence[str]
) -> str:
    """Returns the page. `chosen` maps a record's number in the file to its index in `found`."""
    from d2t_jax.corpora.game import Game
    from d2t_jax.report import page

    systems = [(name, [rows[at] for at in chosen.values()]) for name, rows in given]
    records = [found[at] for at in chosen.values()]
    keep_compilations()
    if isinstance(records[0], Game):
        systems += _by_game_models(records, models or [None] * (not given))
    elif given or models or any(table.references for table in records):
        systems += _by_table_models(records, models)
    else:
        systems += _by_table_models(records, [None])
    return page(records, list(chosen), systems)


def _whole_page(tables: Sequence[Any], given: _Systems, by_rows: bool, source: str) -> str:
    """Returns the page for texts that are each about all the chosen rows of a CSV file."""
    from d2t_jax.corpora.grid import joined_selection
    from d2t_jax.report import whole_page

    if by_rows or any(len(rows) > 1 for _, rows in given):
        raise InputError(
            f"{source}: one of TEXTS is about the whole table, and --model, --only and texts for "
            "each row are not. Make a page for each kind, and choose rows with --rows."
        )
    if (cells := len(tables) * len(tables[0].rows[0])) > MOST_CELLS:
        raise InputError(
            f"{source}: a page shows at most {MOST_CELLS:,} cells, not {cells:,}. Choose some rows "
            "with --rows, or use `d2t check`."
        )
    return whole_page(joined_selection(tables), [(name, rows[0]) for name, rows in given])


def _by_game_models(
    games: Sequence[Any], models: Sequence[str | None]
) -> Iterator[tuple[str, list["Written"]]]:
    from d2t_jax.plans.text_file import written_from

    for name in models:
        summaries = open_game_model(name, games[0].corpus, "1").generate(games)
        title = name or ("recap" if summaries[0].headline else "template")
        yield f"Model {Path(title).name}", list(map(written_from, summaries))


def _by_table_models(
    tables: Sequence[Any], models: Sequence[str | None]
) -> Iterator[tuple[str, list["Written"]]]:
    from d2t_jax.plans.text_file import Written
    from d2t_jax.proedit.results import stages_of

    for name in models:
        for stage in stages_of(Path(name)) if name else ():  # Each as the paper decodes it.
            model = open_table_model(str(Path(name or "", stage, "model")), "1")
            yield stage, [Written(x.text) for x in model.generate(tables, unguarded=True)]
        written = open_table_model(name, "1").generate(tables)
        yield f"Model {Path(name or 'tables').resolve().name}", [Written(x.text) for x in written]
