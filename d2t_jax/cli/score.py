"""`d2t score`."""

import json

import click

from d2t_jax.cli.running import emit

_HEADINGS = {
    "bleu": "BLEU",
    "parent_precision": "PARENT P",
    "parent_recall": "PARENT R",
    "parent_f": "PARENT F",
}


@click.command()
@click.argument("input_path", metavar="INPUT")
@click.argument("predictions")
@click.option(
    "--format", "form", type=click.Choice(["table", "json"]), default="table", show_default=True
)
def score(input_path: str, predictions: str, form: str) -> None:
    """Score PREDICTIONS, one text a line, against the reference texts in INPUT."""
    from d2t_jax.corpora.game import Game, references
    from d2t_jax.corpora.reading import read
    from d2t_jax.corpora.table import Table, require_references
    from d2t_jax.metrics import bleu, summaries, tables

    found = read(input_path)
    if games := [game for game in found if isinstance(game, Game)]:
        references(games, input_path)
        scores = summaries.score(games, _texts(predictions, len(games), "game", input_path))
        settings = {"bleu": bleu.SETTINGS}
        shown = f"BLEU  {scores['bleu']:6.2f}  ({bleu.SETTINGS})"
    else:
        examples = [table for table in found if isinstance(table, Table)]
        require_references(examples, input_path)
        scores = tables.score(examples, _texts(predictions, len(examples), "table", input_path))
        settings = tables.settings(examples[0])
        shown = _grid(scores, [table.overlap for table in examples], settings)
    emit(json.dumps({**scores, "settings": settings}) if form == "json" else shown)


def _texts(path: str, count: int, noun: str, input_path: str) -> list[str]:
    from d2t_jax.files import read_line_each

    return read_line_each(path, count, noun, f"the {count} {noun}s of {input_path}")


def _grid(scores: dict[str, float], marks: list[bool | None], settings: dict[str, str]) -> str:
    """A line for all the tables and for each subset of them, then the settings."""
    subsets = (
        ("All", "", len(marks)),
        ("Overlap", "overlap_", marks.count(True)),
        ("Non-overlap", "nonoverlap_", marks.count(False)),
    )
    lines = [f"{'Tables':>19}" + "".join(f"{heading:>10}" for heading in _HEADINGS.values())]
    lines += [
        f"{name:<11}{count:>8}" + "".join(f"{scores[prefix + key]:10.2f}" for key in _HEADINGS)
        for name, prefix, count in subsets
        if count
    ]
    return "\n".join([*lines, "", *(f"{k.upper():<8}{text}" for k, text in settings.items())])
