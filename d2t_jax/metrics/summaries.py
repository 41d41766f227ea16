"""Every metric of a corpus of games."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from d2t_jax.data.games.game import Game, references
from d2t_jax.metrics.bleu import bleu_tally
from d2t_jax.metrics.content import content_tally
from d2t_jax.metrics.relations import Relation, Stated
from d2t_jax.metrics.tally import Metric, Scores, Tally

Extract = Callable[[Sequence[Game], Sequence[str]], list[Stated]]


def tallies(
    games: Sequence[Game],
    systems: Iterable[Sequence[str]],
    extract: Extract,
    *,
    distinct: bool = False,
) -> list[Tally]:
    """Counts for BLEU, RG, CS and CO, against the games' own summaries.

    Each system has one text for each game, tokenised or not.
    """
    summaries, tokenize = references(games), games[0].tokenize
    gold = extract(games, summaries)
    targets = [[tokenize(summary)] for summary in summaries]
    return [
        bleu_tally(map(tokenize, texts), targets)
        + relation_tally(gold, extract(games, texts), distinct=distinct)
        for texts in systems
    ]


def relation_tally(
    gold: Sequence[Stated], found: Sequence[Stated], *, distinct: bool = False
) -> Tally:
    """Counts for RG, CS and CO. With `distinct`, a text's repeats of a relation are dropped."""
    if distinct:
        gold = [_without_repeats(stated) for stated in gold]
        found = [_without_repeats(stated) for stated in found]
    rows = [[1, len(stated), sum(is_true for _, is_true in stated)] for stated in found]
    generation = Metric(np.array(rows, dtype=float), _relation_generation)
    return Tally([generation]) + content_tally(_relations(gold), _relations(found))


def relation_scores(
    gold: Sequence[Stated], found: Sequence[Stated], *, distinct: bool = False
) -> Scores:
    """Returns the RG, CS and CO of what some texts state, against what their references do."""
    return relation_tally(gold, found, distinct=distinct).scores()


def _relation_generation(sums: Sequence[float]) -> Scores:
    texts, stated, true = sums
    return {"rg_count": true / texts, "rg_precision": 100 * true / max(1, stated)}


def _relations(texts: Sequence[Stated]) -> list[list[Relation]]:
    return [[relation for relation, _ in stated] for stated in texts]


def _without_repeats(stated: Stated) -> Stated:
    firsts: dict[Relation, bool] = {}
    for relation, is_true in stated:
        firsts.setdefault(relation, is_true)
    return list(firsts.items())
