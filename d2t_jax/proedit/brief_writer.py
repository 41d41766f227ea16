"""A tuned T5 as a `Writer`: it reads each brief as a small table."""

import dataclasses
import re
from collections.abc import Callable, Sequence

from d2t_jax.data.tables.table import Table
from d2t_jax.facts.fact import Fact
from d2t_jax.nn.pretrained.subwords import Subwords
from d2t_jax.proedit.linearise import labelled_table
from d2t_jax.proedit.spelling import Respelling
from d2t_jax.writing.guard.table_wording import banned_pronouns
from d2t_jax.writing.tables.phrasing import PHRASE
from d2t_jax.writing.tables.row_sentences import subject_of
from d2t_jax.writing.writer import Brief

_LONGEST_VALUE = 60  # In characters.
_MOST_HEADERS = 5


def brief_table(brief: Brief) -> Table:
    """Returns what the model reads of a brief, in training and in decoding alike."""
    if brief.topic == PHRASE:
        return _phrase_table(brief)
    subject, others = brief.pairs(brief.subject), brief.pairs(brief.facts)
    if len(owners := {fact.subjects for fact in brief.facts}) == 1:
        # The model knows rows, whose headers do not repeat the name as a game's labels do.
        prefix = "".join(f"{x}, " for x in owners.pop() if isinstance(x, str))
        others = [(label.removeprefix(prefix), value) for label, value in others]
    if brief.continues:
        return labelled_table(others, told=subject)
    return labelled_table([*subject, *others], title=brief.source.title)


def _phrase_table(brief: Brief) -> Table:
    """Returns one cell under a heading that says what its row is, and what else is known of it."""
    (fact,), subject = brief.facts, subject_of(brief)
    own = {x.measure for x in (*brief.subject, fact)}
    others = [x.name for at, x in enumerate(brief.source.measures) if at not in own and x.name]
    parts = [
        " ".join(filter(None, ["phrase for", subject.noun, subject.name, subject.when])),
        ", ".join(x for x in others[:_MOST_HEADERS] if len(x) <= _LONGEST_VALUE),
    ]
    table = labelled_table(brief.pairs(brief.facts))
    return dataclasses.replace(table, sections=("; ".join(filter(None, parts)),))


@dataclasses.dataclass(frozen=True)
class BriefWriter:
    """Words briefs with a model.

    `search` takes tables and the words that each one's text may not use. It returns the model's
    texts for each table, the best first.

    The model never reads a note, a long value or one that it cannot spell. It reads a short
    stand-in, and the value is put back afterwards. So a cell cannot act as an instruction.
    """

    search: Callable[[Sequence[Table], Sequence[frozenset[str]]], Sequence[Sequence[str]]]
    vocabulary: Subwords

    def __call__(self, briefs: Sequence[Brief]) -> list[list[str]]:
        masked = [self._masked(brief) for brief in briefs]
        found = self.search(
            [brief_table(brief) for brief, _ in masked], list(map(banned_pronouns, briefs))
        )
        return [
            [_restored(text, originals) for text in texts]
            for texts, (_, originals) in zip(found, masked, strict=True)
        ]

    def _masked(self, brief: Brief) -> tuple[Brief, dict[str, str]]:
        """Returns the brief with its stand-ins, and the value of each."""
        originals: dict[str, str] = {}
        taken = " ".join(fact.text for fact in (*brief.subject, *brief.facts))

        def masked(fact: Fact) -> Fact:
            measure = brief.source.measures[fact.measure]
            is_note = getattr(measure, "role", "") == "note"  # A game's measures have no roles.
            if not is_note and self._is_copyable(fact.text):
                return fact
            stem = "7{}9" if measure.kind == "number" else "Morva {}"
            options = (stem.format(number) for number in range(41, 10_000))
            stand_in = next(x for x in options if x not in taken and x not in originals)
            if is_note:
                originals[f'"{stand_in}"'] = f'"{fact.text}"'
            originals[stand_in] = f'"{fact.text}"' if is_note else fact.text
            return dataclasses.replace(fact, text=stand_in)

        subject, facts = (tuple(map(masked, part)) for part in (brief.subject, brief.facts))
        return dataclasses.replace(brief, subject=subject, facts=facts), originals

    def _is_copyable(self, value: str) -> bool:
        if len(value) > _LONGEST_VALUE or "|" in value or ": " in value:
            return False
        spelled = Respelling(value, self.vocabulary).source
        return self.vocabulary.decode(self.vocabulary.encode(spelled)) == spelled


def _restored(text: str, originals: dict[str, str]) -> str:
    if not originals:
        return text
    text = re.sub("|".join(map(re.escape, originals)), lambda found: originals[found[0]], text)
    return re.sub(r'(?<=[.!?]")\.$|(?<=[^.]\.)\.$', "", text)
