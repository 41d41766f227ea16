"""Rebuilds a summary's paragraphs, and with them its gold macro plan (sections 3.2 and 5)."""

from collections.abc import Sequence
from dataclasses import dataclass

from d2t_jax.corpora.game import Game
from d2t_jax.corpora.tokens import sentences
from d2t_jax.plans.mentions import Matcher, Mention

ParagraphPlan = tuple[str, ...]  # Entity labels, each once, in order of first mention.
Plan = tuple[ParagraphPlan, ...]


@dataclass(frozen=True)
class Sentence:
    tokens: tuple[str, ...]
    mentions: tuple[Mention, ...]


Paragraph = Sequence[Sentence]


def paragraph_plan(paragraph: Paragraph) -> ParagraphPlan:
    return tuple(dict.fromkeys(m.label for sentence in paragraph for m in sentence.mentions))


def align(game: Game, text: str) -> list[Sentence]:
    """The sentences of `text`, each with the entities that it names."""
    matcher = Matcher(game)
    return [Sentence(tuple(tokens), tuple(matcher.find(tokens))) for tokens in sentences(text)]


def paragraphs(aligned: Sequence[Sentence], *, join_nameless: bool = False) -> list[Paragraph]:
    """Groups sentences: one that names only entities of the paragraph before it joins that one.

    As in the authors' code, a sentence that names nobody opens a paragraph with an empty plan.
    With `join_nameless` it joins instead, which keeps "He also had ..." with its subject.
    """
    found: list[list[Sentence]] = []
    for sentence in aligned:
        named = {mention.label for mention in sentence.mentions}
        if found and (named <= set(paragraph_plan(found[-1])) if named else join_nameless):
            found[-1].append(sentence)
        else:
            found.append([sentence])
    return list(found)


def plan_of(game: Game, text: str, *, join_nameless: bool = False) -> Plan:
    """The macro plan that `text` follows. For a game's own summary, this is its gold plan."""
    return tuple(map(paragraph_plan, paragraphs(align(game, text), join_nameless=join_nameless)))
