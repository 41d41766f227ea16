"""Corrects the figures and names of a text, where one value makes a sentence true."""

import dataclasses
import itertools
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from d2t_jax.checking.checker import Checked, Judged
from d2t_jax.checking.claims import Claim
from d2t_jax.checking.judge import judge
from d2t_jax.checking.records import Records
from d2t_jax.checking.respelling import Change, respelled
from d2t_jax.checking.stated import as_quantity
from d2t_jax.checking.statements import Measure, Statement

# Is given a wrong name as the text has it, and the right one. Returns the right one in that form.
InForm = Callable[[str, str], str | None]
_FEWEST_WRONG, _WRONG_SHARE = 3, 0.6  # From both of these, a text is likely about other data.


class Fixed(NamedTuple):
    """A corrected text, with what changed and all of its claims as they now stand."""

    text: str
    changes: Sequence[Change]
    claims: Sequence[Claim]


def is_about_other_data(found: Checked) -> bool:
    """Returns whether so much of a text is wrong that it is likely about another game or table."""
    wrong, right = found.counts["contradicted"], found.counts["supported"]
    return wrong >= _FEWEST_WRONG and wrong >= _WRONG_SHARE * (wrong + right)


def fix(found: Checked, records: Records, in_form: InForm, kept: Collection[int] = ()) -> Fixed:
    """Returns a text with the right value in place of each wrong one that can be replaced.

    The finder is not asked again: a claim's statement is judged anew with its new value. The
    claims at the places in `kept` stay as they are.
    """
    mended: dict[int, tuple[Change, Claim]] = {}
    whole = set() if is_about_other_data(found) else found.read_whole
    numbered = enumerate(found.judged)
    for passage, group in itertools.groupby(numbered, lambda x: x[1].finding.passage):
        own = dict(group)
        if passage in whole and _has_one_right_version(list(own.values())):
            for at, judged in own.items():
                if at in kept or not judged.finding.may_fix:
                    continue
                if change := _mended(found.text, found.claims[at], judged, records, in_form):
                    mended[at] = change
    return _applied(found, mended)


def _has_one_right_version(sentence: Sequence[Judged]) -> bool:
    """Returns whether a sentence's errors are surely in its values.

    Where several figures are wrong and none is right, or a wrong name or comparison stands beside a
    wrong figure, the error may as well be in whom or when the sentence is about.
    """
    if any(x.ruling.verdict == "unsupported" for x in sentence):
        return False
    wrong = [x for x in sentence if x.ruling.verdict == "contradicted"]
    wrong_figures = [x for x in wrong if _states_a_number(x)]
    if not wrong_figures:
        return True
    if len(wrong_figures) < len(wrong):
        return False
    has_a_right_figure = any(
        _states_a_number(x) for x in sentence if x.ruling.verdict == "supported"
    )
    is_final_score = all(_table(x) == "teams" for x in wrong) and len(wrong) < len(sentence)
    if len(wrong) > 1 and not (has_a_right_figure or is_final_score):
        return False
    return all(x.ruling.right is not None for x in wrong)


def _states_a_number(judged: Judged) -> bool:
    statement = judged.finding.statement
    return isinstance(statement, Statement) and as_quantity(statement.value or "") is not None


def _table(judged: Judged) -> str:
    statement = judged.finding.statement
    figure = statement.figure if isinstance(statement, Statement) else None
    return figure.table if isinstance(figure, Measure) else ""


def _mended(
    text: str, claim: Claim, judged: Judged, records: Records, in_form: InForm
) -> tuple[Change, Claim] | None:
    """Returns the change that mends a claim, and the claim as it then stands."""
    right, statement = judged.ruling.right, claim.statement
    if right is None or statement is None or not (made := respelled(text, claim, right, in_form)):
        return None
    change, value = made
    statement = dataclasses.replace(statement, value=value)
    if judge(statement, records).verdict != "supported":
        return None
    return change, dataclasses.replace(
        claim, verdict="supported", correct=None, statement=statement
    )


def _applied(found: Checked, mended: dict[int, tuple[Change, Claim]]) -> Fixed:
    changes: list[Change] = []
    claims, pieces, position, shift, places = list(found.claims), [], 0, 0, []
    for at, claim in sorted(enumerate(found.claims), key=lambda x: x[1].start):
        start, end = claim.start + shift, claim.end + shift
        if at in mended and mended[at][0].start >= position:
            change, claims[at] = mended[at]
            pieces += [found.text[position : change.start], change.new]
            grown = len(change.new) - len(change.old)
            start = min(claim.start, change.start) + shift
            end = max(claim.end, change.end) + shift + grown
            position, shift = change.end, shift + grown
            changes.append(change)
        places.append((at, start, end))
    text = "".join([*pieces, found.text[position:]])
    for at, start, end in places:
        claims[at] = dataclasses.replace(claims[at], start=start, end=end, text=text[start:end])
    return Fixed(text, changes, claims)
