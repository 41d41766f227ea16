"""The score at each moment of a game whose file has every score in order."""

from typing import NamedTuple

from d2t_jax.facts.claims import Evidence


class Standing(NamedTuple):
    """The score after a scoring play.

    Attributes:
        score: The home team's total and the visitors'.
        period: A period of the vocabulary, or the number of one.
        clock: The time left in that period, such as "3:07", if it is known.
    """

    score: tuple[int, int]
    period: str
    cell: Evidence
    scorer: str | None = None
    clock: str | None = None
