"""The model of wire-style recaps: each sport's story, worded by one copy LSTM."""

import dataclasses
from collections.abc import Iterable, Sequence

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.errors import InputError
from d2t_jax.macro.brief_tokens import story_tokens
from d2t_jax.macro.generating import Writing
from d2t_jax.macro.lstm_writer import LstmWriter
from d2t_jax.sports import facts_of, sport_of
from d2t_jax.sports.reports import only_games
from d2t_jax.writing.games.reports import draft_reports, with_surnames
from d2t_jax.writing.games.story import Story
from d2t_jax.writing.games.summary import Summary, resolved, summary_of
from d2t_jax.writing.guard import is_sound


def story_of(game: Game, plan: Plan = ()) -> Story:
    if (story := (sport := sport_of(game)).story) is None:
        raise InputError(f'This model has no recaps of {sport.name}. Use the model "template".')
    return story(facts_of(game), plan)


class RecapModel:
    """Plans and writes recaps. Get it from `d2t_jax.load`."""

    writes_whole_reports = False

    def __init__(self, writing: Writing) -> None:
        self.generator = LstmWriter(writing, None, story_tokens)

    def plan(self, games: Iterable[Game]) -> list[Plan]:
        """Returns the plan that each game's facts call for."""
        return [story_of(game).planned() for game in only_games(games)]

    def generate(
        self,
        games: Iterable[Game],
        plans: Iterable[Sequence[Sequence[str]]] | None = None,
        *,
        unguarded: bool = False,
    ) -> list[Summary]:
        """Returns a recap of each game with its headline, following the given plans or its own.

        With `unguarded`, each sentence is the search's likeliest text.

        Raises:
            InputError: if the plans differ from the games in number, or name someone else.
        """
        games = only_games(games)
        given = self.plan(games) if plans is None else resolved(games, plans)
        accepts = (lambda text, brief: True) if unguarded else is_sound
        briefs = [story_of(game, plan).briefs() for game, plan in zip(games, given, strict=True)]
        # A headline is drafted as one more paragraph, so that it shares the searches.
        heads = [[[story_of(game).headline()]] for game in games]
        reports = draft_reports(
            [*games, *games], [*briefs, *heads], self.generator, accepts, None, wire_style=True
        )
        return [
            dataclasses.replace(
                summary_of(game, report, plan), headline=_headline(game, head.paragraphs[0])
            )
            for game, plan, report, head in zip(
                games, given, reports, reports[len(games) :], strict=False
            )
        ]


def _headline(game: Game, sentence: str) -> str:
    (text,) = with_surnames(game, [sentence], known=[player.name for player in game.players])
    return text.removesuffix(".")
