"""A game as the planner and the generator read it, in training and in inference alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Paragraph, ParagraphPlan, Plan
from d2t_jax.macro.brief_pairs import brief_pairs
from d2t_jax.macro.brief_tokens import BRIEF_FORMAT
from d2t_jax.macro.record_plans import features_of, record_source, records_of
from d2t_jax.sports import corpus_of, facts_of

MARKER = r"<P\d+>"  # What opens a paragraph in a whole plan or summary.
_BEST_PLAYERS = 4  # Of each side.


@dataclass(frozen=True, kw_only=True)
class Encoding:
    """How games become sequences. The defaults are the paper's.

    Attributes:
        compose_candidates: The planner encodes each entity once and composes the candidates.
        enumerated_only: It learns gold plans restated in the enumerated candidates. Otherwise the
            gold paragraph plans join the candidates in training.
        by_paragraph: The generator writes each paragraph from its own briefs.
        supported_only: It learns only text that the brief supports, and decodes under the guard.
        unplanned: There is no planner. The generator reads "all" of the game, as ED+CC does, or
            the teams, each side's four "best" players and the scoring events, as -Plan does.
        brief_format: How the generator reads a brief. A stored model or run keeps its own, and so
            does a model that is fine-tuned from it.
        by_record: A plan is a sequence of single records, as in NCP+CC. It is for basketball.
        abridged: The generator of whole reports reads only the cells and plays that reports
            usually tell. It is for baseball, where the paper's verbalisation is very long.
    """

    compose_candidates: bool = False
    enumerated_only: bool = False
    by_paragraph: bool = False
    supported_only: bool = False
    unplanned: Literal["all", "best"] | None = None
    brief_format: int = BRIEF_FORMAT
    by_record: bool = False
    abridged: bool = False

    def __post_init__(self) -> None:
        if self.brief_format not in (1, BRIEF_FORMAT):
            raise ValueError(f"brief_format must be 1 or {BRIEF_FORMAT}")
        if self.supported_only and not self.by_paragraph:
            raise ValueError("supported_only needs by_paragraph")
        if self.unplanned and self.by_paragraph:
            raise ValueError("by_paragraph needs a plan, so it cannot be unplanned")
        if self.by_record and (self.by_paragraph or self.unplanned or not self.compose_candidates):
            raise ValueError("by_record needs compose_candidates, a planner and whole reports")


@dataclass(frozen=True)
class PlannerInput:
    """The texts to encode, and for each candidate the positions of those that it is made of."""

    units: list[str]
    members: list[list[int]]


def candidates_of(game: Game, encoding: Encoding) -> list[ParagraphPlan]:
    """Returns what the planner chooses among."""
    return records_of(game) if encoding.by_record else corpus_of(game).candidates(game)


def planner_input(game: Game, plans: Sequence[ParagraphPlan], encoding: Encoding) -> PlannerInput:
    corpus = corpus_of(game)
    if encoding.by_record:
        features = features_of(game, tuple(plans))
        places = {x: n for n, x in enumerate(dict.fromkeys(x for own in features for x in own))}
        return PlannerInput(list(places), [[places[x] for x in own] for own in features])
    if encoding.compose_candidates:
        used = {label for plan in plans for label in plan}  # An MLB box score lists whole squads.
        positions = {label: n for n, label in enumerate(x for x in game.labels if x in used)}
        units = [corpus.unit(facts_of(game), label) for label in positions]
        return PlannerInput(units, [[positions[label] for label in plan] for plan in plans])
    units = [f"<SEGMENT> {corpus.verbalise(game, x, for_planner=True)}".strip() for x in plans]
    return PlannerInput(units, [[position] for position in range(len(plans))])


def unplanned_input(game: Game, encoding: Encoding) -> Plan:
    """Returns what a generator without a planner reads, as a plan of one paragraph."""
    teams, everything = (game.home, game.visitors), encoding.unplanned == "all"
    count = None if everything else _BEST_PLAYERS
    players = [player.label for team in teams for player in game.roster(team)[:count]]
    events = (
        game.labels[len(game.entities) :] if everything else corpus_of(game).notable_events(game)
    )
    return ((*(team.label for team in teams), *players, *events),)


def document_source(game: Game, plan: Plan, encoding: Encoding) -> str:
    """Returns the paper's generator input, which is the whole macro plan, verbalised."""
    corpus = corpus_of(game)
    if encoding.abridged:
        return _numbered([corpus.abridged(game, labels).split() for labels in plan])
    return _numbered([corpus.verbalise(game, labels, for_planner=False).split() for labels in plan])


def generator_pairs(
    game: Game, paragraphs: Sequence[Paragraph], encoding: Encoding, records: Plan = ()
) -> Iterator[tuple[str, str]]:
    """Yields the generator's sources and targets for a summary: one pair, or one for each brief.

    `records` is the summary's plan of single records, if the encoding has such plans.
    """
    if encoding.by_paragraph:
        for paragraph in paragraphs:
            yield from brief_pairs(
                facts_of(game),
                paragraph,
                encoding.brief_format,
                supported_only=encoding.supported_only,
            )
        return
    plan = (
        unplanned_input(game, encoding) if encoding.unplanned else tuple(p.plan for p in paragraphs)
    )
    texts = [[token for sentence in p.sentences for token in sentence.tokens] for p in paragraphs]
    if encoding.by_record:
        yield record_source(game, records), _numbered(texts)
    else:
        yield document_source(game, plan, encoding), _numbered(texts)


def _numbered(paragraphs: Sequence[Sequence[str]]) -> str:
    """Opens each paragraph with a marker, which tells the decoder its place in the plan."""
    return " ".join(" ".join([f"<P{n}>", *words]) for n, words in enumerate(paragraphs))
