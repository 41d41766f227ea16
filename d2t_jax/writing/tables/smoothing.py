"""Joins a summary's sentences to those before them, without changing what they state."""

import dataclasses
import re
from collections.abc import Sequence

from d2t_jax.checking.basis import Basis, built_in
from d2t_jax.checking.passages import passages_of
from d2t_jax.checking.statements import Remark, Statement
from d2t_jax.facts import grammar
from d2t_jax.writing.tables.findings import Finding, Paragraph
from d2t_jax.writing.tables.layout import Layout

_COMPOUND = re.compile(r", (?:and|then|followed|compared|but|against|or) |: it |\b(?:By|For) ")
_OPENING = re.compile(r"In [^,]+, ")
_GROUPING = re.compile(r"By [^,]+, ")
_LONGEST_FOLD = 32  # In words, of two findings that share a sentence.


def smoothed(paragraph: Paragraph, lead: Finding, layout: Layout, basis: Basis) -> Paragraph:
    """Returns a paragraph that does not name a measure again at once, and says "also".

    An edit is kept only if the finder reads the same statements in it, so none is judged again.
    """
    findings, wanted = list(paragraph.findings), _statements(paragraph.findings, basis)
    for at, finding in enumerate(paragraph.findings):
        text, leaders = finding.text, [lead.holder, *(x.holder for x in findings[:at][-1:])]
        if at and finding.columns[0] == findings[at - 1].columns[0]:
            text = _after(finding, findings[at - 1], layout)
        elif finding.holder and finding.holder in leaders and finding.columns != lead.columns:
            holder = re.escape(finding.holder)
            text = re.sub(rf"(?i)(?<={holder} )(?=ha(?:s|d|ve) the)", "also ", text)
        edited = [*findings[:at], dataclasses.replace(findings[at], wordings=(text,))]
        edited += findings[at + 1 :]
        if text != findings[at].text and _statements(edited, basis) == wanted:
            findings = edited
    findings = _folded(findings, wanted, basis)
    return Paragraph(tuple(_with_groupings_named_once(findings, basis)))


def _with_groupings_named_once(findings: list[Finding], basis: Basis) -> list[Finding]:
    """Returns the findings without a "By region," that the sentence before has just said."""
    wanted, edited = _statements(findings, basis), list(findings)
    for at in range(1, len(findings)):
        text = findings[at].text
        grouping = _GROUPING.match(text)
        if grouping and grouping[0][:-2].lower() in findings[at - 1].text.lower():
            shorter = grammar.capitalised(text[grouping.end() :])
            edited[at] = dataclasses.replace(findings[at], wordings=(shorter,))
            if _statements(edited, basis) != wanted:
                edited[at] = findings[at]
    return edited


def _folded(
    findings: list[Finding], wanted: list[Statement | Remark], basis: Basis
) -> list[Finding]:
    """Returns the findings with each pair of short, parallel ones in one sentence."""
    at = 0
    while at + 1 < len(findings):
        first, second = findings[at : at + 2]
        if _are_parallel(first, second):
            both = dataclasses.replace(
                first,
                columns=tuple(dict.fromkeys([*first.columns, *second.columns])),
                facts=(*first.facts, *second.facts),
                wordings=(f"{first.text[:-1]}, and {_as_a_clause(second, first)}",),
            )
            edited = [*findings[:at], both, *findings[at + 2 :]]
            if _statements(edited, basis) == wanted:
                findings = edited
        at += 1
    return findings


def _are_parallel(first: Finding, second: Finding) -> bool:
    are_alike = first.kind == second.kind and first.columns[0] != second.columns[0]
    text = f"{first.text} {_as_a_clause(second, first)}"
    is_simple = not _COMPOUND.search(text)
    return are_alike and is_simple and len(text.split()) <= _LONGEST_FOLD


def _as_a_clause(finding: Finding, earlier: Finding) -> str:
    """Returns a finding's sentence as it would follow "and", without what the earlier one said."""
    text = finding.text
    if (time := _OPENING.match(text)) and earlier.text.startswith(time[0]):
        text = text[time.end() :]
    if finding.kind == "leader" and finding.holder == earlier.holder:
        verb = r"(?:also )?(ha(?:s|d|ve)|rank(?:s|ed)?) "
        again = re.match(rf"(?i){re.escape(finding.holder)} {verb}", text)
        if again and f" {again[1]} " in earlier.text:
            text = text[again.end() :]
    opening = text.split()[0]
    is_a_name = bool(finding.holder) and text.startswith(finding.holder)
    return text if is_a_name or not opening[1:].islower() else text[0].lower() + text[1:]


def _after(finding: Finding, earlier: Finding, layout: Layout) -> str:
    """Returns a finding's text as it would best follow another about the same measure."""
    text = finding.text
    measure = next((x for x in layout.measures if x.at == finding.columns[0]), None)
    if measure is None or earlier.kind == "relation":
        return text

    def shortened(found: re.Match[str]) -> str:
        return f"{'The' if found[0][0].isupper() else 'the'} {found[1].lower()} {be}"

    if finding.kind == "mover" and finding.holder == earlier.holder:
        return text.replace(" had the largest ", " also had the largest ")
    noun, be = re.escape(measure.noun), layout.be()
    figure = rf"(?:[Tt]he )?([Aa]verage|median|total) {noun} (?:is|are|was|were)\b"
    text = re.sub(figure, shortened, text)
    text = re.sub(r"^Overall, the (average|median) (?=is|was)", r"The overall \1 ", text)
    if measure.thing:
        text = text.replace(f" lowest for {measure.thing},", " lowest,")
    last = rf"(the (?:lowest|fewest|least|smallest)) (?:{noun}|{re.escape(measure.counted)}),"
    return re.sub(last, r"\1,", text)


def _statements(findings: Sequence[Finding], basis: Basis) -> list[Statement | Remark]:
    finder = built_in(basis.names, basis.row)
    found = finder(passages_of(" ".join(x.text for x in findings), finder.names))
    return [dataclasses.replace(x.statement, quote="") for x in found]
