"""What a text is checked against: figures for the judge, and names alone for a finder."""

import functools
from collections.abc import Callable, Collection
from dataclasses import dataclass

from d2t_jax.checking.checker import Checked, check
from d2t_jax.checking.findings import Finder
from d2t_jax.checking.fixing import Fixed, fix
from d2t_jax.checking.game_records import game_records
from d2t_jax.checking.outline import Outline, outline_of
from d2t_jax.checking.patterns.games import GameFinder
from d2t_jax.checking.patterns.games.cast import Cast, cast_of
from d2t_jax.checking.patterns.tables import TableFinder
from d2t_jax.checking.records import Records
from d2t_jax.checking.renaming import name_in_form
from d2t_jax.checking.table_records import table_records
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.game_facts import GameFacts

# Makes a finder from a game's or a table's names, and the number of the row that a text is about.
FinderMaker = Callable[[Cast | Outline, int | None], Finder]


def built_in(names: Cast | Outline, row: int | None) -> Finder:
    """Returns the finder that needs no model."""
    return GameFinder(names) if isinstance(names, Cast) else TableFinder(names, row)


@dataclass(frozen=True)
class Basis:
    """One game or table, in the two forms that a check needs.

    Attributes:
        row: The number in its file of the one row that a text is about, if it is a row's text.
    """

    records: Records
    names: Cast | Outline
    row: int | None = None

    @classmethod
    def of_game(cls, facts: GameFacts) -> "Basis":
        return cls(game_records(facts), cast_of(facts.game, facts.vocabulary))

    @classmethod
    def of_table(cls, facts: Facts, row: int | None = None) -> "Basis":
        """Returns a table's basis. Here `row` is a place among the facts, from 0."""
        number = None if row is None else facts.number(row)
        return cls(table_records(facts), outline_of(facts), number)

    def check(self, text: str, make_finder: FinderMaker = built_in) -> Checked:
        """Returns a text's claims, each with its verdict."""
        return check(text, make_finder(self.names, self.row), self.records)

    def fix(self, found: Checked, kept: Collection[int] = ()) -> Fixed:
        """Returns a checked text with its wrong figures and names corrected, where they can be."""
        return fix(found, self.records, functools.partial(name_in_form, self.names), kept)
