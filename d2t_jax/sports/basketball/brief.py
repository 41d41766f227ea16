"""A brief: all that the generator is told when it writes one paragraph.

Names never enter the network. Each is a slot such as `<PLAYER0>` or `<WINNER-CITY>`, filled in
afterwards, so that any name comes out as it went in. Cells that the report has already told are
left out, so that it cannot tell them again.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from d2t_jax.corpora.game import Entity, Game, Player, Team
from d2t_jax.plans.gold import ParagraphPlan
from d2t_jax.sports.basketball import cells
from d2t_jax.sports.basketball.cells import Cell

DAY = "<DAY>"
SLOT_PATTERN = r"<(?:PLAYER\d+|(?:WINNER|LOSER)(?:-CITY)?|DAY)>"
SLOTS = (
    DAY,
    "<WINNER>",
    "<WINNER-CITY>",
    "<LOSER>",
    "<LOSER-CITY>",
    *(f"<PLAYER{n}>" for n in range(4)),
)
# Beside a player, a team is there to be named, and its full line would only slow the encoder.
_BESIDE_PLAYERS = ("RECORD", "SCORE", "FG-PCT", "FG3-PCT", "IN-DOUBLE-FIGURES", "BENCH")
_SAME_NEWS = {"FG-PCT": "TEAM-FG", "FG3-PCT": "TEAM-FG3", "FT-PCT": "TEAM-FT"}
_CONTEXT_WORDS = 12
# From what value a player's cell is worth telling; for shots, how many were made.
_NOTABLE = {"PTS": 0, "MIN": 0, "FG": 0, "REB": 2, "AST": 2, "STL": 2, "BLK": 2, "FG3": 2, "FT": 5}
_OPENING_FACTS, _MOST_FACTS = 6, 9


def news(cell: Cell) -> object:
    """Equal for cells that tell a reader the same, such as "41-of-76" and "54 percent"."""
    return (cell.owner, _SAME_NEWS.get(cell.field, cell.field)) if cell.owner else cell


@dataclass(frozen=True, kw_only=True)
class History:
    """What the report has said so far."""

    named: frozenset[str] = frozenset()
    told: frozenset[Cell] = frozenset()
    last_plan: ParagraphPlan = ()
    last_words: tuple[str, ...] = ()

    def after(self, plan: ParagraphPlan, tokens: Sequence[str], told: Iterable[Cell]) -> "History":
        # Its plain words show the last paragraph's style and verbs, and hold no fact to copy.
        words = [token for token in tokens if token.isalpha() or token == "("]
        return History(
            named=self.named.union(plan),
            told=self.told.union(told),
            last_plan=plan,
            last_words=tuple(words[:_CONTEXT_WORDS]),
        )


@dataclass(frozen=True, kw_only=True)
class Brief:
    """One paragraph's plan in its game, at its place in the report."""

    game: Game
    plan: ParagraphPlan
    history: History

    @cached_property
    def entities(self) -> list[Entity]:
        return [self.game.entities[label] for label in self.plan]

    @cached_property
    def players(self) -> list[Player]:
        return [entity for entity in self.entities if isinstance(entity, Player)]

    @cached_property
    def teams(self) -> list[Team]:
        return [entity for entity in self.entities if isinstance(entity, Team)]

    def slot(self, entity: Entity, *, city: bool = False) -> str:
        if isinstance(entity, Player):
            return f"<PLAYER{self.players.index(entity)}>"
        return f"<{'WINNER' if self.game.won(entity) else 'LOSER'}{'-CITY' * city}>"

    @cached_property
    def slots(self) -> dict[str, Entity]:
        """Whom each of the paragraph's slots names."""
        return {self.slot(e, city=city): e for e in self.entities for city in (True, False)}

    @cached_property
    def cells(self) -> list[Cell]:
        """The facts about the paragraph's entities that are still untold."""
        found = [cell for player in self.players for cell in cells.player_cells(player)]
        for team in self.teams:
            line = cells.team_cells(self.game, team)
            found += [cell for cell in line if not self.players or cell.field in _BESIDE_PLAYERS]
        found += cells.combined_cells(self.players)
        if len(self.teams) == 2:
            found += cells.margin_cells(self.game)
        told = set(map(news, self.history.told))
        return [cell for cell in found if news(cell) not in told]

    @cached_property
    def traced(self) -> dict[tuple[str, ...], list[list[Cell]]]:
        """The sentences that have been traced to these cells. A beam's texts share many."""
        return {}

    def traits(self, entity: Entity) -> list[str]:
        result = "<WON>" if self.game.won(entity) else "<LOST>"
        if isinstance(entity, Player):
            return [result, *cells.player_traits(self.game, entity)]
        overtime = ["<OVERTIME>"] * cells.went_to_overtime(self.game)
        side = ["<HOME>" if entity.home else "<AWAY>"] * self.game.sides_known
        return [result, *side, *overtime]

    def entity_words(self, entity: Entity) -> list[str]:
        """An entity's traits and untold cells."""
        own = (cell for cell in self.cells if cell.owner == entity.label)
        return [*self.traits(entity), *(word for cell in own for word in cell.words())]

    @property
    def opens_report(self) -> bool:
        """Whether this is a first paragraph about both teams, and so must give the result."""
        return not self.history.last_plan and len(self.teams) == 2

    def essentials(self) -> set[Cell]:
        """What the paragraph must state: its players' points, or an opening's final score."""
        return {
            c for c in self.cells if c.field == "PTS" or (self.opens_report and c.field == "SCORE")
        }

    def worth_telling(self) -> int:
        """How many facts to ask for. Left to itself, beam search stops after two or three."""
        if not self.players:
            records = sum(cell.field == "RECORD" for cell in self.cells)
            wanted = _OPENING_FACTS + records if self.opens_report else 2 + len(self.teams)
            return min(len(self.cells), wanted)
        notable = sum(cell.values[0] >= _NOTABLE.get(cell.field, math.inf) for cell in self.cells)
        return min(notable, _MOST_FACTS)

    def source(self, *, facts: int, with_day: bool) -> str:
        """The generator's input.

        In training the arguments describe the target, so the generator learns to state that many
        cells, and to name the weekday exactly when given its slot.
        """
        words = ["<FACTS>", str(facts), *[DAY] * with_day]
        for entity in self.entities:
            words += dict.fromkeys([self.slot(entity, city=True), self.slot(entity)])
            words += ["<AGAIN>"] * (entity.label in self.history.named)
            words += self.entity_words(entity)
        words += [word for cell in self.cells if not cell.owner for word in cell.words()]
        return " ".join(words + self._context())

    def _context(self) -> list[str]:
        if not self.history.last_plan:
            return ["<OPENING>"]
        last = [self.game.entities[label] for label in self.history.last_plan]
        sides = {"WON" if self.game.won(entity) else "LOST" for entity in last}
        kind = "PLAYERS" if any(isinstance(entity, Player) for entity in last) else "TEAMS"
        style = self.history.last_words if self.players else ()
        return [f"<AFTER-{'-'.join(sorted(sides))}-{kind}>", *style]
