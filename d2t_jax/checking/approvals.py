"""The marks that an editor has approved, so that they no longer fail a check."""

from collections.abc import Sequence

import pydantic

from d2t_jax.checking.checker import Checked
from d2t_jax.checking.claims import Claim, Verdict
from d2t_jax.data.json_records import parse_values, validate
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike, read_text


class Approval(pydantic.BaseModel):
    """A claim as `d2t check --format jsonl` gave it, without its offsets, which edits move."""

    text: str
    verdict: Verdict
    sentence: str | None = None
    correct: str | None = None

    def covers(self, claim: Claim, sentence: str) -> bool:
        """Returns whether a claim has the same words and verdict, in the same sentence."""
        is_same = (self.text, self.verdict) == (claim.text, claim.verdict)
        return (
            is_same and self.sentence in (None, sentence) and self.correct in (None, claim.correct)
        )


class _Row(pydantic.BaseModel):
    claims: list[Approval]


def read_approvals(path: PathLike, count: int) -> list[list[Approval]]:
    """Returns the approvals for each of `count` texts.

    The file has a row with `claims` for each text, or single claims, which hold for every text.
    """
    values = parse_values(read_text(path), path)
    if len(values) == 1 and isinstance(values[0], list):
        values = values[0]
    rows, single = [], []
    for number, value in enumerate(values, 1):
        where = f"{path}: record {number}"
        if isinstance(value, dict) and "claims" in value:
            rows.append(validate(_Row, value, where).claims)
        elif not (isinstance(value, dict) and value.keys() == {"error"}):
            single.append(validate(Approval, value, where))
    if rows and len(rows) != count:
        raise InputError(
            f"{path}: has {len(rows)} rows of claims for {count} texts. Give a row for each text, "
            "as `d2t check --format jsonl` prints them, or one claim to a line."
        )
    return [[*own, *single] for own in rows] if rows else [single] * count


def approved_places(found: Checked, approvals: Sequence[Approval]) -> set[int]:
    """Returns the places of the claims that are not supported, but approved."""
    return {
        at
        for at, claim in enumerate(found.claims)
        if claim.verdict != "supported"
        and any(approval.covers(claim, found.sentence_of(at)) for approval in approvals)
    }
