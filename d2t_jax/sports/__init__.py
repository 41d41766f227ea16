"""What each sport contributes. Nothing outside this package asks which one it holds."""

from collections.abc import Mapping, Sequence
from typing import Any

from d2t_jax.corpora.game import Game
from d2t_jax.plans.gold import Judge, Plan
from d2t_jax.sports.baseball.sport import Baseball
from d2t_jax.sports.basketball.sport import Basketball
from d2t_jax.sports.sport import Sport

SPORTS: Mapping[str, Sport[Any]] = {"mlb": Baseball(), "rotowire": Basketball()}


def sport_of(game: Game) -> Sport[Any]:
    return SPORTS[game.corpus]


def plans_of(games: Sequence[Game], texts: Sequence[str], judge: Judge) -> list[Plan]:
    """The macro plan that each text follows. For a game's own summary, this is its gold plan."""
    sport = sport_of(games[0])
    return [sport.plan(paragraphs) for paragraphs in sport.paragraphs(games, texts, judge)]
