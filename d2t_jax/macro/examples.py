"""A game as the planner and the generator read it, in training and in inference alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from d2t_jax.corpora.game import Game
from d2t_jax.plans.gold import Paragraph, ParagraphPlan, Plan
from d2t_jax.sports import sport_of

MARKER = r"<P\d+>"  # What opens a paragraph in a whole plan or summary.
_BEST_PLAYERS = 4  # Of each side.


@dataclass(frozen=True, kw_only=True)
class Encoding:
    """How games become sequences. The defaults are the paper's.

    Attributes:
        compose_candidates: The planner encodes each entity once and composes the candidates.
        enumerated_only: It learns gold plans restated in the enumerated candidates. Otherwise the
            gold paragraph plans join the candidates in training.
        by_paragraph: The generator writes each paragraph from its own brief.
        supported_only: It learns only text that the brief supports, and decodes under the guard.
        unplanned: There is no planner. The generator reads "all" of the game, as ED+CC does, or
            the teams, each side's four "best" players and the scoring events, as -Plan does.
    """

    compose_candidates: bool = False
    enumerated_only: bool = False
    by_paragraph: bool = False
    supported_only: bool = False
    unplanned: Literal["all", "best"] | None = None

    def __post_init__(self) -> None:
        if self.supported_only and not self.by_paragraph:
            raise ValueError("supported_only needs by_paragraph")
        if self.unplanned and self.by_paragraph:
            raise ValueError("by_paragraph needs a plan, so it cannot be unplanned")


@dataclass(frozen=True)
class PlannerInput:
    """The texts to encode, and for each candidate the positions of those that it is made of."""

    units: list[str]
    members: list[list[int]]


def planner_input(game: Game, plans: Sequence[ParagraphPlan], encoding: Encoding) -> PlannerInput:
    sport = sport_of(game)
    if encoding.compose_candidates:
        used = {label for plan in plans for label in plan}  # An MLB box score lists whole squads.
        positions = {label: n for n, label in enumerate(x for x in game.labels if x in used)}
        units = [sport.unit(game, label) for label in positions]
        return PlannerInput(units, [[positions[label] for label in plan] for plan in plans])
    units = [f"<SEGMENT> {sport.verbalise(game, x, for_planner=True)}".strip() for x in plans]
    return PlannerInput(units, [[position] for position in range(len(plans))])


def fixed_plan(game: Game, encoding: Encoding) -> Plan:
    """What an unplanned generator reads, as one paragraph."""
    teams, everything = (game.home, game.visitors), encoding.unplanned == "all"
    count = None if everything else _BEST_PLAYERS
    players = [player.label for team in teams for player in game.roster(team)[:count]]
    events = (
        game.labels[len(game.entities) :] if everything else sport_of(game).notable_events(game)
    )
    return ((*(team.label for team in teams), *players, *events),)


def document_source(game: Game, plan: Plan) -> str:
    """The paper's generator input: the whole macro plan, verbalised."""
    verbalise = sport_of(game).verbalise
    return _numbered([verbalise(game, labels, for_planner=False).split() for labels in plan])


def generator_pairs(
    game: Game, paragraphs: Sequence[Paragraph], encoding: Encoding
) -> Iterator[tuple[str, str]]:
    """The generator's sources and targets for one summary: one pair, or one for each paragraph."""
    if encoding.by_paragraph:
        yield from sport_of(game).pairs(game, paragraphs, supported_only=encoding.supported_only)
        return
    plan = fixed_plan(game, encoding) if encoding.unplanned else tuple(p.plan for p in paragraphs)
    texts = [[token for sentence in p.sentences for token in sentence.tokens] for p in paragraphs]
    yield document_source(game, plan), _numbered(texts)


def _numbered(paragraphs: Sequence[Sequence[str]]) -> str:
    """Each paragraph behind a numbered marker, which tells the decoder where it is in the plan."""
    return " ".join(" ".join([f"<P{n}>", *words]) for n, words in enumerate(paragraphs))
