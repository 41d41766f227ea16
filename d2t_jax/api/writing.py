"""Has any writer word games or tables, with the plan before it and the check after it."""

import functools
from collections.abc import Iterable, Sequence
from typing import Any

from d2t_jax.api.loading import load
from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.data.tables.table import Table
from d2t_jax.errors import InputError
from d2t_jax.sports import sport_of
from d2t_jax.sports.reports import default_model, only_games, write_from_briefs
from d2t_jax.writing.games.summary import refuse_plans, resolved
from d2t_jax.writing.guard import is_sound
from d2t_jax.writing.tables.description import describe
from d2t_jax.writing.writer import Writer


def write(
    records: Iterable[Game] | Iterable[Table],
    writer: Writer,
    *,
    plans: Iterable[Sequence[Sequence[str]]] | None = None,
    any_words: bool = False,
) -> list[Any]:
    """Returns a `Summary` of each game, or a `Description` of each table, in a writer's words.

    A text is kept only if it tells all of its brief and nothing else. Otherwise the writer is
    asked for less, and a fixed sentence is the last resort.

    Args:
        records: Games or tables, from `read`.
        writer: Is given a list of briefs, and returns a text or a list of candidates for each.
            `str(brief)` lists a brief's facts. A model's `writer` is one such function.
        plans: For games, the macro plans to follow. By default, those of the sport's own planner.
        any_words: Also keep a text with words that the check cannot read, such as "brilliant".
            Its names and figures are still checked.

    Raises:
        InputError: if the plans do not fit the games, or the writer skips a brief.
    """
    given: list[Any] = list(records)
    accepts = functools.partial(is_sound, any_words=any_words)
    if all(isinstance(record, Table) for record in given):
        refuse_plans(plans if given else None)
        return describe(given, writer, accepts)
    if not all(isinstance(record, Game) for record in given):
        raise InputError("records: not all games, or all tables. Give what `read` returns.")
    games = only_games(given)
    chosen = _planned(games) if plans is None else resolved(games, plans)
    return write_from_briefs(writer, games, chosen, accepts)


def _planned(games: Sequence[Game]) -> list[Plan]:
    names = [default_model(sport_of(game).game.corpus) for game in games]
    plans = {
        name: iter(load(name).plan(x for x, own in zip(games, names, strict=True) if own == name))
        for name in set(names)
    }
    return [next(plans[name]) for name in names]
