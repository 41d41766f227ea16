"""Wire-style recaps. A sport's story chooses the facts, a writer words them, and a guard reads."""

import dataclasses
import warnings
from collections.abc import Iterable, Sequence

from d2t_jax import cores
from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.errors import InputWarning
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
_GAMES_IN_A_JOB = 16
_LEAST_GAMES_TO_SPREAD = 100  # Over the cores, which costs a second.


def story_of(game: Game, plan: Plan = ()) -> Story:
    return sport_of(game).story(facts_of(game), plan)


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


def _templated(
    games: Sequence[Game], plans: Sequence[Plan] | None, unguarded: bool
) -> tuple[list[Summary], list[str]]:
    """Returns recaps in the sports' wording, and a note on each sentence that the guard refused.

    The guard lets any harmless word pass here, since the wording's author has chosen it.
    """
    notes = []

    def accepts(text: str, brief: Brief) -> bool:
        fault = next(faults(text, brief, any_words=True), None)
        if fault is not None:
            reason = fault if text else "none of its templates can be filled"
            sentence = f"The wording's {brief.topic} sentence {text!r}"
            notes.append(f"{sentence} gave way to a plainer one: {reason}.")
        return fault is None

    return write_recaps(games, plans, from_templates, accepts_all if unguarded else accepts), notes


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
        given = None if plans is None else resolved(games, plans)
        steps = (slice(at, at + _GAMES_IN_A_JOB) for at in range(0, len(games), _GAMES_IN_A_JOB))
        jobs = [(games[step], given and given[step], unguarded) for step in steps]
        recaps, is_season = [], len(games) >= _LEAST_GAMES_TO_SPREAD
        for written, notes in cores.starmap(_templated, jobs, spread=is_season):
            recaps += written
            for note in notes:
                warnings.warn(note, InputWarning, stacklevel=2)
        return recaps
