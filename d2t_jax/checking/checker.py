"""Has a finder read a text and the judge rule on what it finds, and gives the claims."""

import dataclasses
import itertools
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from d2t_jax.checking.claims import Claim, cells_of
from d2t_jax.checking.describing import about
from d2t_jax.checking.findings import Finder, Finding
from d2t_jax.checking.judge import Ruling, judge
from d2t_jax.checking.passages import Passage, passages_of
from d2t_jax.checking.records import Records
from d2t_jax.checking.statements import Filter, Measure, Remark, Statement

_AMBIGUOUS = "the words have several readings, and the likeliest does not fit"
_REMARKS = {
    "absent": "not in the data",
    "other_game": "beyond this game's table",
    "unread": "the check could not read this",
}


class Judged(NamedTuple):
    """A finding with the ruling on it."""

    finding: Finding
    ruling: Ruling


@dataclass(frozen=True)
class Checked:
    """A text with what was found in it. `judged` has an entry for each of the `claims`."""

    text: str
    passages: Sequence[Passage]
    judged: Sequence[Judged]
    claims: list[Claim]

    @property
    def counts(self) -> Counter[str]:
        return Counter(claim.verdict for claim in self.claims)

    def sentence_of(self, at: int) -> str:
        """Returns the words, without markup, of the sentence that holds the claim at a place."""
        return self.passages[self.judged[at].finding.passage].text

    @property
    def sentences(self) -> int:
        """How many passages there are, without the headings that claim nothing."""
        marked = {finding.passage for finding, _ in self.judged}
        return sum(x.kind != "heading" or at in marked for at, x in enumerate(self.passages))

    @property
    def read_whole(self) -> set[int]:
        """The passages of which every clause became statements."""
        partial = {
            finding.passage
            for finding, ruling in self.judged
            if isinstance(finding.statement, Remark) or ruling.reason == "unread"
        }
        return {finding.passage for finding, _ in self.judged} - partial


def check(text: str, finder: Finder, records: Records) -> Checked:
    """Returns a text's claims. Every sentence gets at least one."""
    passages = passages_of(text, finder.names)
    return checked(text, passages, finder(passages), records)


def checked(
    text: str, passages: Sequence[Passage], findings: Iterable[Finding], records: Records
) -> Checked:
    """Returns the same, from what a finder has already found."""
    own: list[list[Finding]] = [[] for _ in passages]
    for finding in findings:
        own[finding.passage].append(finding)
    judged: list[Judged] = []
    for at, (passage, found) in enumerate(zip(passages, own, strict=True)):
        if not found and (passage.kind != "heading" or any(map(str.isdigit, passage.text))):
            found = [Finding(at, (0, len(passage.text)), Remark(passage.text, "unread"))]
        ruled = _without_echoes([Judged(x, _ruled(x, records)) for x in found], records)
        judged += sorted(_blaming_names(ruled, passage, records), key=lambda x: x.finding.span)
    repeats = _repeats(judged)
    claims = [
        _claim(text, passages[each.finding.passage], each, records, repeated=at in repeats)
        for at, each in enumerate(judged)
    ]
    return Checked(text, passages, judged, claims)


def _ruled(finding: Finding, records: Records) -> Ruling:
    if isinstance(remark := finding.statement, Remark):
        why = remark.about or _REMARKS[remark.reason]
        return Ruling("unsupported", reason=remark.reason, why=why)
    ruling = judge(remark, records)
    if ruling.verdict == "contradicted" and finding.is_ambiguous:
        why = f"{_AMBIGUOUS}: the data has {ruling.correct}"
        return Ruling("unsupported", ruling.cited, reason="unread", why=why)
    return ruling


def _without_echoes(judged: list[Judged], records: Records) -> list[Judged]:
    """Drops the details of a play that has no row, once the words that caused that are marked."""
    marked = [x for x in judged if x.ruling.verdict != "supported" and not x.ruling.lacks_rows]
    if not any(_is_existential(x.finding) for x in marked):
        return judged
    echoes = [x for x in judged if x.ruling.lacks_rows and _is_existential(x.finding)]
    kept = []
    for own in (x for x in judged if not any(x is echo for echo in echoes)):
        # The dropped details were never judged, so a correction must make them true as well.
        is_enough = all(_holds_once_mended(echo, own, records) for echo in echoes)
        finding = own.finding if is_enough else own.finding._replace(may_fix=False)
        kept.append(Judged(finding, own.ruling))
    return kept


def _holds_once_mended(echo: Judged, cause: Judged, records: Records) -> bool:
    """Returns whether a play's detail is true once a wrong one before it has its right value."""
    statement, wrong, right = echo.finding.statement, cause.finding.statement, cause.ruling.right
    if right is None or not (isinstance(statement, Statement) and isinstance(wrong, Statement)):
        return True
    if not (isinstance(statement.figure, Measure) and isinstance(wrong.figure, Measure)):
        return True
    old = Filter(wrong.figure.column, wrong.value or "")
    if old not in statement.figure.where:
        return True
    new = Filter(old.column, right if isinstance(right, str) else f"{right:g}")
    where = tuple(new if test == old else test for test in statement.figure.where)
    mended = dataclasses.replace(
        statement, figure=dataclasses.replace(statement.figure, where=where)
    )
    return judge(mended, records).verdict == "supported"


def _is_existential(finding: Finding) -> bool:
    return isinstance(finding.statement, Statement) and finding.statement.quantifier == "some"


def _blaming_names(judged: list[Judged], passage: Passage, records: Records) -> Iterator[Judged]:
    """Yields the rulings, but for a line that is wholly another row's: there the name is wrong.

    This moves a contradiction, and never takes one away.
    """
    for subject, group in itertools.groupby(judged, lambda x: x.finding.subject):
        line = list(group)
        wrong = sum(x.ruling.verdict == "contradicted" for x in line)
        statement = subject and wrong > 1 and _whose(line, passage.text[slice(*subject)])
        ruling = judge(statement, records) if statement else None
        if subject and statement and ruling and ruling.right:
            may_fix = all(x.finding.may_fix for x in line)
            finding = Finding(line[0].finding.passage, subject, statement, may_fix=may_fix)
            yield Judged(finding, ruling)
        else:
            yield from line


def _whose(line: Sequence[Judged], name: str) -> Statement | None:
    """Returns the statement that a line of figures is its subject's, unless it is too short."""
    statements = [x.finding.statement for x in line if isinstance(x.finding.statement, Statement)]
    cells = [(x.figure, x.value or "") for x in statements if isinstance(x.figure, Measure)]
    # A few small numbers fit some other row by chance.
    if sum(min(2, len(value)) for _, value in cells) < 4 or len(cells[0][0].where) != 1:
        return None
    (row,), table = cells[0][0].where, cells[0][0].table
    figures = tuple(Filter(measure.column, value) for measure, value in cells)
    return Statement(name, Measure("value", row.column, figures, table=table), value=str(row.value))


def _repeats(judged: Sequence[Judged]) -> set[int]:
    """Returns the places of the claims that tell a figure or a play again.

    A sentence that comes back to a play for its score, or as the game's last, is no repetition.
    """
    told, repeats = Counter[Hashable](), set()
    outcomes = (("plays", "score"), ("plays", "ends_game"))
    with_score = {x.finding.passage for x in judged if _column(x.finding) in outcomes}
    for at, (finding, ruling) in enumerate(judged):
        statement = finding.statement
        if ruling.verdict != "supported" or not isinstance(statement, Statement):
            continue
        if statement.value is None or statement.relation != "=" or not _column(finding):
            continue
        if not (ruling.cited and ruling.cited[0].series.is_news) or statement.negated:
            continue
        series, rows = ruling.cited[0]
        assert isinstance(statement.figure, Measure)
        kind = statement.figure.op if len(rows) > 1 else ""
        told[key := (series, rows.tobytes(), kind)] += 1
        is_play = _is_existential(finding)
        is_back = is_play and finding.passage in with_score
        if told[key] > (len(rows) if is_play else 1) and not is_back:
            repeats.add(at)
    return repeats


def _column(finding: Finding) -> tuple[str, str] | None:
    figure = finding.statement.figure if isinstance(finding.statement, Statement) else None
    return (figure.table, figure.column) if isinstance(figure, Measure) else None


def _claim(
    text: str, passage: Passage, judged: Judged, records: Records, *, repeated: bool
) -> Claim:
    (finding, ruling), statement = judged, judged.finding.statement
    start, end = passage.in_source(*finding.span)
    claim = Claim(
        start=start,
        end=end,
        text=text[start:end],
        verdict=ruling.verdict,
        about=ruling.why,
        cells=cells_of(ruling.cited),
        correct=ruling.correct,
        repeated=repeated,
        reason=ruling.reason,
    )
    if isinstance(statement, Remark):
        return claim
    meaning = "; ".join(filter(None, [about(statement, records), ruling.why]))
    return dataclasses.replace(claim, about=meaning, statement=statement)
