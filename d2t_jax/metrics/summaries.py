"""Every metric of a corpus of games."""

from collections.abc import Callable, Sequence

from d2t_jax.data.games.game import Game, references
from d2t_jax.metrics.bleu import bleu
from d2t_jax.metrics.content import content_scores
from d2t_jax.metrics.relations import Stated

Extract = Callable[[Sequence[Game], Sequence[str]], list[Stated]]


def score(
    games: Sequence[Game], texts: Sequence[str], extract: Extract, *, distinct: bool = False
) -> dict[str, float]:
    """Scores one text for each game, tokenised or not, against the games' own summaries."""
    targets = references(games)
    relations = relation_scores(extract(games, targets), extract(games, texts), distinct=distinct)
    return {"bleu": bleu(targets, texts, games[0].tokenize), **relations}


def relation_scores(
    gold: Sequence[Stated], found: Sequence[Stated], *, distinct: bool = False
) -> dict[str, float]:
    """RG, CS and CO. With `distinct`, a text's later statements of one relation are dropped."""
    if distinct:
        gold, found = ([_firsts(stated) for stated in texts] for texts in (gold, found))
    true = sum(holds for stated in found for _, holds in stated)
    wanted, given = ([[relation for relation, _ in x] for x in texts] for texts in (gold, found))
    return {
        "rg_count": true / len(found),
        "rg_precision": 100 * true / max(1, sum(map(len, found))),
        **content_scores(wanted, given),
    }


def _firsts(stated: Stated) -> Stated:
    verdicts = dict(reversed(stated))
    return [(relation, verdicts[relation]) for relation in dict(stated)]
