"""Finds the installed sports. Each is an entry point of the group `d2t_jax.sports`."""

import functools
import importlib.metadata
import pkgutil
from collections.abc import Mapping, Sequence
from typing import Any

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Judge, Plan
from d2t_jax.errors import InputError
from d2t_jax.facts.game_facts import GameFacts
from d2t_jax.sports.corpus import GameCorpus
from d2t_jax.sports.sport import Sport


@functools.cache
def installed() -> Mapping[str, Sport]:
    """Returns each sport by its registered name, which is also that of its corpus and model."""
    points = {point.value: point for point in importlib.metadata.entry_points(group=__name__)}
    # A checkout that is run without being installed has no entry points, but has its own folders.
    folders = (x.name for x in pkgutil.iter_modules(__path__) if x.ispkg)
    for value in (f"{__name__}.{folder}:SPORT" for folder in folders):
        points.setdefault(value, importlib.metadata.EntryPoint(value, value, __name__))
    sports = {}
    for value, point in sorted(points.items()):
        try:
            sport = point.load()
            sports[sport.game.corpus] = sport
        except (ImportError, AttributeError) as error:
            raise InputError(
                f"{value}: this sport cannot be loaded ({error}). Repair or uninstall its package."
            ) from error
    return sports


def sport_named(name: str) -> Sport:
    if name not in installed():
        raise InputError(
            f"{name}: no such sport is installed. Use one of {', '.join(installed())}."
        )
    return installed()[name]


def sport_of(game: Game) -> Sport:
    """Returns a game's sport. A plain `Game` is of the first sport that has its score column."""
    fitting = (name for name, sport in installed().items() if sport.game.SCORE == game.SCORE)
    return sport_named(game.corpus or next(fitting, ""))


def facts_of(game: Game) -> GameFacts:
    return sport_of(game).facts(game)


def corpus_named(name: str) -> GameCorpus[Any]:
    """Returns how the paper treats a sport, and refuses a sport that it cannot treat."""
    if (corpus := (sport := sport_named(name)).corpus) is None:
        raise InputError(
            f"The games are of {sport.name}, which has no corpus to train or score on. "
            "Use `d2t check` to measure a text."
        )
    return corpus


def corpus_of(game: Game) -> GameCorpus[Any]:
    return corpus_named(sport_of(game).game.corpus)


def plans_of(games: Sequence[Game], texts: Sequence[str], judge: Judge) -> list[Plan]:
    """Returns the macro plan that each text follows. A game's own summary gives its gold plan."""
    sport = sport_of(games[0])
    return [sport.plan_of(paragraphs) for paragraphs in sport.paragraphs(games, texts, judge)]
