"""The scores of games or of tables, whichever is given."""

from collections.abc import Iterable

from d2t_jax.corpora.game import Game
from d2t_jax.corpora.table import Table
from d2t_jax.errors import InputError
from d2t_jax.metrics import summaries, tables


def score(games: Iterable[Game] | Iterable[Table], predictions: Iterable[str]) -> dict[str, float]:
    """Scores one text for each game or table, tokenised or not, against their own references.

    Games get `bleu`. Tables get `bleu`, `parent_precision`, `parent_recall` and `parent_f` by their
    corpus's official rules, and the same after `overlap_` and `nonoverlap_` where the data marks
    those subsets. Every score is from 0 to 100.
    """
    given = list(games)
    if len(only_games := [game for game in given if isinstance(game, Game)]) == len(given):
        return summaries.score(only_games, predictions)
    if len(only_tables := [table for table in given if isinstance(table, Table)]) == len(given):
        return tables.score(only_tables, predictions)
    raise InputError("games: not all games or all tables. Give what `read` returns for one file.")
