"""Recaps worded by a copy LSTM, for the folders of kind "recap" that users have trained."""

import dataclasses
import functools
from collections.abc import Iterable

from d2t_jax.data.games.game import Game
from d2t_jax.macro.brief_tokens import story_tokens
from d2t_jax.macro.generating import Writing
from d2t_jax.macro.lstm_writer import LstmWriter
from d2t_jax.nn.search.variety import Variety
from d2t_jax.sports.recaps import GivenPlans, RecapModel, write_recaps
from d2t_jax.sports.reports import only_games
from d2t_jax.writing.alternatives import with_alternatives
from d2t_jax.writing.games.summary import Summary
from d2t_jax.writing.guard import accepts_all, is_sound


class TrainedRecap(RecapModel):
    """The model of recaps, with a trained generator in place of the templates."""

    def __init__(self, writing: Writing) -> None:
        super().__init__(LstmWriter(writing, None, story_tokens))
        self._writing = writing

    def generate(
        self,
        games: Iterable[Game],
        plans: GivenPlans | None = None,
        *,
        unguarded: bool = False,
        words: int | None = None,
        n_best: int = 1,
        temperature: float = 0.0,
        seed: int = 0,
    ) -> list[Summary]:
        """Returns a recap of each game. The options are those of `MacroModel.generate`."""
        variety = Variety(n_best=n_best, temperature=temperature, seed=seed)
        writer = LstmWriter(dataclasses.replace(self._writing, variety=variety), None, story_tokens)
        accepts = accepts_all if unguarded else is_sound
        given = None if plans is None else list(plans)
        games = only_games(games)
        write = functools.partial(write_recaps, games, given, accepts=accepts, words=words)
        return with_alternatives(write, writer, accepts, n_best, variety.alternatives)
