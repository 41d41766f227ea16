"""How `d2t check` prints what it found in one text."""

import dataclasses
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from d2t_jax.checking.claims import Claim
    from d2t_jax.facts.fixing import Change
    from d2t_jax.games.omissions import Omission

_CONTEXT = 36  # Characters on each side of a claim.
_VERDICTS = ("supported", "contradicted", "unsupported")


class Checked(NamedTuple):
    """A text with its claims. With `--fix` it is the corrected text, and `changes` is not None."""

    title: str
    text: str
    claims: Sequence["Claim"]
    omitted: Sequence["Omission"] | None = None
    changes: Sequence["Change"] | None = None

    @property
    def counts(self) -> Counter[str]:
        return Counter(claim.verdict for claim in self.claims)

    def as_json(self) -> str:
        row: dict[str, Any] = {"claims": list(map(dataclasses.asdict, self.claims))}
        if self.omitted is not None:
            row["omitted"] = [
                {"about": x.about, "cells": list(map(dataclasses.asdict, x.cells))}
                for x in self.omitted
            ]
        if self.changes is not None:
            row |= {"text": self.text, "changes": [x._asdict() for x in self.changes]}
        return json.dumps(row, ensure_ascii=False)

    def summary(self) -> str:
        lines = [f"{_printable(self.title)}: {tally(self.counts)}"]
        for change in self.changes or ():
            lines += [
                _line("changed", f"[{change.old}] to [{change.new}]"),
                _line("", change.about),
            ]
        lines += self._faults()
        return "\n".join([*lines, *(_line("left out", x.about) for x in self.omitted or ())])

    def _faults(self) -> Iterator[str]:
        for claim in (x for x in self.claims if x.verdict != "supported" or x.repeated):
            before = self.text[max(0, claim.start - _CONTEXT) : claim.start]
            after = self.text[claim.end : claim.end + _CONTEXT]
            is_left = self.changes is not None and claim.verdict == "contradicted"
            label = "not fixed" if is_left else "repeated" if claim.repeated else claim.verdict
            yield _line(label, f"{before}[{claim.text}]{after}")
            yield _line("", claim.about + (f". Correct: {claim.correct}" if claim.correct else ""))


def tally(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in _VERDICTS)


def _line(label: str, words: str) -> str:
    return f"  {label:<13} {_printable(words).strip()}"


def _printable(text: str) -> str:
    """Returns a text without control characters, which must not reach the terminal."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)
