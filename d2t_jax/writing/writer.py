"""What a writer is given, and what it gives back."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from d2t_jax.facts.fact import Fact

_Source = TypeVar("_Source")


class Refusal(NamedTuple):
    """A writer's text that was not kept, with each reason in plain words."""

    text: str
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class Brief(Generic[_Source]):
    """The few facts that one sentence is to tell.

    Attributes:
        source: All the facts, against which the sentence is read back.
        subject: The facts that say what the sentence is about, such as a name and a date.
        facts: The others.
        continues: An earlier sentence has named the subject, so this one need not.
        topic: The kind of sentence that the plan has in mind, such as "cells" or "change".
        refusals: The writer's earlier texts for this same brief, if it is being asked again.
    """

    source: _Source
    subject: tuple[Fact, ...]
    facts: tuple[Fact, ...]
    continues: bool = False
    topic: str = "cells"
    refusals: tuple[Refusal, ...] = field(default=(), kw_only=True)

    def label(self, fact: Fact) -> str:
        """Returns a fact's name for people, such as "wind speed" or "highest wind speed"."""
        source: Any = self.source
        name: str = source.measures[fact.measure].name
        return name if fact.operation == "value" else f"{fact.operation} {name}"

    def pairs(self, facts: Sequence[Fact]) -> list[tuple[str, str]]:
        """Returns each fact's label and value."""
        return [(self.label(fact), fact.text) for fact in facts]

    def lines(self) -> list[str]:
        """Returns the facts in plain words."""
        return [f"{label}: {value}" for label, value in self.pairs((*self.subject, *self.facts))]

    def __str__(self) -> str:
        """Lists the facts as a prompt could give them, and then why any earlier text failed."""
        refused = [f"Refused: {x.text!r}, because {'; '.join(x.reasons)}" for x in self.refusals]
        return "\n".join([*self.lines(), *refused])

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
