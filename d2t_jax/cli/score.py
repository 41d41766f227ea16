"""`d2t score`."""

from typing import Any

import click

from d2t_jax.cli.running import emit
from d2t_jax.cli.score_sheet import format_option, sheet


@click.command()
@click.argument("input_path", metavar="INPUT")
@click.argument("predictions")
@format_option
def score(input_path: str, predictions: str, form: str) -> None:
    """Score PREDICTIONS, one text a line, against the reference texts in INPUT."""
    from d2t_jax.corpora.game import Game, references
    from d2t_jax.corpora.reading import read
    from d2t_jax.corpora.table import require_references
    from d2t_jax.files import read_line_each
    from d2t_jax.metrics import scoring

    found: Any = read(input_path)
    noun = "game" if isinstance(found[0], Game) else "table"
    (references if noun == "game" else require_references)(found, input_path)
    texts = read_line_each(
        predictions, len(found), noun, f"the {len(found)} {noun}s of {input_path}"
    )
    emit(sheet(scoring.score(found, texts), found, form))
