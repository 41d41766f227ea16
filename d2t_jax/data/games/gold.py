"""A text's sentences and paragraphs, and the plan that each paragraph follows (section 3.2)."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from d2t_jax.data.games.casing import recased
from d2t_jax.data.games.game import Game
from d2t_jax.data.games.mentions import Matcher, Mention
from d2t_jax.data.tokens import PARAGRAPH_MARK, sentences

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
    aligned: Sequence[Sentence],
    takes_nameless: Callable[[ParagraphPlan], bool] = lambda plan: False,
) -> list[list[Sentence]]:
    """Groups sentences: one that names only entities of the paragraph before it joins that one.

    A sentence that names nobody joins if `takes_nameless` says so of that paragraph's plan.
    Otherwise it opens a paragraph with an empty plan, as it does for the authors' generator.
    """
    found: list[list[Sentence]] = []
    for sentence in aligned:
        named = {mention.label for mention in sentence.mentions}
        before = named_in(found[-1]) if found else ()
        if found and (named <= set(before) if named else takes_nameless(before)):
            found[-1].append(sentence)
        else:
            found.append([sentence])
    return found


def first_mentions(plan: Plan) -> list[str]:
    """Returns each label of a plan once, in the order in which they first occur."""
    return list(dict.fromkeys(label for paragraph in plan for label in paragraph))
