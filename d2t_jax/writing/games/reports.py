"""Drafts reports from their briefs, with any writer."""

import dataclasses
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from d2t_jax.data.games.game import Game, Player, Pronouns
from d2t_jax.data.games.mentions import short_name
from d2t_jax.writing.drafting import draft, offers
from d2t_jax.writing.games.brief import GameBrief
from d2t_jax.writing.games.pronouns import is_gendered, with_pronouns
from d2t_jax.writing.games.sentences import fixed_text
from d2t_jax.writing.writer import Brief, Writer


class Report(NamedTuple):
    """The text for each paragraph plan, and the numbers of those with a fixed sentence."""

    paragraphs: list[str]
    plain: list[int]


def draft_reports(
    games: Sequence[Game],
    briefs: Sequence[Sequence[Sequence[GameBrief]]],
    writer: Writer,
    accepts: Callable[[str, Brief], bool],
    default: Pronouns | None = "he",
    *,
    wire_style: bool = False,
) -> list[Report]:
    """Returns a report for each game, given the briefs of each of its paragraphs.

    `default` has the pronouns for a game that gives none. With None or "they", a player's name is
    repeated instead, since a reader would take "they" for the team. In `wire_style`, a surname
    stands alone unless someone else in the same report shares it.
    """

    def pronouns(brief: Any) -> Pronouns | None:
        own = brief.source.game.setting.pronouns or default
        return None if own == "they" else own

    def worded(asked: Sequence[Brief]) -> Sequence[Sequence[str]]:
        return [
            [
                with_pronouns(x, pronouns(brief))
                for x in texts
                if pronouns(brief) or not is_gendered(x)
            ]
            for brief, texts in zip(asked, offers(writer, asked), strict=True)
        ]

    def opened(brief: GameBrief) -> GameBrief:
        is_a_players = brief.continues and isinstance(brief.entities[0], Player)
        return (
            dataclasses.replace(brief, continues=False)
            if is_a_players and not pronouns(brief)
            else brief
        )

    def fixed(brief: GameBrief) -> str:
        return with_pronouns(fixed_text(brief), pronouns(brief))

    plans = [[*map(opened, paragraph)] for report in briefs for paragraph in report]
    drafted = iter(draft(plans, worded, accepts, fixed))
    reports = []
    for game, report in zip(games, briefs, strict=True):
        paragraphs = [next(drafted) for _ in report]
        texts = [" ".join(passage.text for passage in paragraph) for paragraph in paragraphs]
        plain = [at for at, x in enumerate(paragraphs) if any(passage.is_plain for passage in x)]
        among = [x for x in game.players if x.name in " ".join(texts)] if wire_style else None
        reports.append(Report(with_surnames(game, texts, among=among), plain))
    return reports


def with_surnames(
    game: Game,
    paragraphs: Sequence[str],
    known: Sequence[str] = (),
    among: Sequence[Player] | None = None,
) -> list[str]:
    """Returns the paragraphs with each player named in full once at most, or never if `known`."""
    players = {player.name: player for player in game.players}
    names = "|".join(map(re.escape, sorted(players, key=len, reverse=True)))
    introduced = set(known)

    def shortened(found: re.Match[str]) -> str:
        is_new = (name := found["name"]) not in introduced
        introduced.add(name)
        if is_new:
            return found[0]
        # The stop of "Jr." may also end the sentence.
        ends = found[0].endswith(".") and re.match(r"$| [A-Z]", found.string[found.end() :])
        short = short_name(game, players[name], among)
        if re.search(r"(?:^|[.!?] )$", found.string[: found.start()]):
            short = short[0].upper() + short[1:]  # A name such as "deGrom" opens the sentence.
        if found["mark"]:  # The surname may end in an "s", where the name ended in "Jr.".
            return short + ("'" if short.endswith("s") else "'s")
        return short + "." * bool(ends and not short.endswith("."))

    pattern = re.compile(rf"(?<![\w-])(?P<name>{names or '(?!)'})(?P<mark>'s)?(?![\w-])")
    return [pattern.sub(shortened, text) for text in paragraphs]
