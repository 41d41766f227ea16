"""Every metric of a corpus of games."""

from collections.abc import Iterable

from d2t_jax.corpora.game import Game, references
from d2t_jax.errors import InputError
from d2t_jax.metrics.bleu import bleu


def score(games: Iterable[Game], predictions: Iterable[str]) -> dict[str, float]:
    """Scores one text for each game, tokenised or not, against the games' own summaries."""
    if isinstance(predictions, str):
        raise InputError("predictions: one string. Give a list with a text for each game.")
    targets, texts = references(list(games)), list(predictions)
    if len(texts) != len(targets) or not texts:
        raise InputError(
            f"{len(texts)} predictions for {len(targets)} games. Give one for each game."
        )
    return {"bleu": bleu(targets, texts)}
