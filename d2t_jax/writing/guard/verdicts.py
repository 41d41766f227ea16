"""The faults that a text about a game and one about a table have alike."""

from collections.abc import Iterable, Iterator

from d2t_jax.checking.claims import Claim


def faults_of_claims(claims: Iterable[Claim]) -> Iterator[str]:
    """Yields each claim that `d2t check` would list."""
    for claim in claims:
        if claim.verdict != "supported" or claim.repeated:
            yield f"{claim.text!r} is {'repeated' if claim.repeated else claim.verdict}"
