"""Chooses a summary's findings within its length, reads each back, and orders them."""

import dataclasses
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from d2t_jax.data.dates import MONTHS
from d2t_jax.facts import grammar
from d2t_jax.writing.tables import agenda, subjects
from d2t_jax.writing.tables.findings import Finding, Paragraph
from d2t_jax.writing.tables.layout import Layout
from d2t_jax.writing.tables.measures import Measure

USUAL_WORDS = 100
_WORDS_A_MEASURE = 30  # A summary has room for about one measure in so many words.
_MOST_SUBJECTS = 3  # So many measures are tried in turn as the main one.
_LEAST_NEWS = 0.42  # Beside the lead, in a summary of the usual length. A longer one asks for less.
_LATER_MEASURE = 0.52  # What more news of another measure is worth, beside that of the first.
_WORTH_A_SENTENCE = 0.45  # Among many measures, one is told only if it has such news.
_SHORTEST_PARAGRAPH = 20  # In words.
# What a finding is worth after each earlier one of its kind.
_AGAIN = {"relation": 0.35, "typical": 0.6, "outlier": 0.6, "makeup": 0.65, "season": 0.5}
_AGAIN |= {"gap": 0.7, "mover": 1.0}
_DATES = re.compile(rf"(?:{'|'.join(MONTHS)}) \d+|(?<![\d.,])[12]\d{{3}}\b")


@dataclass
class Choice:
    """What became of a table's findings.

    Attributes:
        told: Those in the summary, the lead first, each with only the wording that was kept.
        refused: Those for which the check supported no wording.
        crowded_out: The columns with news for which there was no room.
    """

    told: list[Finding] = field(default_factory=list)
    refused: list[Finding] = field(default_factory=list)
    crowded_out: set[int] = field(default_factory=set)


def choose(layout: Layout, words: int, is_supported: Callable[[str], bool]) -> Choice:
    """Returns the weightiest findings that fit in so many words. The lead is kept at any length."""
    refused: list[Finding] = []
    unreadable: set[int] = set()
    for _ in range(_MOST_SUBJECTS):
        measures = subjects.ranked(layout, unreadable)
        choice = _choose(layout, measures, words, is_supported)
        refused += choice.refused
        # If nothing about the subject can be read back, another measure takes its place.
        lost = {x.columns[0] for x in choice.refused} - {x.columns[0] for x in choice.told}
        if len(measures) < 2 or measures[0].at not in lost:
            break
        unreadable.add(measures[0].at)
    return dataclasses.replace(choice, refused=refused)


def _choose(
    layout: Layout, measures: Sequence[Measure], words: int, is_supported: Callable[[str], bool]
) -> Choice:
    choice = Choice()
    room = 1 + words // _WORDS_A_MEASURE
    places = [x.at for x in measures[:room]]
    are_few = len(subjects.candidates(layout)) <= subjects.FEW_MEASURES
    # The other columns of a wide sample are there to explain its subject, and are owed no sentence.
    owed = places if are_few or not layout.is_a_sample else places[:1]
    choice.crowded_out.update(x.at for x in measures[room:])
    options = list(agenda.findings_about_rows(layout))
    for measure in measures[:room]:
        options += agenda.findings_about(layout, measure, is_main=measure is measures[0])
    least = 0.0
    while options:
        merits = [_merit(x, places, owed, choice.told, are_few=are_few) for x in options]
        if max(merits) < (least if len(choice.told) > 1 else least / 2):
            break
        finding = options.pop(merits.index(max(merits)))
        left = words - _length(choice.told)
        wordings = _wordings(finding, choice.told, layout.size)
        if not choice.told:
            wordings = _with_scope(finding, wordings, layout)
        fitting = [x for x in wordings if len(x.split()) <= left]
        # A measure that would otherwise go untold may have a shorter wording.
        is_new = all(x.columns[0] != finding.columns[0] for x in choice.told)
        if choice.told and is_new and fitting and finding.columns[0] in places:
            wordings = fitting
        if wordings and choice.told and wordings[0] not in fitting:
            choice.crowded_out.update(finding.columns)
        elif text := next(filter(is_supported, dict.fromkeys([*fitting, *wordings])), ""):
            least = least or max(merits) * _LEAST_NEWS * min(1.0, USUAL_WORDS / words)
            kept = dataclasses.replace(finding, wordings=(text,), later_wordings=())
            choice.told.append(kept.narrowed(layout.opening))
        elif wordings:
            choice.refused.append(finding)
    return choice


def _wordings(finding: Finding, told: Sequence[Finding], size: int) -> list[str]:
    """Returns those of a finding's wordings that give no figure again, the best first."""
    if not finding.wordings:
        return []
    alike = [x for x in told if x.kind == finding.kind]
    is_later = any(set(x.columns) & set(finding.columns) for x in alike)
    if finding.kind == "leader":  # One who leads again, or a third leader, is told briefly.
        is_later = len(alike) > 1 or any(x.holder == finding.holder for x in alike)
    wordings = [*finding.later_wordings, *finding.wordings] if is_later else finding.wordings
    own, same = _numbers(finding.text), [x for x in alike if x.columns[0] == finding.columns[0]]
    if finding.kind in ("gap", "rate") and own and any(own <= _numbers(x.text) for x in same):
        return []  # Two columns part the rows in the same way.
    holders = {x.holder for x in told if x.columns[0] == finding.columns[0] and x.holder}
    if finding.kind == "gap" and finding.holder in holders:
        return []
    given: set[str] = set()
    for earlier in told:
        figures = _figures(earlier.text)
        may_repeat = earlier.columns[0] == finding.columns[0] and finding.kind != "gap"
        given |= figures if may_repeat else figures & {f"{size:,}"}
    # After "grade B.", the next sentence would seem to go on from an initial.
    wordings = [x for x in wordings if not re.search(r" [A-Z]\.$", x)]
    return [x for x in wordings if given.isdisjoint(_figures(x))]


def _with_scope(lead: Finding, wordings: list[str], layout: Layout) -> list[str]:
    """Returns a lead's wordings, and before them one that says which rows the summary covers."""
    if lead.kind not in ("gap", "relation", "season") or layout.opening or not layout.scope:
        return wordings
    scoped = []
    for text in wordings:
        if layout.timeline is not None and lead.holder:
            text = re.sub(rf"^By [^,]+, (?={re.escape(lead.holder)})", "", text)
        opening = text.split()[0]
        if opening in ("In", "For", "By"):
            continue
        if not (text.startswith(lead.holder or "?") and lead.holder[0].isupper()):
            text = text if opening.isupper() else text[0].lower() + text[1:]
        scoped.append(grammar.capitalised(f"{layout.scope}, {text}"))
    return [*scoped[:2], *wordings]


def _figures(text: str) -> set[str]:
    """Returns a text's numbers of two digits or more, but for its dates and percentages."""
    return set(re.findall(r"\d[\d,.]*\d(?![\d,.]*%)", _DATES.sub("", text)))


def _numbers(text: str) -> set[str]:
    return set(re.findall(r"\d[\d,.]*\d", text))


def _merit(
    finding: Finding,
    places: Sequence[int],
    owed: Sequence[int],
    told: Sequence[Finding],
    *,
    are_few: bool,
) -> float:
    """Returns a finding's claim to be told next.

    `places` are the columns of the measures, the main one first. Those `owed` get a sentence each.
    """
    at = finding.columns[0]
    is_later = at in places[1:]
    if not told:  # The lead is about the main measure, and says more than what is typical.
        is_plain = finding.kind in ("typical", "makeup") and finding.weight < 0.9
        return finding.weight * (_LATER_MEASURE if is_later else 1.0) * (0.7 if is_plain else 1.0)
    if at in owed and all(x.columns[0] != at for x in told):
        if finding.weight >= _WORTH_A_SENTENCE:  # Each measure gets a sentence before any gets two.
            return 0.85 - 0.05 * places.index(at) + 0.05 * finding.weight
        if are_few and all(at not in x.columns for x in told):
            return 0.45 + 0.05 * finding.weight
    count = sum(x.kind == finding.kind and (x.columns[0] == at or at not in places) for x in told)
    again = _AGAIN.get(finding.kind, 0.8) ** count
    return finding.weight * (_LATER_MEASURE if is_later else 1.0) * again


def in_paragraphs(told: Sequence[Finding]) -> list[Paragraph]:
    """Returns the findings with those of one subject together, and the lead's subject first."""
    by_column: dict[int, list[Finding]] = {}
    for finding in told:
        by_column.setdefault(finding.columns[0], []).append(finding)
    lead, *others = [_in_order(own) for own in by_column.values()] or [[]]
    others.sort(key=lambda own: (own[0].kind == "makeup", own[0].kind != lead[0].kind))
    paragraphs = [lead]
    for own in others:
        is_first_long = len(paragraphs) == 1 and _length(lead) >= _SHORTEST_PARAGRAPH
        if is_first_long or _length(paragraphs[-1]) >= 3 * _SHORTEST_PARAGRAPH:
            paragraphs.append([])
        paragraphs[-1] += own
    if len(paragraphs) > 1 and _length(paragraphs[-1]) < _SHORTEST_PARAGRAPH:
        paragraphs[-2:] = [paragraphs[-2] + paragraphs[-1]]
    return [Paragraph(tuple(own)) for own in paragraphs if own]


def _in_order(findings: Sequence[Finding]) -> list[Finding]:
    """Keeps the weightiest first, and those of its kind with it. A leader's column follows it."""
    kinds = list(dict.fromkeys(x.kind for x in findings))
    if "leader" in kinds and "typical" in kinds[1:]:
        kinds.remove("typical")
        kinds.insert(kinds.index("leader") + 1, "typical")
    ordered = sorted(findings, key=lambda x: kinds.index(x.kind))
    if kinds[0] == "gap" and "leader" not in kinds:  # The whole then follows its first parting.
        ordered[1:] = sorted(ordered[1:], key=lambda x: x.kind != "typical")
    return ordered


def _length(findings: Sequence[Finding]) -> int:
    return sum(len(x.text.split()) for x in findings)
