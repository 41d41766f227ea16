"""Targets in two parts, and the paper's rules for taking them apart again (Appendix B)."""

from dataclasses import dataclass
from typing import NamedTuple

SEPARATOR = "<SEP>"
KINDS = ("plain", "repeated", "proedit")


@dataclass(frozen=True, kw_only=True)
class Rates:
    """How often a mixture draws each kind of target.

    Attributes:
        plain: The reference.
        repeated: The reference, the separator, and the reference again.
        proedit: An earlier model's first part, the separator, and the reference.
    """

    plain: float = 0.0
    repeated: float = 0.0
    proedit: float = 0.0

    def __post_init__(self) -> None:
        if min(vars(self).values()) < 0 or not any(vars(self).values()):
            raise ValueError("no rate may be negative, and one must be above 0")


class Parts(NamedTuple):
    first: str
    second: str


def joined(first: str, second: str) -> str:
    """Returns two parts as one target."""
    return f"{first} {SEPARATOR} {second}"


def split(output: str) -> Parts:
    """Returns the two parts of an output.

    With no separator, or with more than one, the first sentence serves as both parts.
    """
    sentences = [sentence.strip() for sentence in output.split(SEPARATOR)]
    if len(sentences) == 2:
        return Parts(*sentences)
    return Parts(sentences[0], sentences[0])
