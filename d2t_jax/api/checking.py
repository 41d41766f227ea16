"""Checks texts against their games or tables."""

from collections.abc import Callable, Iterable, Sequence

from d2t_jax.checking.basis import Basis, FinderMaker, built_in
from d2t_jax.checking.claims import Claim
from d2t_jax.checking.table_basis import basis_of_row, basis_of_rows, warn_of_totals
from d2t_jax.data.games.game import Game
from d2t_jax.data.tables.grid import RowTables, joined_selection
from d2t_jax.data.tables.table import Table
from d2t_jax.data.text_file import listed_texts
from d2t_jax.errors import InputError
from d2t_jax.sports import facts_of


def basis_of(record: Game | Table) -> Basis:
    """Returns what a text about one game, table or CSV row is checked against."""
    return Basis.of_game(facts_of(record)) if isinstance(record, Game) else basis_of_row(record)


def finder_maker(llm: str | Callable[[str], str] | None) -> FinderMaker:
    """Returns what makes the finder: the built-in one, or else the language model `llm`."""
    if llm is None:
        return built_in
    from d2t_jax.checking.llm import model_finders

    return model_finders(llm)


def check(
    games: Iterable[Game] | Iterable[Table],
    texts: Iterable[str],
    *,
    llm: str | Callable[[str], str] | None = None,
) -> list[list[Claim]]:
    """Returns the claims in each text, tokenised or not, each with its verdict and cells.

    Args:
        games: Games or tables, from `read`.
        texts: One for each of them. The rows of a CSV file may share a single text instead.
        llm: A language model to find the claims, in place of the built-in finder. It is a model's
            name on the server that `OPENAI_BASE_URL` gives, or a function from prompt to answer.

    Raises:
        InputError: if there are too many or too few texts, or one is too long.
    """
    records: Sequence[Game | Table] = games if isinstance(games, RowTables) else list(games)
    tables = (
        records if isinstance(records, RowTables) else [x for x in records if isinstance(x, Table)]
    )
    if tables and len(tables) < len(records):
        raise InputError("games: holds both games and tables. Check each kind by itself.")
    if not tables and not all(isinstance(record, Game) for record in records):
        raise InputError("games: holds neither games nor tables. Give what `read` returns.")
    given = texts if isinstance(texts, str) else list(texts)
    make_finder = finder_maker(llm)
    if len(given) == 1 < len(tables) and tables[0].corpus == "csv":
        (text,) = listed_texts(given, 1, "texts", "table")
        warn_of_totals(chosen := joined_selection(tables))
        return [basis_of_rows(chosen).check(text, make_finder).claims]
    listed = listed_texts(given, len(records), "texts", "table" if tables else "game")
    return [
        basis_of(record).check(text, make_finder).claims
        for record, text in zip(records, listed, strict=True)
    ]
