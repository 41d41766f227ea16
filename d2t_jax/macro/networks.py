"""A model's trained networks, as a system uses them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.macro.candidates import Candidates
from d2t_jax.macro.generating import Writing
from d2t_jax.macro.name_slots import SLOT, NameSlots
from d2t_jax.macro.planning import Planning
from d2t_jax.macro.stand_ins import FamiliarNames, StandIns
from d2t_jax.macro.systems.whole_reports import MARKER
from d2t_jax.writing.games.summary import Summary, summary_of_tokens


@dataclass(frozen=True, kw_only=True)
class Networks:
    """The planner, if there is one, and the generator.

    Attributes:
        corpus: The registered name of the sport that they were trained on.
        names: Those that a generator of whole reports has seen. Any other gets a stand-in.
    """

    corpus: str
    planning: Planning | None
    writing: Writing
    names: FamiliarNames | None = None

    def plan(self, games: Sequence[Game], candidates: Candidates) -> list[Plan]:
        """Returns the candidates that the planner chooses for each game, in its order."""
        if self.planning is None:
            raise TypeError("a system with candidates needs a planner")
        familiar = self.names.stars_last() if self.names and not candidates.composed else None
        return self.planning(games, candidates, familiar)

    def write_reports(
        self, games: Sequence[Game], sources: Sequence[str], plans: Sequence[Plan]
    ) -> list[Summary]:
        """Returns the likeliest whole report for each source, which was made from that plan."""
        renamings = [
            StandIns(game, source, self.names) for game, source in zip(games, sources, strict=True)
        ]
        renamed = [renaming.source for renaming in renamings]
        beams = self.writing(renamed, tags=f"{MARKER}|{SLOT}", copy_only=SLOT)
        summaries = []
        for game, beam, renaming, plan in zip(games, beams, renamings, plans, strict=True):
            slots = NameSlots(game)
            reports = (slots.filled(renaming.restored(_paragraphs(text))) for text in beam)
            ranked = [summary_of_tokens(report, plan, is_plain=False) for report in reports]
            alternatives = self.writing.variety.alternatives(each.text for each in ranked)
            summaries.append(replace(ranked[0], alternatives=alternatives))
        return summaries


def _paragraphs(report: str) -> list[list[str]]:
    """Returns the tokens of each paragraph that has any."""
    return [part.split() for part in re.split(MARKER, report) if part.strip()]
