"""What a writer is given, and what it gives back."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from d2t_jax.facts.fact import Fact

_Source = TypeVar("_Source")


@dataclass(frozen=True)
class Brief(Generic[_Source]):
    """The few facts that one sentence is to tell.

    Attributes:
        source: All the facts, against which the sentence is read back.
        subject: The facts that say what the sentence is about, such as a name and a date.
        facts: The others.
        continues: An earlier sentence has named the subject, so this one need not.
        topic: The kind of sentence that the plan has in mind, such as "cells" or "change".
    """

    source: _Source
    subject: tuple[Fact, ...]
    facts: tuple[Fact, ...]
    continues: bool = False
    topic: str = "cells"

    def label(self, fact: Fact) -> str:
        """Returns a fact's name for people, such as "wind speed" or "highest wind speed"."""
        source: Any = self.source
        name: str = source.measures[fact.measure].name
        return name if fact.operation == "value" else f"{fact.operation} {name}"

    def pairs(self, facts: Sequence[Fact]) -> list[tuple[str, str]]:
        """Returns each fact's label and value."""
        return [(self.label(fact), fact.text) for fact in facts]

    def __str__(self) -> str:
        """Lists the labels and values, one to a line, as a prompt could give them."""
        return "\n".join(map(": ".join, self.pairs((*self.subject, *self.facts))))

    def less(self) -> Sequence["Brief"]:
        """Returns two briefs that together tell the same, or none if this is a single fact."""
        if (middle := (len(self.facts) + 1) // 2) == len(self.facts):
            return ()
        return (
            dataclasses.replace(self, facts=self.facts[:middle]),
            dataclasses.replace(self, facts=self.facts[middle:], continues=True),
        )


_Brief = TypeVar("_Brief", bound=Brief, contravariant=True)


class Writer(Protocol[_Brief]):
    """Anything that words briefs: a model, fixed sentences, or a user's function."""

    def __call__(self, briefs: Sequence[_Brief], /) -> Sequence[Sequence[str] | None]:
        """Returns some candidate texts for each brief, the best first, or one text, or None."""
        ...
