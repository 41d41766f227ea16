"""Decides whether a model's paragraph is kept: it is read back blind, and judged by code."""

from collections.abc import Iterator, Sequence

from d2t_jax.checking.basis import Basis, built_in
from d2t_jax.checking.checker import checked
from d2t_jax.checking.claims import Claim, ManyCells
from d2t_jax.checking.findings import Finding
from d2t_jax.checking.llm.client import Client
from d2t_jax.checking.llm.finder import ModelFinder
from d2t_jax.checking.llm.schema import schema_of
from d2t_jax.checking.llm.words import is_in, overlap
from d2t_jax.checking.passages import Passage, passages_of
from d2t_jax.checking.patterns.games.cast import Cast
from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.english import stem
from d2t_jax.facts.tokens import keys_of
from d2t_jax.writing.llm.assignment import Assignment, Point
from d2t_jax.writing.llm.screening import faults_of_words, untold


def faults(
    text: str, assignment: Assignment, earlier: Sequence[str], basis: Basis, client: Client
) -> list[str]:
    """Returns each reason to refuse a paragraph, in words for its writer. None gives a figure."""
    found = list(faults_of_words(text, assignment, earlier, schema_of(basis.names)))
    if not found:
        claims = _claims(text, assignment, earlier, basis, client)
        found = [_fault_of(claim) for claim in claims if claim.verdict != "supported"]
    if not found:
        found = [untold(x) for x in assignment.points if not _is_claimed(x, claims)]
    return list(dict.fromkeys(found))


def _claims(
    text: str, assignment: Assignment, earlier: Sequence[str], basis: Basis, client: Client
) -> list[Claim]:
    """Returns a paragraph's claims, from the model as finder, with the built-in one beside it.

    In a game, the built-in finder may contradict a value that the model has passed over. (In a
    table it misreads too many true sentences for that.) And a sentence that the model cannot
    translate stands if the built-in finder supports it, and it adds no word.
    """
    patterns = built_in(basis.names, basis.row)
    whole = "\n\n".join([*earlier, text])
    passages = passages_of(whole, patterns.names)
    start = len(passages_of("\n\n".join(earlier), patterns.names))

    def by_sentence(findings: Sequence[Finding]) -> list[list[Claim]]:
        own = [finding for finding in findings if finding.passage >= start]
        found = checked(whole, passages, own, basis.records)
        pairs = list(zip(found.claims, found.judged, strict=True))
        return [
            [claim for claim, judged in pairs if judged.finding.passage == at]
            for at in range(start, len(passages))
        ]

    of_patterns = by_sentence(list(patterns(passages)))
    model = ModelFinder(client, basis.names, basis.row, is_strict=True)
    of_model = by_sentence(model.read_from(passages, start))
    planned = " ".join([assignment.template, *assignment.setting, *assignment.facts])
    claims: list[Claim] = []
    for passage, first, second in zip(passages[start:], of_model, of_patterns, strict=True):
        wrong = [x for x in second if x.verdict == "contradicted" and not _is_among(x, first)]
        if wrong and isinstance(basis.names, Cast):
            claims += wrong
        elif all(x.verdict == "supported" for x in first):
            claims += [*first, *(x for x in second if x.verdict == "supported")]
        elif _may_be_overruled(first) and _is_vouched_for(passage, first, second, planned):
            claims += second
        else:
            claims += first
    return claims


def _is_among(claim: Claim, others: Sequence[Claim]) -> bool:
    """Returns whether the same value, in the same words, is supported by another reading."""
    value = claim.statement and claim.statement.value
    return any(
        other.verdict == "supported"
        and other.statement is not None
        and other.statement.value == value
        and overlap((claim.start, claim.end), (other.start, other.end))
        for other in others
    )


def _may_be_overruled(claims: Sequence[Claim]) -> bool:
    """A model may fail to read a sentence. That it finds an error or an addition is final."""
    return all(x.verdict == "supported" or x.reason == "unread" for x in claims)


def _is_vouched_for(
    passage: Passage, of_model: Sequence[Claim], of_patterns: Sequence[Claim], planned: str
) -> bool:
    """The built-in finder passes over some words, so each must be planned or in a true quote."""
    if any(claim.verdict != "supported" for claim in of_patterns):
        return False
    true = (x.statement for x in (*of_model, *of_patterns) if x.verdict == "supported")
    known = {stem(key) for key in keys_of(" ".join([planned, *(x.quote for x in true if x)]))}
    return all(
        stem(key) in known or is_in("function", key) or not key.isalpha()
        for key in keys_of(passage.text)
    )


def _fault_of(claim: Claim) -> str:
    if claim.verdict == "contradicted":
        return f"{claim.text!r} is false"
    if claim.reason == "unread":
        return f"{claim.text!r} could not be checked: say it more plainly, or leave it out"
    return f"{claim.text!r} is not among the facts"


def _is_claimed(point: Point, claims: Sequence[Claim]) -> bool:
    return not point.cells or any(cell in point.cells for cell in _few_cells(claims))


def _few_cells(claims: Sequence[Claim]) -> Iterator[Evidence]:
    """Yields the cells that some claims rest on. A total of a large table tells none of its own."""
    for claim in claims:
        if not isinstance(claim.cells, ManyCells):
            yield from claim.cells
