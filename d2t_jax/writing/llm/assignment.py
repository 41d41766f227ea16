"""What a language model is asked to write: one paragraph of a plan."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from d2t_jax.checking.basis import Basis
from d2t_jax.facts.claims import Evidence

Genre = Literal["lead", "recap", "row", "summary"]


@dataclass(frozen=True)
class Point:
    """A planned fact, and the signs by which a paragraph is known to tell it.

    Attributes:
        words: The fact in plain words, for a writer who has left it out.
        values: The figures and names that the paragraph must give.
        cells: A supported claim must rest on one of these, if there are any.
        flag: A game's measure that has no figure, so that some word must speak of it.
    """

    words: str
    values: tuple[str, ...] = ()
    cells: tuple[Evidence, ...] = ()
    flag: str = ""


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """One paragraph to be written.

    Attributes:
        genre: The kind of text. A `lead` is the first paragraph of a recap.
        setting: What the whole text is about, such as the two teams. It need not be told.
        facts: What the paragraph is to tell, in plain words. With none, no model is asked.
        points: What a paragraph must tell to be kept.
        template: The templates' paragraph, which stands in if none of the model's is kept.
        barred: Pronouns that would be wrong, or that the data does not settle.
    """

    genre: Genre
    setting: tuple[str, ...] = ()
    facts: tuple[str, ...]
    points: tuple[Point, ...]
    template: str
    barred: tuple[str, ...] = ()


class Commission(NamedTuple):
    """A whole text to be written: its paragraphs, and the data that they are checked against."""

    basis: Basis
    assignments: Sequence[Assignment]
