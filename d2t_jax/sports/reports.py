"""Writes reports of games, with the briefs that each game's sport chooses."""

from collections.abc import Iterable, Sequence
from typing import Any

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.errors import InputError
from d2t_jax.files import BUNDLED
from d2t_jax.sports import sport_named, sport_of
from d2t_jax.writing.games.brief import GameBrief
from d2t_jax.writing.games.reports import draft_reports
from d2t_jax.writing.games.summary import Summary, summary_of
from d2t_jax.writing.guard import Guard
from d2t_jax.writing.writer import Writer


def only_games(games: Iterable[Any], corpus: str | None = None) -> list[Game]:
    """Returns the games as a list. Refuses tables, and games of another sport than `corpus`."""
    given = list(games)
    if not all(isinstance(game, Game) for game in given):
        raise InputError("This model writes about games, not tables. Load a model of tables.")
    for sport in map(sport_of, given):
        if corpus and (own := sport.game.corpus) != corpus:
            raise InputError(
                f"This model writes about {sport_named(corpus).name}, and a game is of "
                f'{sport.name}. Use a model of that sport, such as "{default_model(own)}".'
            )
    return given


def default_model(corpus: str) -> str:
    """Returns the name of the bundled model of a sport's corpus, or "template" if it has none."""
    return corpus if (BUNDLED / corpus).is_dir() else "template"


def plain_text(brief: GameBrief) -> str:
    """Returns a text that states a brief's facts one by one, in the wording of its sport."""
    return sport_of(brief.source.game).wording.plain_text(brief)


def write_from_briefs(
    writer: Writer, games: Sequence[Game], plans: Sequence[Plan], accepts: Guard
) -> list[Summary]:
    """Returns reports in the corpus's style, whose briefs come from each sport's selection."""
    briefs = [sport_of(game).briefs(game, plan) for game, plan in zip(games, plans, strict=True)]
    reports = draft_reports(games, briefs, writer, accepts, plain_text)
    return list(map(summary_of, games, reports, plans))
