"""Whether a sentence tells its brief and nothing else, for the guard and the training filter."""

import dataclasses
import re
from collections.abc import Iterator

import numpy as np

from d2t_jax.corpora.columns import Column
from d2t_jax.facts import english
from d2t_jax.facts.fact import Fact, Facts
from d2t_jax.facts.reader import read
from d2t_jax.facts.tokens import keys_of
from d2t_jax.facts.vocabulary import Vocabulary
from d2t_jax.facts.wording import faults_of_wording
from d2t_jax.facts.writer import Brief


def faults(text: str, brief: Brief, *, any_words: bool = False) -> Iterator[str]:
    """Yields each way in which a text fails its brief.

    With `any_words`, the text may use words of its own and leave headers out, as long as it adds
    no name, figure, unit or outcome, and gives no value the wrong header.
    """
    wanted = (*brief.subject, *brief.facts)
    facts = _as_row(brief)
    found = read(text, facts, 0)
    for claim in found.claims:
        if claim.verdict != "supported" or claim.repeated:
            yield f"{claim.text!r} is {'repeated' if claim.repeated else claim.verdict}"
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
    return Facts(Vocabulary(measures), columns, tuple(range(len(brief.subject))), source.title)


def _as_column(fact: Fact, column: Column) -> Column:
    text = column.texts[fact.subjects[0]] if fact.subjects else fact.text
    return dataclasses.replace(column, texts=[text], numbers=np.array([fact.number]))


def _is_spelled(fact: Fact, text: str) -> bool:
    """A value may gain a capital at the start of a sentence, and lose a full stop at its end."""
    value = fact.text.rstrip(".")
    forms = (re.escape(x) for x in (value, value[:1].upper() + value[1:]))
    return bool(re.search(rf"(?<![\w-])(?<!\d[.,])(?:{'|'.join(forms)})(?!\w|[.,]\d)", text))
