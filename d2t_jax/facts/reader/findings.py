"""What the reader returns for a text."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from d2t_jax.facts.claims import Claim


class Findings(NamedTuple):
    """What a text says.

    Attributes:
        told: What it states rightly. For a table these are cells, each as its row and measure.
            For a game they are facts, in the order of the text.
        loose: Those of them that fit only an unlikely reading of their words.
        leftovers: Its words that belong to no claim and are not known to be harmless.
        sentences: What was found in each sentence.
    """

    claims: list[Claim]
    told: Collection[Any]
    loose: Collection[Any]
    leftovers: list[str]
    sentences: Sequence[Any]
