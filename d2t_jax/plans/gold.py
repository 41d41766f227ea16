"""A text's sentences and paragraphs, and the plan that each paragraph follows (section 3.2)."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from d2t_jax.corpora.game import Game
from d2t_jax.corpora.tokens import PARAGRAPH_MARK, sentences
from d2t_jax.plans.casing import recased
from d2t_jax.plans.mentions import Matcher, Mention

ParagraphPlan = tuple[str, ...]  # Labels, each once, in order of first mention.
Plan = tuple[ParagraphPlan, ...]
# Says of each text, which ends in an ordinal, whether that names an inning.
Judge = Callable[[Sequence[str]], Sequence[bool]]

PARAGRAPH_BREAK = re.compile(rf"{re.escape(PARAGRAPH_MARK)}|\n\s*\n")


@dataclass(frozen=True)
class Sentence:
    """`innings` holds the position and number of each ordinal that names one."""

    tokens: tuple[str, ...]
    mentions: tuple[Mention, ...]
    innings: tuple[tuple[int, int], ...] = ()


class Paragraph(NamedTuple):
    plan: ParagraphPlan
    sentences: Sequence[Sentence]


def named_in(found: Sequence[Sentence]) -> ParagraphPlan:
    return tuple(dict.fromkeys(m.label for sentence in found for m in sentence.mentions))


def align(game: Game, text: str) -> list[Sentence]:
    """The sentences of `text`, each with the entities that it names."""
    return _aligned(Matcher(game), game, text)


def marked_paragraphs(game: Game, text: str) -> list[list[Sentence]]:
    """The same, parted at the corpus's paragraph marks and at blank lines."""
    matcher = Matcher(game)
    return [
        found for part in PARAGRAPH_BREAK.split(text) if (found := _aligned(matcher, game, part))
    ]


def _aligned(matcher: Matcher, game: Game, text: str) -> list[Sentence]:
    shortened = "\n".join(player.name for player in game.players if ". " in player.name)
    found = sentences(recased(game, text), type(game).HYPHENS, shortened)
    return [Sentence(tuple(tokens), tuple(matcher.find(tokens))) for tokens in found]


def rebuilt_paragraphs(
    aligned: Sequence[Sentence], *, join_nameless: bool = False
) -> list[list[Sentence]]:
    """Groups sentences: one that names only entities of the paragraph before it joins that one.

    As in the authors' code, a sentence that names nobody opens a paragraph with an empty plan.
    With `join_nameless` it joins instead, which keeps "He also had ..." with its subject.
    """
    found: list[list[Sentence]] = []
    for sentence in aligned:
        named = {mention.label for mention in sentence.mentions}
        if found and (named <= set(named_in(found[-1])) if named else join_nameless):
            found[-1].append(sentence)
        else:
            found.append([sentence])
    return found
