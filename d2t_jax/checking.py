"""Checks texts against their games or tables."""

import functools
from collections.abc import Iterable, Sequence

from d2t_jax.corpora.game import Game
from d2t_jax.corpora.table import Table
from d2t_jax.errors import InputError
from d2t_jax.facts.claims import Claim
from d2t_jax.facts.fixing import Fixed, fix
from d2t_jax.facts.reader import read
from d2t_jax.games.omissions import Omission, omissions
from d2t_jax.games.renaming import other_names
from d2t_jax.plans.text_file import listed_texts
from d2t_jax.sports import facts_of


def check_game(game: Game, text: str) -> tuple[list[Claim], list[Omission]]:
    """Returns the claims of a text about a game, and what it leaves out that matters."""
    found = read(text, facts := facts_of(game))
    return found.claims, list(omissions(facts, found))


def fix_game(game: Game, text: str) -> Fixed:
    """Returns a text about a game with its wrong numbers and names corrected, where they can be."""
    facts = facts_of(game)
    return fix(text, lambda own: read(own, facts).claims, functools.partial(other_names, game))


def fix_tables(tables: Sequence[Table], text: str) -> Fixed:
    """Returns the same for a text about one table, or about some rows of a CSV file."""
    from d2t_jax.tables.checking import check_tables

    def names(claim: Claim) -> list[str]:
        is_a_cell = claim.correct in [str(cell.value) for cell in claim.cells]
        return (
            [claim.correct]
            if claim.correct and is_a_cell and not any(map(str.isdigit, claim.correct))
            else []
        )

    return fix(text, lambda own: check_tables(tables, [own])[0], names)


def check(games: Iterable[Game] | Iterable[Table], texts: Iterable[str]) -> list[list[Claim]]:
    """Returns the claims in each text, tokenised or not, each with its verdict and cells.

    Args:
        games: Games or tables, from `read`.
        texts: One for each of them. The rows of a CSV file may share a single text instead.

    Raises:
        InputError: if there are too many or too few texts, or one is too long.
    """
    given = list(games)
    if tables := [table for table in given if isinstance(table, Table)]:
        from d2t_jax.tables.checking import check_tables

        if len(tables) < len(given):
            raise InputError("games: holds both games and tables. Check each kind by itself.")
        found = texts if isinstance(texts, str) else list(texts)
        count = 1 if len(found) == 1 and tables[0].corpus == "csv" else len(tables)
        return check_tables(tables, listed_texts(found, count, "texts", "table"))
    if len(played := [game for game in given if isinstance(game, Game)]) < len(given):
        raise InputError("games: holds neither games nor tables. Give what `read` returns.")
    listed = listed_texts(texts, len(played), "texts", "game")
    return [read(text, facts_of(game)).claims for game, text in zip(played, listed, strict=True)]
