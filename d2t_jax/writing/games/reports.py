"""Drafts reports from their briefs, with any writer."""

import dataclasses
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from d2t_jax.data.games.game import Game, Player
from d2t_jax.data.games.mentions import short_name
from d2t_jax.writing.drafting import Passage, draft, offers
from d2t_jax.writing.games.brief import GameBrief
from d2t_jax.writing.games.pronouns import pronouns_of, suits, with_pronouns
from d2t_jax.writing.guard import Guard
from d2t_jax.writing.writer import Writer


class Report(NamedTuple):
    """The text for each paragraph plan, and the numbers of those with a fixed sentence."""

    paragraphs: list[str]
    plain: list[int]


def draft_reports(
    games: Sequence[Game],
    briefs: Sequence[Sequence[Sequence[GameBrief]]],
    writer: Writer,
    accepts: Guard,
    stand_in: Callable[[GameBrief], str],
    *,
    wire_style: bool = False,
) -> list[Report]:
    """Returns a report for each game, given the briefs of each of its paragraphs.

    Args:
        games: The game of each report.
        briefs: For each report, the briefs of each paragraph.
        writer: Words the briefs. It is called once a round, with all that are still open.
        accepts: Says whether one of the writer's texts is kept.
        stand_in: Words a brief for which the writer has no text that is kept.
        wire_style: A surname stands alone unless someone else in the same report shares it.
    """

    def with_own_pronouns(asked: Sequence[GameBrief]) -> list[list[str]]:
        answers = zip(asked, offers(writer, asked), strict=True)
        return [_with_pronouns(texts, brief.source.game) for brief, texts in answers]

    def fixed(brief: GameBrief) -> str:
        return with_pronouns(stand_in(brief), pronouns_of(brief.source.game))

    def finished(brief: GameBrief, passages: Sequence[Passage]) -> Sequence[Passage]:
        """Puts one sentence in place of a brief's fragments, if none of them is the writer's."""
        if all(passage.is_plain for passage in passages):
            return [Passage(brief, fixed(brief), is_plain=True)]
        return passages

    asked = [opened(x) for report in briefs for paragraph in report for x in paragraph]
    drafts = draft([[brief] for brief in asked], with_own_pronouns, accepts, fixed)
    written = map(finished, asked, drafts)
    reports = []
    for game, report in zip(games, briefs, strict=True):
        paragraphs = [[x for _ in paragraph for x in next(written)] for paragraph in report]
        reports.append(_report(game, paragraphs, wire_style=wire_style))
    return reports


def _with_pronouns(texts: Sequence[str], game: Game) -> list[str]:
    """Returns those of some texts that can be given a game's pronouns, with those pronouns."""
    pronouns = pronouns_of(game)
    return [with_pronouns(text, pronouns) for text in texts if suits(text, pronouns)]


def opened(brief: GameBrief) -> GameBrief:
    """Returns a brief that names its player again, if no pronoun can stand for the name."""
    is_a_players = brief.continues and isinstance(brief.entities[0], Player)
    if is_a_players and pronouns_of(brief.source.game) is None:
        return dataclasses.replace(brief, continues=False)
    return brief


def _report(game: Game, paragraphs: Sequence[Sequence[Passage]], *, wire_style: bool) -> Report:
    texts = [" ".join(passage.text for passage in paragraph) for paragraph in paragraphs]
    plain = [at for at, own in enumerate(paragraphs) if any(passage.is_plain for passage in own)]
    whole = " ".join(texts)
    among = [player for player in game.players if player.name in whole] if wire_style else None
    return Report(with_surnames(game, texts, among=among), plain)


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
        return f"{short}." if ends and not short.endswith(".") else short

    pattern = re.compile(rf"(?<![\w-])(?P<name>{names or '(?!)'})(?P<mark>'s)?(?![\w-])")
    return [pattern.sub(shortened, text) for text in paragraphs]
