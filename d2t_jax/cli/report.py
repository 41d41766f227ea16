"""`d2t report`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from d2t_jax.cli.running import keep_compilations, open_game_model, open_table_model
from d2t_jax.errors import InputError

if TYPE_CHECKING:
    from d2t_jax.plans.text_file import Written

MOST_RECORDS = 1000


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
    "[default for games without TEXTS: the bundled model]",
)
@click.option("--only", metavar="1,3-5", help="Show only these games or tables, counted from 1.")
def report(
    input_path: str, texts: tuple[str, ...], out: str, models: tuple[str, ...], only: str | None
) -> None:
    """Write one HTML page that links each text in TEXTS to its game or table in INPUT."""
    from d2t_jax.corpora.game import Game
    from d2t_jax.corpora.numbering import chosen_numbers
    from d2t_jax.corpora.reading import read
    from d2t_jax.files import write_whole
    from d2t_jax.plans.text_file import read_written

    found: Any = read(input_path)
    noun = "game" if isinstance(found[0], Game) else "table"
    chosen = chosen_numbers(only, len(found), f"{input_path}: --only", noun)
    if len(chosen) > MOST_RECORDS:
        raise InputError(
            f"{input_path}: a page shows at most {MOST_RECORDS} {noun}s, not {len(chosen)}. "
            f"Choose some, as in --only 1-{MOST_RECORDS}."
        )
    if Path(out).is_dir() or Path(out).resolve() in (
        Path(x).resolve() for x in (input_path, *texts)
    ):
        raise InputError(f"{out}: is a folder or one of the inputs. Give --out a new FILE.html.")
    systems = []
    for path in texts:
        rows = read_written(path, len(found), noun, input_path)
        systems.append((Path(path).name, [rows[number - 1] for number in chosen]))
    records = [found[number - 1] for number in chosen]
    keep_compilations()
    if noun == "game":
        systems += _by_game_models(records, models or [records[0].corpus] * (not texts))
    elif not (texts or models or any(table.references for table in records)):
        raise click.UsageError(f"{input_path} holds tables with no texts. Give TEXTS or --model.")
    else:
        systems += _by_table_models(records, models)

    from d2t_jax.report import page

    html = page(records, chosen, systems)
    try:
        write_whole(Path(out), html.encode(errors="replace"))
    except OSError as error:
        raise InputError(f"{out}: cannot be written ({error.strerror}).") from error
    click.echo(f"Wrote {out}.", err=True)


def _by_game_models(
    games: Sequence[Any], models: Sequence[str]
) -> Iterator[tuple[str, list["Written"]]]:
    from d2t_jax.plans.text_file import written_from

    for name in models:
        summaries = open_game_model(name, games[0].corpus, "1").generate(games)
        yield f"Model {Path(name).name}", list(map(written_from, summaries))


def _by_table_models(
    tables: Sequence[Any], models: Sequence[str]
) -> Iterator[tuple[str, list["Written"]]]:
    from d2t_jax.plans.text_file import Written
    from d2t_jax.proedit.results import stages_of

    for name in models:
        for stage in stages_of(Path(name)):  # Each as the paper decodes it.
            model = open_table_model(str(Path(name, stage, "model")), "1")
            yield stage, [Written(x.text) for x in model.generate(tables, unguarded=True)]
        written = open_table_model(name, "1").generate(tables)
        yield f"Model {Path(name).resolve().name}", [Written(x.text) for x in written]
