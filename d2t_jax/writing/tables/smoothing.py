"""Joins a summary's sentences to those before them, without changing what they state."""

import dataclasses
import re
from collections.abc import Sequence

from d2t_jax.checking.basis import Basis, built_in
from d2t_jax.checking.passages import passages_of
from d2t_jax.checking.statements import Remark, Statement
from d2t_jax.writing.tables.findings import Finding, Paragraph
from d2t_jax.writing.tables.layout import Layout


def smoothed(paragraph: Paragraph, lead: Finding, layout: Layout, basis: Basis) -> Paragraph:
    """Returns a paragraph that does not name a measure again at once, and says "also".

    An edit is kept only if the finder reads the same statements in it, so none is judged again.
    """
    findings, wanted = list(paragraph.findings), _statements(paragraph.findings, basis)
    for at, finding in enumerate(paragraph.findings):
        text = finding.text
        if at and finding.columns[0] == findings[at - 1].columns[0]:
            text = _after(finding, findings[at - 1], layout)
        elif finding.holder and finding.holder == lead.holder and finding.columns != lead.columns:
            holder = re.escape(finding.holder)
            text = re.sub(rf"(?i)(?<={holder} )(?=ha(?:s|d|ve) the)", "also ", text)
        edited = [*findings[:at], dataclasses.replace(findings[at], wordings=(text,))]
        edited += findings[at + 1 :]
        if text != findings[at].text and _statements(edited, basis) == wanted:
            findings = edited
    return Paragraph(tuple(findings))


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
    last = rf"(the (?:lowest|fewest|least|smallest)) (?:{noun}|{re.escape(measure.counted)}),"
    return re.sub(last, r"\1,", text)


def _statements(findings: Sequence[Finding], basis: Basis) -> list[Statement | Remark]:
    finder = built_in(basis.names, basis.row)
    found = finder(passages_of(" ".join(x.text for x in findings), finder.names))
    return [dataclasses.replace(x.statement, quote="") for x in found]
