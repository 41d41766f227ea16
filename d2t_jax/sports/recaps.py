"""Wire-style recaps. A sport's story chooses the facts, a writer words them, and a guard reads."""

import dataclasses
import warnings
from collections.abc import Iterable, Sequence

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.errors import InputError, InputWarning
from d2t_jax.sports import facts_of, sport_of
from d2t_jax.sports.reports import only_games, plain_text
from d2t_jax.writing.games.brief import GameBrief
from d2t_jax.writing.games.reports import draft_reports, with_surnames
from d2t_jax.writing.games.story import Story
from d2t_jax.writing.games.summary import Summary, resolved, summary_of
from d2t_jax.writing.guard import Guard, accepts_all, faults, is_sound
from d2t_jax.writing.writer import Brief, Writer

GivenPlans = Iterable[Sequence[Sequence[str]]]
# Few enough that each game's facts stay cached from its plan to its last sentence.
_GAMES_AT_ONCE_FOR_TEMPLATES = 16


def story_of(game: Game, plan: Plan = ()) -> Story:
    if (story := (sport := sport_of(game)).story) is None:
        raise InputError(f'This model has no recaps of {sport.name}. Use the model "template".')
    return story(facts_of(game), plan)


def template_text(brief: GameBrief) -> str:
    """Returns a brief's sentence in the wording of its sport."""
    return sport_of(brief.source.game).wording.text(brief)


def from_templates(briefs: Sequence[GameBrief]) -> list[list[str]]:
    """Returns each brief's sentence in the wording of its sport. This function is a `Writer`."""
    return [[template_text(brief)] for brief in briefs]


def stand_in(brief: GameBrief) -> str:
    """Returns the text for a brief that a writer failed: the template's, if that is sound."""
    text = template_text(brief)
    return text if is_sound(text, brief, any_words=True) else plain_text(brief)


def write_recaps(
    games: Sequence[Game], plans: GivenPlans | None, writer: Writer[GameBrief], accepts: Guard
) -> list[Summary]:
    """Returns a recap of each game with its headline, by the given plans or by its story's own."""
    chosen = _plans(games, plans)
    briefs = [story_of(game, plan).briefs() for game, plan in zip(games, chosen, strict=True)]
    # A headline is drafted as a report of one sentence, so that it shares the writer's calls.
    headlines = [[[story_of(game).headline()]] for game in games]
    reports = draft_reports(
        [*games, *games], [*briefs, *headlines], writer, accepts, stand_in, None, wire_style=True
    )
    recaps = []
    for index, game in enumerate(games):
        names = [player.name for player in game.players]
        (headline,) = with_surnames(game, reports[len(games) + index].paragraphs, known=names)
        summary = summary_of(game, reports[index], chosen[index])
        recaps.append(dataclasses.replace(summary, headline=headline.removesuffix(".")))
    return recaps


def _plans(games: Sequence[Game], given: GivenPlans | None) -> list[Plan]:
    if given is None:
        return [story_of(game).planned() for game in games]
    return resolved(games, given)


def _is_sound_or_warn(text: str, brief: Brief) -> bool:
    """Guards the wording. Its author chose its words, and needs to know when one is refused."""
    fault = next(faults(text, brief, any_words=True), None)
    if fault is not None:
        message = (
            f"The wording's {brief.topic!r} sentence {text!r} was replaced by a plainer one, "
            f"because {fault if text else 'none of its templates could be filled'}."
        )
        warnings.warn(message, InputWarning, stacklevel=1)
    return fault is None


class RecapModel:
    """Plans recaps, and words them with templates. Get it from `d2t_jax.load("recap")`.

    Attributes:
        writer: What words each brief, for `d2t_jax.write`.
    """

    writes_whole_reports = False

    def __init__(self, writer: Writer[GameBrief] = from_templates) -> None:
        self.writer = writer

    def plan(self, games: Iterable[Game]) -> list[Plan]:
        """Returns the plan that each game's facts call for."""
        return _plans(only_games(games), None)

    def generate(
        self, games: Iterable[Game], plans: GivenPlans | None = None, *, unguarded: bool = False
    ) -> list[Summary]:
        """Returns a recap of each game with its headline, following the given plans or its own.

        With `unguarded`, no sentence is read back.

        Raises:
            InputError: if the plans differ from the games in number, or name someone else.
        """
        games = only_games(games)
        if self.writer is not from_templates:
            return write_recaps(games, plans, self.writer, accepts_all if unguarded else is_sound)
        accepts = accepts_all if unguarded else _is_sound_or_warn
        given = None if plans is None else resolved(games, plans)
        recaps = []
        for start in range(0, len(games), _GAMES_AT_ONCE_FOR_TEMPLATES):
            step = slice(start, start + _GAMES_AT_ONCE_FOR_TEMPLATES)
            recaps += write_recaps(games[step], given and given[step], self.writer, accepts)
        return recaps
