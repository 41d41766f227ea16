"""Whether a sentence about a game tells its brief and nothing else."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from d2t_jax.checking.checker import Checked, checked
from d2t_jax.checking.game_records import game_records
from d2t_jax.checking.passages import passages_of
from d2t_jax.checking.patterns.games import GameFinder
from d2t_jax.checking.patterns.games.cast import cast_of
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import NAME, GameFacts, key_of
from d2t_jax.writing.games.brief import Context, GameBrief
from d2t_jax.writing.guard.told import told_by
from d2t_jax.writing.guard.verdicts import faults_of_claims

# As in "The Herons won on." or "Quill scored 20 and, ...".
_NEEDS_MORE = r",|\b(?:an?|the|and|at|by|for|from|of|on|to|with|his|their)"
_BREAKS_OFF = re.compile(f"(?:{_NEEDS_MORE}) ?[,.](?: |$)")
_STUTTERS = re.compile(r"\b([a-z]+(?: \S+){0,4}) \1\b")  # As in "homered off Ames off Ames".


class ReadBack(NamedTuple):
    """A writer's text, as the built-in finder and the judge have read it.

    Attributes:
        told: The facts that it states, and then the name of each team and player that it mentions.
        loose: The words that are true, but state no fact as it stands.
        colour: The words that nothing checks, such as "impressive".
    """

    found: Checked
    told: Sequence[Fact]
    loose: Sequence[str]
    colour: Sequence[str]


def read_back(
    text: str, facts: GameFacts, context: Context, *, any_words: bool = False
) -> ReadBack:
    """Checks a text, and works out which facts it tells."""
    subject = context.subject.label if context.subject else None
    finder = GameFinder(cast_of(facts.game, facts.vocabulary), subject, any_words)
    passages = passages_of(text, finder.names)
    reading = finder.read(passages)
    found = checked(text, passages, reading.findings, game_records(facts))
    told, loose = told_by(found, facts, context.expected)
    named = (entity for sentence in reading.sentences for entity in sentence.entities())
    names = [name for entity in named if (name := facts.get(NAME, entity))]
    return ReadBack(found, [*told, *names], loose, reading.colour)


def faults(text: str, brief: GameBrief, *, any_words: bool = False) -> Iterator[str]:
    """Yields each way in which a text fails its brief."""
    read = read_back(text, brief.source, brief.context, any_words=any_words)
    return faults_of_reading(read, brief, any_words=any_words)


def faults_of_reading(
    read: ReadBack, brief: GameBrief, *, any_words: bool = False
) -> Iterator[str]:
    """Yields the `faults` of a text that has already been read back."""
    yield from faults_of_claims(read.found.claims)
    yield from _faults_of_content(read.told, brief)
    yield from (f"{words!r} could be read otherwise" for words in read.loose)
    yield from _faults_of_form(read.found.text)
    if not any_words:
        yield from (f"{word!r} says what nothing checks" for word in read.colour)


def _faults_of_content(facts: Sequence[Fact], brief: GameBrief) -> Iterator[str]:
    """Yields what a text leaves out of its brief, and the news and names that it adds."""
    wanted = {key_of(fact): fact for fact in (*brief.subject, *brief.facts)}
    told = {key_of(fact): fact for fact in facts}
    # A play with two causes leaves one score, whichever of them is named last.
    scores = [fact.cells for fact in facts if fact.measure == "score"]
    for key, fact in wanted.items():
        is_told = key in told or (fact.measure == "score" and fact.cells in scores)
        if not is_told and not (brief.continues and fact in brief.subject):
            yield f"{brief.label(fact)} is not told"
    people = {label for key in wanted for label in key.subjects}
    for key, fact in told.items():
        is_stranger = fact.measure == NAME and not people.issuperset(key.subjects)
        is_group_rank = key.operation == "rank" and key.scope in brief.source.vocabulary.groups
        if key not in wanted and (brief.source.is_news(fact) or is_stranger or is_group_rank):
            yield f"{brief.label(fact)} is not in the brief"


def _faults_of_form(text: str) -> Iterator[str]:
    if not text.endswith(".") or text.count("(") != text.count(")") or _BREAKS_OFF.search(text):
        yield "it is not a whole sentence"
    if stutter := _STUTTERS.search(text):
        yield f"{stutter[1]!r} is said twice"
