"""The scores of games or of tables, whichever is given."""

from collections.abc import Iterable

from d2t_jax.data.games.game import Game, references
from d2t_jax.data.tables.table import Table
from d2t_jax.data.text_file import listed_texts
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike
from d2t_jax.metrics import summaries, tables


def score(
    games: Iterable[Game] | Iterable[Table],
    predictions: Iterable[str],
    *,
    extractor: PathLike | None = None,
    distinct: bool = False,
) -> dict[str, float]:
    """Scores one text for each game or table, tokenised or not, against their own references.

    Games get `bleu`, `rg_count`, `rg_precision`, `cs_precision`, `cs_recall`, `cs_f` and `co`.
    Tables get `bleu`, `parent_precision`, `parent_recall` and `parent_f` by their corpus's official
    rules, and the same after `overlap_` and `nonoverlap_` where the data marks those subsets. Every
    score but the count is from 0 to 100.

    Args:
        games: What `read` returns.
        predictions: A text for each.
        extractor: For games, the folder of a relation extractor. By default, the bundled one.
        distinct: For games, count a relation once in each text, as work before the paper did.
    """
    given = list(games)
    if given and len(only_tables := [x for x in given if isinstance(x, Table)]) == len(given):
        if extractor is not None or distinct:
            raise InputError("`extractor` and `distinct` are for games only. Leave them out.")
        return tables.score(only_tables, predictions)
    only_games = [game for game in given if isinstance(game, Game)]
    if len(only_games) < len(given) or len({game.corpus for game in only_games}) > 1:
        raise InputError(
            "games: not all games of one sport, or all tables. Give what `read` returns for a file."
        )
    if not references(only_games):
        raise InputError("games: none. Give what `read` returns for a file.")
    texts = listed_texts(predictions, len(given), "predictions", "game")

    from d2t_jax.macro.extraction.model import open_extractor  # Tables are scored without JAX.

    extract = open_extractor(only_games[0].corpus, extractor)
    return summaries.score(only_games, texts, extract, distinct=distinct)
