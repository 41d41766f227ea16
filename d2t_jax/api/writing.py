"""Has any writer word games or tables, with the plan before it and the check after it."""

import functools
from collections.abc import Iterable
from typing import overload

from d2t_jax.data.games.game import Game
from d2t_jax.data.tables.table import Table
from d2t_jax.errors import InputError
from d2t_jax.sports.recaps import GivenPlans, write_recaps
from d2t_jax.writing.games.brief import GameBrief
from d2t_jax.writing.games.summary import Summary, refuse_plans
from d2t_jax.writing.guard import is_sound
from d2t_jax.writing.tables.description import Description, describe
from d2t_jax.writing.writer import Brief, Writer


@overload
def write(
    records: Iterable[Game],
    writer: Writer[GameBrief],
    *,
    plans: GivenPlans | None = None,
    any_words: bool = False,
) -> list[Summary]: ...
@overload
def write(
    records: Iterable[Table], writer: Writer[Brief], *, any_words: bool = False
) -> list[Description]: ...
def write(
    records: Iterable[Game] | Iterable[Table],
    writer: Writer,
    *,
    plans: GivenPlans | None = None,
    any_words: bool = False,
) -> list[Summary] | list[Description]:
    """Returns a recap of each game, or a description of each table, in a writer's words.

    A game is planned as `d2t generate` plans it. A text is kept only if it tells all of its brief
    and nothing else. Otherwise the writer is asked for less, and a template is the last resort.

    Args:
        records: Games or tables, from `read`.
        writer: Is given a list of briefs, and returns a text or a list of candidates for each.
            `str(brief)` lists a brief's facts. A model's `writer` is one such function.
        plans: For games, the macro plans to follow. By default, those that `d2t plan` prints.
        any_words: Also keep a text with words that the check cannot read, such as "brilliant".
            Its names and figures are still checked.

    Raises:
        InputError: if the plans do not fit the games, or the writer skips a brief.
    """
    given = list(records)
    games = [record for record in given if isinstance(record, Game)]
    tables = [record for record in given if isinstance(record, Table)]
    accepts = functools.partial(is_sound, any_words=any_words)
    if len(games) == len(given):
        return write_recaps(games, plans, writer, accepts)
    if len(tables) == len(given):
        refuse_plans(plans)
        return describe(tables, writer, accepts)
    raise InputError("records: not all games, or all tables. Give what `read` returns.")
