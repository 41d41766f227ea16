"""A game as the planner and the generator read it, in training and in inference alike."""

import dataclasses
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from d2t_jax.corpora.game import Game
from d2t_jax.facts import support
from d2t_jax.plans import gold, slots
from d2t_jax.plans.brief import DAY, Brief, History
from d2t_jax.plans.gold import Paragraph, ParagraphPlan, Plan
from d2t_jax.plans.verbalise import verbalise

MARKER = r"<P\d+>"  # What opens a paragraph in a whole plan or summary.
_TOLD_SHARES = (0.0, 0.15, 0.4)


@dataclass(frozen=True, kw_only=True)
class Encoding:
    """How games become sequences. The defaults are the paper's.

    Attributes:
        compose_candidates: The planner encodes each entity once and composes the candidates.
        enumerated_only: It learns gold plans restated in the enumerated candidates. Otherwise the
            gold paragraph plans join the candidates in training.
        by_paragraph: The generator writes each paragraph from its own brief.
        supported_only: It learns from, and chooses, only text that the brief supports.
    """

    compose_candidates: bool = False
    enumerated_only: bool = False
    by_paragraph: bool = False
    supported_only: bool = False

    def __post_init__(self) -> None:
        if self.supported_only and not self.by_paragraph:
            raise ValueError("supported_only needs by_paragraph")


@dataclass(frozen=True)
class PlannerInput:
    """The texts to encode, and for each candidate the positions of those that it is made of."""

    units: list[str]
    members: list[list[int]]


def planner_input(game: Game, plans: Sequence[ParagraphPlan], encoding: Encoding) -> PlannerInput:
    if encoding.compose_candidates:
        positions = {label: position for position, label in enumerate(game.entities)}
        briefs = (Brief(game=game, plan=(label,), history=History()) for label in positions)
        units = [" ".join(brief.entity_words(brief.entities[0])) for brief in briefs]
        return PlannerInput(units, [[positions[label] for label in plan] for plan in plans])
    texts = {label: verbalise(game, e, for_planner=True) for label, e in game.entities.items()}
    units = [" ".join(["<SEGMENT>", *(texts[label] for label in plan)]) for plan in plans]
    return PlannerInput(units, [[position] for position in range(len(plans))])


def document_source(game: Game, plan: Plan) -> str:
    """The paper's generator input: the whole macro plan, verbalised."""
    return _numbered(
        [[verbalise(game, game.entities[x], for_planner=False) for x in labels] for labels in plan]
    )


def generator_pairs(
    game: Game, paragraphs: Sequence[Paragraph], encoding: Encoding
) -> Iterator[tuple[str, str]]:
    """The generator's sources and targets for one summary: one pair, or one for each paragraph."""
    if not encoding.by_paragraph:
        texts = [[token for sentence in p for token in sentence.tokens] for p in paragraphs]
        yield document_source(game, tuple(map(gold.paragraph_plan, paragraphs))), _numbered(texts)
        return
    history = History()
    for paragraph in paragraphs:
        brief = Brief(game=game, plan=gold.paragraph_plan(paragraph), history=history)
        whole_plan = brief.plan
        sentences = [slots.abstract(sentence, brief) for sentence in paragraph]
        if encoding.supported_only:
            brief, tokens = _supported(sentences, brief)
        else:
            tokens = [token for sentence in sentences for token in sentence]
        if brief.plan:
            yield _pair(brief, tokens)
            if encoding.supported_only and not brief.players:
                yield from _later_team_paragraphs(brief, tokens)
            history = history.after(brief.plan, tokens, support.told(tokens, brief))
        elif whole_plan:  # Dropped, but the next paragraph was still written to follow it.
            history = dataclasses.replace(history, last_plan=whole_plan)


def _pair(brief: Brief, tokens: Sequence[str]) -> tuple[str, str]:
    facts = len(support.told(tokens, brief))
    return brief.source(facts=facts, with_day=DAY in tokens), " ".join(tokens)


def _later_team_paragraphs(brief: Brief, tokens: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each sentence about teams again, as a paragraph late in a report with other cells told.

    Plans often return to a team, but there human writers mostly give its schedule. Without these
    pairs, the generator would never learn what to say when its favourite cells are used up.
    """
    for sentence in support.split_sentences(tokens):
        stated = support.told(sentence, brief)
        if any(cell.field in ("SCORE", "RECORD") for cell in stated) or not stated:
            continue
        plan, chance = slots.named(sentence, brief), random.Random(" ".join(sentence))
        for share in _TOLD_SHARES:
            fields = [cell.field for cell in brief.cells if chance.random() < share]
            gone = {"SCORE", "RECORD", *fields} - {cell.field for cell in stated}
            told = [cell for cell in brief.cells if cell.field in gone]
            last = chance.choice(brief.game.players).label
            history = brief.history.after(brief.plan, [], told).after((last,), [], [])
            later = Brief(game=brief.game, plan=plan, history=history)
            if plan and support.is_supported(sentence, later):
                yield _pair(later, sentence)


def _supported(sentences: list[list[str]], brief: Brief) -> tuple[Brief, list[str]]:
    """The supported text, with a brief narrowed to the entities that it still names."""
    while True:
        tokens = support.supported_part(sentences, brief)
        if (plan := slots.named(tokens, brief)) == brief.plan:
            return brief, tokens
        narrowed = Brief(game=brief.game, plan=plan, history=brief.history)
        renamed = {brief.slot(player): narrowed.slot(player) for player in narrowed.players}
        sentences = list(support.split_sentences([renamed.get(t, t) for t in tokens]))
        brief = narrowed


def _numbered(paragraphs: Sequence[Sequence[str]]) -> str:
    """Each paragraph behind a numbered marker, which tells the decoder where it is in the plan."""
    return " ".join(" ".join([f"<P{n}>", *words]) for n, words in enumerate(paragraphs))
