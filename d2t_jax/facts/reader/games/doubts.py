"""Why a figure that differs from its fact may yet be true, and so is not contradicted."""

from collections.abc import Sequence
from typing import Any

from d2t_jax.corpora.game import Player
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.reader.games.sentence import GameSentence
from d2t_jax.facts.reader.games.statements import (
    NO_FIGURE,
    OTHER_GAME,
    UNREAD,
    Lack,
    Said,
    Statement,
)

_MANY = r"starters|lineup|roster|team ?mates|(?:his|her) team|others|relievers|bullpen"
_ASIDE = "and|as|but|while|who|which|that|after|when|he|his"
_DIRECT = 40  # Within so many characters of its owner's name, a figure is surely that owner's.


def doubt(s: GameSentence, statement: Statement, wrong: Sequence[tuple[Said, Fact]]) -> Lack | None:
    """Returns why the words may mean something else than the facts that they do not fit."""
    values: list[tuple[Any, float]] = [(said.value, fact.number) for said, fact in wrong]
    if not statement.is_firm and (s.strays or s.in_clause(wrong[0][0].span[0], "{earlier}")):
        return OTHER_GAME
    if share := statement.part_share:
        is_all = len(wrong) >= sum(said.value is not True for said in statement.said)
        if is_all and all(said < share * truth for said, truth in values):
            return NO_FIGURE
    if statement.is_firm or not all(type(said) is int for said, _ in values):
        return None
    # Where figures are low, a far higher one is a season's.
    is_count = s.vocabulary.is_low_scoring and not statement.takes
    if is_count and any(said > 3 * truth + 5 for said, truth in values):
        return OTHER_GAME
    return UNREAD if all(_is_misread(s, *pair) for pair in wrong) else None


def _is_misread(s: GameSentence, said: Said, fact: Fact) -> bool:
    """Returns whether a figure far from its owner's name is more likely of something else.

    That is so if a group of people stands in between. It is also so if the figure is nothing like
    the truth, since a writer's slips seldom are.
    """
    at, value = said.span[0], int(str(said.value))
    owners = [s.game.entities[label] for label in fact.subjects]
    names = (x.start() for x in s.all("@[pt]") if s.words.at(x.start()).entity in owners)
    name = max((start for start in names if start < at), default=0)
    is_a_players = len(owners) == 1 and isinstance(owners[0], Player)
    if is_a_players and s.within((name, at + 30), _MANY) and not s.within((name, at), "only|led"):
        return True
    if (
        s.text.startswith(" @p")
        and len(s.words.entities(0, len(s.text))) == 1
        and not s.within((0, at), _ASIDE)
    ):
        return False  # The sentence opens with its owner, and is about nobody else.
    is_far = abs(value - fact.number) > max(9, 0.6 * max(value, fact.number))
    return is_far and fact.operation == "value" and fact.text[0].isdecimal() and at - name > _DIRECT
