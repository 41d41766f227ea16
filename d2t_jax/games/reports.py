"""Drafts reports from their briefs, with any writer."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from d2t_jax.corpora.game import Game
from d2t_jax.facts.drafting import draft
from d2t_jax.facts.game_brief import GameBrief
from d2t_jax.facts.writer import Brief, Writer
from d2t_jax.games.sentences import fixed_text
from d2t_jax.plans.mentions import short_name


class Report(NamedTuple):
    """The text for each paragraph plan, and the numbers of those with a fixed sentence."""

    paragraphs: list[str]
    plain: list[int]


def draft_reports(
    games: Sequence[Game],
    briefs: Sequence[Sequence[Sequence[GameBrief]]],
    writer: Writer,
    accepts: Callable[[str, Brief], bool],
) -> list[Report]:
    """Returns a report for each game, given the briefs of each of its paragraphs."""
    drafted = iter(draft([x for report in briefs for x in report], writer, accepts, fixed_text))
    reports = []
    for game, report in zip(games, briefs, strict=True):
        paragraphs = [next(drafted) for _ in report]
        texts = [" ".join(passage.text for passage in paragraph) for paragraph in paragraphs]
        plain = [at for at, x in enumerate(paragraphs) if any(passage.is_plain for passage in x)]
        reports.append(Report(_with_surnames(game, texts), plain))
    return reports


def _with_surnames(game: Game, paragraphs: Sequence[str]) -> list[str]:
    """Returns the paragraphs with each player named in full only once, where that is clear."""
    players = {player.name: player for player in game.players}
    names = "|".join(map(re.escape, sorted(players, key=len, reverse=True)))
    introduced: set[str] = set()

    def shortened(found: re.Match[str]) -> str:
        is_new = found[0] not in introduced
        introduced.add(found[0])
        return found[0] if is_new else short_name(game, players[found[0]])

    pattern = re.compile(rf"(?<![\w-])(?:{names or '(?!)'})(?![\w-])")
    return [pattern.sub(shortened, text) for text in paragraphs]
