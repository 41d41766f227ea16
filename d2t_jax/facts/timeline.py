"""What was true of a game at some moment, for any sport whose file has every score in order."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import stated

_LONGEST_RUN = 40  # In scoring plays.


def moments(
    scores: Sequence[tuple[int, int]], seconds: Iterable[float | None] = ()
) -> Iterator[Fact]:
    """Yields facts whose other values are every score, lead, tie, run and time of a score.

    Args:
        scores: The two sides' totals after each scoring play.
        seconds: The time that was left in its period after each, where that is known.
    """
    if not scores:
        return
    cells = [Evidence("game", "scoring plays", len(scores))]

    def some(measure: str, values: Iterable[Hashable]) -> Fact:
        return stated(measure, None, "", cells, "no such moment", also=frozenset(values))

    marks = [(0, 0), *scores]
    runs = {
        (later[0] - first[0], later[1] - first[1])
        for at, first in enumerate(marks)
        for later in marks[at + 1 : at + _LONGEST_RUN]
    }
    yield some("any_score", (x for pair in scores for x in (pair, pair[::-1])))
    yield some("any_lead", (abs(own - other) for own, other in scores))
    yield some("any_tie", (own for own, other in scores if own == other))
    yield some("any_run", (x for pair in runs for x in (pair, pair[::-1])))
    yield some("any_unanswered", (max(pair) for pair in runs if not min(pair)))
    left = [int(x) for x in seconds if x is not None]
    yield some("any_clock", (f"{x // 60}:{x % 60:02}" for x in left))
    yield some("any_seconds", (x for x in left if x < 60))
