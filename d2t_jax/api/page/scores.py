"""Each text's own scores, where its record has a reference."""

import functools
import importlib.util
import warnings
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from d2t_jax.data.games.game import Game
from d2t_jax.data.tables.table import Table
from d2t_jax.errors import InputWarning
from d2t_jax.metrics import tables
from d2t_jax.metrics.bleu import bleu
from d2t_jax.metrics.summaries import relation_scores
from d2t_jax.sports import sport_of

if TYPE_CHECKING:
    from d2t_jax.macro.extraction.model import Extractor

Scores = list[dict[str, float]]  # For each record, by heading.
# From some records and each system's texts about them, to each system's scores.
Scorer = Callable[[Sequence[Any], Sequence[Sequence[str]]], list[Scores]]


def game_scorer(example: Game) -> Scorer:
    """Returns the scorer of one sport. RG needs no reference, but it needs the sport's corpus."""
    if not importlib.util.find_spec("jax"):
        warnings.warn("JAX is not installed, so the page has no scores.", InputWarning, 2)
        return _no_scores
    if not sport_of(example).corpus:
        return _no_scores
    from d2t_jax.macro.extraction.model import open_extractor

    return functools.partial(_of_games, open_extractor(example.corpus))


def _no_scores(games: Sequence[Game], systems: Sequence[Sequence[str]]) -> list[Scores]:
    return [[{} for _ in games] for _ in systems]


def _of_games(
    extract: "Extractor", games: Sequence[Game], systems: Sequence[Sequence[str]]
) -> list[Scores]:
    gold = extract(games, [game.summary or "" for game in games])
    found: list[Scores] = []
    for texts in systems:
        found.append([])
        for game, text, wanted, stated in zip(
            games, texts, gold, extract(games, texts), strict=True
        ):
            scores = relation_scores([wanted], [stated])
            shown = {"RG #": scores["rg_count"], "RG P": scores["rg_precision"]}
            if game.summary and text != game.summary:
                shown |= {"CS F": scores["cs_f"], "CO": scores["co"]}
                shown["BLEU"] = bleu([game.summary], [text], game.tokenize)
            found[-1].append(shown)
    return found


def of_tables(given: Sequence[Table], systems: Sequence[Sequence[str]]) -> list[Scores]:
    """Returns each system's BLEU and PARENT, for the tables that have another text as reference."""

    def scored(table: Table, text: str) -> dict[str, float]:
        if not table.references or text in table.references:
            return {}
        scores = tables.score([table], [text])
        parts = {
            f"PARENT {x[0].upper()}": scores[f"parent_{x}"] for x in ("precision", "recall", "f")
        }
        return {"BLEU": scores["bleu"], **parts}

    return [list(map(scored, given, texts)) for texts in systems]
