"""Whether a sentence tells its brief and nothing else, for the guard and the training filter."""

import dataclasses
import re
from collections.abc import Iterator

import numpy as np

from d2t_jax.corpora.columns import Column
from d2t_jax.facts import english
from d2t_jax.facts.fact import Fact, Facts
from d2t_jax.facts.game_brief import GameBrief
from d2t_jax.facts.game_facts import NAME, key_of
from d2t_jax.facts.reader import Findings, read
from d2t_jax.facts.reader.tables.wording import faults_of_wording
from d2t_jax.facts.tokens import keys_of
from d2t_jax.facts.vocabulary import TableVocabulary
from d2t_jax.facts.writer import Brief

# As in "The Herons won on." or "Quill scored 20 and, ...".
_NEEDS_MORE = r",|\b(?:an?|the|and|at|by|for|from|of|on|to|with|his|their)"
_BREAKS_OFF = re.compile(f"(?:{_NEEDS_MORE}) ?[,.](?: |$)")
_STUTTERS = re.compile(r"\b([a-z]+(?: \S+){0,4}) \1\b")  # As in "homered off Ames off Ames".


def faults(text: str, brief: Brief, *, any_words: bool = False) -> Iterator[str]:
    """Yields each way in which a text fails its brief.

    With `any_words`, the text may use words of its own, and leave a table's headers out. It still
    may add no name, figure or unit, and may give no value to the wrong measure or subject.
    """
    if isinstance(brief, GameBrief):
        found = read(text, brief.source, brief.context)
        yield from faults_of_game_text(text, found, brief, any_words=any_words)
    else:
        found = read(text, facts := _as_row(brief), 0)
        yield from faults_of_claims(found)
        yield from _of_row(text, found, facts, brief, any_words)


def is_sound(text: str, brief: Brief, *, any_words: bool = False) -> bool:
    return not any(faults(text, brief, any_words=any_words))


def faults_of_claims(found: Findings) -> Iterator[str]:
    """Yields each claim that `d2t check` would list."""
    for claim in found.claims:
        if claim.verdict != "supported" or claim.repeated:
            yield f"{claim.text!r} is {'repeated' if claim.repeated else claim.verdict}"


def faults_of_game_text(
    text: str, found: Findings, brief: GameBrief, *, any_words: bool = False
) -> Iterator[str]:
    """Yields the `faults` of a text about a game, given what the reader found in it."""
    yield from faults_of_claims(found)
    wanted = {key_of(fact): fact for fact in (*brief.subject, *brief.facts)}
    told = {key_of(fact): fact for fact in found.told}
    for key, fact in wanted.items():
        if key not in told and not (brief.continues and fact in brief.subject):
            yield f"{brief.label(fact)} is not told"
    people = {label for key in wanted for label in key.subjects}
    for key, fact in told.items():
        is_stranger = fact.measure == NAME and not people.issuperset(key.subjects)
        is_of_group = key.scope in brief.source.vocabulary.groups  # Such as a rank among reserves.
        if key not in wanted and (brief.source.is_news(fact) or is_stranger or is_of_group):
            yield f"{brief.label(fact)} is not in the brief"
    yield from (f"{brief.label(fact)} could be read otherwise" for fact in found.loose)
    if not text.endswith(".") or text.count("(") != text.count(")") or _BREAKS_OFF.search(text):
        yield "it is not a whole sentence"
    if stutter := _STUTTERS.search(text):
        yield f"{stutter[1]!r} is said twice"
    if not any_words:
        yield from (f"{word!r} says what nothing checks" for word in found.leftovers)


def _of_row(
    text: str, found: Findings, facts: Facts, brief: Brief, any_words: bool
) -> Iterator[str]:
    wanted = (*brief.subject, *brief.facts)
    yield from (
        f"{x!r} is not in the table"
        for x in unfounded_outcomes(text, " ".join(map(" ".join, brief.pairs(wanted))))
    )
    for at, fact in enumerate(wanted):
        is_subject = at < len(brief.subject)
        if (0, at) not in found.told and not (is_subject and brief.continues):
            yield f"{brief.label(fact)} is not told"
        elif (
            (0, at) in found.told
            and facts.measures[at].kind != "flag"
            and not _is_spelled(fact, text)
        ):
            yield f"{fact.text!r} is respelled"
        elif not (any_words or is_subject) and (0, at) in found.loose:
            yield f"{fact.text!r} does not stand with its header"
    if not any_words:
        yield from faults_of_wording(text, found, facts, brief)


def unfounded_outcomes(text: str, source: str) -> list[str]:
    """Returns the words such as "won" or "highest" that nothing in `source` accounts for."""
    given = {*keys_of(source), *source.lower().split()}
    stems = set(map(english.stem, given))
    founded = frozenset().union(*(line for line in english.OUTCOMES if line & given))
    return [
        x
        for x in keys_of(text)
        if x in english.CLAIMING and x not in founded and english.stem(x) not in stems
    ]


def _as_row(brief: Brief) -> Facts:
    """Returns the brief's facts as a table of one row, so that no other cell can excuse a word."""
    source, wanted = brief.source, (*brief.subject, *brief.facts)
    measures = [
        dataclasses.replace(source.measures[x.measure], name=brief.label(x)) for x in wanted
    ]
    columns = [_as_column(fact, source.columns[fact.measure]) for fact in wanted]
    return Facts(TableVocabulary(measures), columns, tuple(range(len(brief.subject))), source.title)


def _as_column(fact: Fact, column: Column) -> Column:
    text = column.texts[fact.subjects[0]] if fact.subjects else fact.text
    return dataclasses.replace(column, texts=[text], numbers=np.array([fact.number]))


def _is_spelled(fact: Fact, text: str) -> bool:
    """Returns whether a text has a fact's value as the table spells it.

    A value may gain a capital at the start of a sentence, and lose a full stop at its end.
    """
    value = fact.text.rstrip(".")
    forms = (re.escape(x) for x in (value, value[:1].upper() + value[1:]))
    return bool(re.search(rf"(?<![\w-])(?<!\d[.,])(?:{'|'.join(forms)})(?!\w|[.,]\d)", text))
