"""How the paper plans, verbalises and scores the MLB corpus."""

from collections.abc import Sequence
from itertools import groupby

from d2t_jax.data.games import gold
from d2t_jax.data.games.gold import Judge, Paragraph, ParagraphPlan, Plan
from d2t_jax.sports.baseball import ordinals, relations
from d2t_jax.sports.baseball.abridged import abridged
from d2t_jax.sports.baseball.format_1 import format_1
from d2t_jax.sports.baseball.game import Ballgame
from d2t_jax.sports.baseball.halves import halves_of
from d2t_jax.sports.baseball.rows import rows, worded
from d2t_jax.sports.baseball.template import template
from d2t_jax.sports.baseball.units import unit
from d2t_jax.sports.baseball.verbalise import TAGS, verbalise
from d2t_jax.sports.corpus import GameCorpus

_MOST_HALVES = 2  # In one of the planner's paragraph plans.


class MlbCorpus(GameCorpus[Ballgame]):
    """MLB box scores, plays and summaries (Puduppully et al., 2019), with macro plans."""

    tags, symbols, relation_types = TAGS, ("1/3", "2/3"), relations.TYPES
    verbalise = staticmethod(verbalise)
    abridged = staticmethod(abridged)
    unit = staticmethod(unit)
    format_1 = staticmethod(format_1)
    template = staticmethod(template)
    rows = staticmethod(rows)
    worded = staticmethod(worded)
    records = staticmethod(relations.records)
    values = staticmethod(relations.values)
    true_types = staticmethod(relations.true_types)

    def paragraphs(
        self, games: Sequence[Ballgame], texts: Sequence[str], judge: Judge
    ) -> list[list[Paragraph]]:
        """Returns the marked paragraphs. Without marks, the authors count each sentence as one."""
        marked = map(gold.marked_paragraphs, games, texts)
        parted = [text if len(text) != 1 else [[x] for x in text[0]] for text in marked]
        ordinals.with_innings(parted, judge)
        return [
            [
                Paragraph(tuple(half.label for half in halves) or gold.named_in(found), found)
                for found, halves in zip(text, halves_of(game, text), strict=True)
            ]
            for game, text in zip(games, parted, strict=True)
        ]

    def plan(self, paragraphs: Sequence[Paragraph]) -> Plan:
        """Returns the plan without empty or twice-running paragraphs, as the authors' code does."""
        parts = []
        for labels, found in paragraphs:
            size = len(labels) if labels == gold.named_in(found) else _MOST_HALVES
            parts += [labels[start : start + size] for start in range(0, len(labels), size or 1)]
        return tuple(labels for labels, _ in groupby(parts))

    def candidates(self, game: Ballgame) -> list[ParagraphPlan]:
        teams = tuple(team.label for team in game.teams)
        players = [player for team in (game.home, game.visitors) for player in game.roster(team)]
        return [
            *((team,) for team in teams),
            teams,
            *((player.label, *teams) for player in players),
            *((player.label,) for player in players),
            *((game.team(player).label, player.label) for player in players),
            *((label,) for label in game.events),
        ]

    def notable_events(self, game: Ballgame) -> list[str]:
        return [half.label for half in game.halves if half.runs]
