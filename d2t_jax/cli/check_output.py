"""How `d2t check` prints what it found in one text."""

import re
from collections import Counter
from collections.abc import Iterator

from d2t_jax.api.reviewing import Review
from d2t_jax.checking.claims import Claim

_CONTEXT = 36  # Characters on each side of a claim.
_VERDICTS = ("supported", "contradicted", "unsupported")


def summary(review: Review) -> str:
    """Returns a text's counts and faults, for people."""
    counts = tally(review.counts, review.sentences_read, review.sentences)
    lines = [f"{_printable(review.title)}: {counts}"]
    if review.is_about_other_data:
        outcome = "." if review.changes is None else ", so nothing was changed."
        lines.append(f"  So much is wrong that this text is likely about other data{outcome}")
    elif not (review.counts["supported"] or review.accepted):
        lines.append("  Nothing in this text was confirmed.")
    for change in review.changes or ():
        lines += [_line("changed", f"[{change.old}] to [{change.new}]"), _line("", change.about)]
    lines += _faults(review)
    lines += (_line("left out", x.about) for x in review.omitted or ())
    return "\n".join(lines)


def _faults(review: Review) -> Iterator[str]:
    for at, claim in enumerate(review.claims):
        if at in review.accepted or (claim.verdict == "supported" and not claim.repeated):
            continue
        before = review.text[max(0, claim.start - _CONTEXT) : claim.start]
        after = review.text[claim.end : claim.end + _CONTEXT]
        yield _line(_label(claim, review), f"{before}[{claim.text}]{after}")
        yield _line(
            "", f"{claim.about}. Correct: {claim.correct}" if claim.correct else claim.about
        )


def _label(claim: Claim, review: Review) -> str:
    if claim.verdict == "contradicted" and review.changes is not None:
        return "not fixed"
    if claim.reason == "unread":
        return "unread"
    return "repeated" if claim.repeated else claim.verdict


def tally(counts: Counter[str], sentences_read: int, sentences: int) -> str:
    """Returns the counts of verdicts, and how much was read."""
    kinds = (*_VERDICTS, "accepted") if counts["accepted"] else _VERDICTS
    verdicts = ", ".join(f"{counts[kind]} {kind}" for kind in kinds)
    noun = "sentence" if sentences == 1 else "sentences"
    return f"{verdicts}; {sentences_read} of {sentences} {noun} read whole"


def _line(label: str, words: str) -> str:
    return f"  {label:<13} {_printable(words).strip()}"


def _printable(text: str) -> str:
    """Returns a text without control characters, which must not reach the terminal."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)
