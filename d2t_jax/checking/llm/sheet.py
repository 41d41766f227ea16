"""Collects one sentence's statements and remarks, and gives its findings and its faults."""

import dataclasses
from collections.abc import Sequence

from d2t_jax.checking.findings import Finding, Span
from d2t_jax.checking.llm import words
from d2t_jax.checking.llm.answers import FaultError
from d2t_jax.checking.llm.coverage import Gap, gaps_in
from d2t_jax.checking.llm.placing import findings_of
from d2t_jax.checking.llm.schema import Schema
from d2t_jax.checking.llm.sentences import Sentence
from d2t_jax.checking.llm.validation import Reading, validated
from d2t_jax.checking.statements import Remark, Statement

_LONGEST_NOTE = 200  # In characters, of what a model wrote and a user is shown.


class Sheet:
    """All that has been said of one sentence. Whatever is refused or left out is `unread`."""

    def __init__(
        self, sentence: Sentence, schema: Schema, row: int | None, *, is_strict: bool = False
    ) -> None:
        self._is_strict = is_strict
        self.sentence, self._schema, self._row = sentence, schema, row
        self._readings: list[Reading] = []
        self._remarks: list[tuple[Span, Remark]] = []
        self._refused: list[Gap] = []
        self._lost: list[str] = []  # The faults of lines that have no place in the sentence.

    def add(self, entry: Statement | Remark, places: Sequence[Span] | None = None) -> None:
        """Takes an entry at the best of the places of its quote, or notes why it is refused."""
        places = list(self.sentence.places_of(entry.quote)) if places is None else places
        if not places:
            self.refuse(f"the quote {entry.quote!r} is not in the sentence")
        elif isinstance(entry, Remark):
            taken = [span for span, _ in self._remarks] + [x.quote for x in self._readings]
            free = (x for x in places if not any(words.overlap(x, span) for span in taken))
            self._remarks.append((next(free, places[0]), entry))
        elif isinstance(read := self._read(entry, places), Gap):
            self._refused.append(read)
        elif not self._is_known(read):
            self._readings.append(read)

    def has_room_for(self, entry: Statement | Remark, places: Sequence[Span]) -> bool:
        """Returns whether an entry is valid at one of some places, and new there."""
        if isinstance(entry, Remark):
            return bool(set(places) - {span for span, _ in self._remarks})
        read = self._read(entry, places)
        if isinstance(read, Gap) or self._is_known(read):
            return False
        return read.value is None or all(x.value != read.value for x in self._readings)

    def _is_known(self, reading: Reading) -> bool:
        own = (reading.statement, reading.quote)
        return any((x.statement, x.quote) == own for x in self._readings)

    def _read(self, statement: Statement, places: Sequence[Span]) -> Reading | Gap:
        """Returns a statement's reading or its fault. A quote that recurs takes a free place."""
        taken = [x.value for x in self._readings if x.value]
        readings, faults = [], []
        for place in places:
            try:
                readings.append(
                    validated(statement, self.sentence, place, self._schema, self._row, taken)
                )
            except FaultError as fault:
                faults.append(Gap(place, str(fault), bear_on_rest=False))
        if not readings:
            return faults[0]
        return min(readings, key=lambda x: (self._is_known(x), x.value in taken))

    def refuse(self, why: str, quote: str = "") -> None:
        """Notes a line that is no statement. Without a place, it marks the whole sentence."""
        if place := next(self.sentence.places_of(quote), None):
            self._refused.append(Gap(place, why, bear_on_rest=False))
        else:
            self._lost.append(why)

    def gaps(self) -> list[Gap]:
        marked = [span for span, _ in self._remarks] + [x.span for x in self._refused]
        gaps = self._refused + gaps_in(
            self.sentence, self._readings, marked, self._schema, is_strict=self._is_strict
        )
        if self._lost and not gaps:
            return [Gap((0, len(self.sentence.text)), self._lost[0], bear_on_rest=False)]
        return gaps

    def faults(self) -> list[str]:
        """Returns what was wrong, in words for the model."""
        text = self.sentence.text
        placed = [
            f"{text[slice(*x.span)]!r}: {x.why}" for x in self.gaps() if x.why not in self._lost
        ]
        return list(dict.fromkeys(_note(x, 2 * _LONGEST_NOTE) for x in (*self._lost, *placed)))

    @property
    def is_empty(self) -> bool:
        return not (self._readings or self._remarks)

    def findings(self) -> list[Finding]:
        gaps, sentence = self.gaps(), self.sentence
        is_doubted = any(gap.bear_on_rest for gap in gaps)
        found = findings_of(self._readings, is_doubted=is_doubted)
        remarks = list(self._remarks)
        for span, why in {gap.span: gap.why for gap in reversed(gaps)}.items():
            remarks.append((span, Remark("", "unread", f"not read: {why}")))
        for span, remark in remarks:
            quote, about = sentence.text[slice(*span)], _note(remark.about, _LONGEST_NOTE)
            found.append(
                Finding(sentence.at, span, dataclasses.replace(remark, quote=quote, about=about))
            )
        return found


def _note(text: str, length: int) -> str:
    return "".join(filter(str.isprintable, text))[:length]
