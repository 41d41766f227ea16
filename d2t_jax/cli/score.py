"""`d2t score`."""

import json

import click

from d2t_jax.cli.running import emit
from d2t_jax.errors import InputError


@click.command()
@click.argument("input_path", metavar="INPUT")
@click.argument("predictions")
@click.option(
    "--format", "form", type=click.Choice(["table", "json"]), default="table", show_default=True
)
def score(input_path: str, predictions: str, form: str) -> None:
    """Score PREDICTIONS, one text a line, against the summaries in INPUT."""
    from d2t_jax.corpora.game import references
    from d2t_jax.corpora.rotowire import read
    from d2t_jax.files import read_lines
    from d2t_jax.metrics import bleu, summaries

    games, texts = read(input_path), read_lines(predictions)
    references(games, input_path)
    while len(texts) > len(games) and not texts[-1].strip():
        texts.pop()
    if len(texts) != len(games):
        raise InputError(
            f"{predictions}: has {len(texts)} lines for the {len(games)} games of {input_path}. "
            "Give one line for each game, as `d2t generate --format lines` does."
        )
    scores = summaries.score(games, texts)
    if form == "json":
        emit(json.dumps({**scores, "settings": {"bleu": bleu.SETTINGS}}))
    else:
        emit(f"BLEU  {scores['bleu']:6.2f}  ({bleu.SETTINGS})")
