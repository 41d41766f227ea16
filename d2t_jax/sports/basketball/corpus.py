"""How the paper plans, verbalises and scores RotoWire."""

import re
from collections.abc import Sequence
from itertools import combinations

from d2t_jax.data.games.game import Game, Team
from d2t_jax.data.games.gold import (
    Paragraph,
    ParagraphPlan,
    Plan,
    Sentence,
    named_in,
    rebuilt_paragraphs,
)
from d2t_jax.data.games.mentions import Mention
from d2t_jax.data.numerals import count_in
from d2t_jax.sports.basketball.files.rotowire import PLAYER_STATS, TEAM_STATS
from d2t_jax.sports.basketball.template import template
from d2t_jax.sports.basketball.units import format_1, unit
from d2t_jax.sports.basketball.verbalise import TAGS, verbalise
from d2t_jax.sports.corpus import GameCorpus, Value

# As in the authors' code. Only a side's lowest scorers and non-players can fall beyond it.
PLAYERS_PER_SIDE = 13
_SHOT_TYPE = re.compile(r"three (?:- )?(?:point|pt|pointers?)\b", re.IGNORECASE)


class RotowireCorpus(GameCorpus[Game]):
    """NBA box scores and summaries (Wiseman et al., 2017), with macro plans."""

    tags = TAGS
    # Split, "3Pt" would start with a number, which a brief must hold before it is written.
    symbols = ("3Pt", "3PT")
    relation_types = (
        *(f"PLAYER-{column}" for column in (*PLAYER_STATS, "PF")),
        *(f"TEAM-{column}" for column in TEAM_STATS),
    )
    template = staticmethod(template)
    unit = staticmethod(unit)
    format_1 = staticmethod(format_1)

    def candidates(self, game: Game) -> list[ParagraphPlan]:
        """Returns nobody, the teams, each player alone and with his team, and team-mates."""
        winner, loser = (team.label for team in game.teams)
        rosters = {
            team.label: [player.label for player in game.roster(team)[:PLAYERS_PER_SIDE]]
            for team in (game.home, game.visitors)
        }
        return [
            (),
            (winner, loser),
            (winner,),
            (loser,),
            *((player,) for roster in rosters.values() for player in roster),
            *((team, player) for team, roster in rosters.items() for player in roster),
            *(pair for roster in rosters.values() for pair in combinations(roster, 2)),
        ]

    def planner_target(self, game: Game, paragraphs: Sequence[Paragraph]) -> Plan:
        """Returns the plan with fewer empty paragraphs, as the authors' code makes it.

        A sentence that names nobody joins a paragraph that names both teams, or nobody.
        """
        teams = {team.label for team in game.teams}
        sentences = [sentence for paragraph in paragraphs for sentence in paragraph.sentences]
        joined = rebuilt_paragraphs(sentences, lambda plan: not plan or teams <= set(plan))
        return tuple(map(named_in, joined))

    def verbalise(self, game: Game, plan: ParagraphPlan, *, for_planner: bool) -> str:
        return " ".join(verbalise(game, game.entities[x], for_planner=for_planner) for x in plan)

    def values(self, tokens: Sequence[str]) -> list[Value]:
        return [
            Value(at, at + 1, count)
            for at, token in enumerate(tokens)
            if (count := count_in(token)) and not _SHOT_TYPE.match(" ".join(tokens[at : at + 3]))
        ]

    def true_types(
        self, game: Game, sentence: Sentence, about: ParagraphPlan, mention: Mention, value: Value
    ) -> set[str]:
        entity = game.entities[mention.label]
        kind = "TEAM" if isinstance(entity, Team) else "PLAYER"
        cells = game.corpus_stats(entity)
        return {f"{kind}-{c}" for c, cell in cells.items() if str(cell) == value.meaning}
