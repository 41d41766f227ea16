"""Judges comparisons and changes, and the figures that give their size."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from d2t_jax.facts import english
from d2t_jax.facts.fact import Fact, Facts, Rows, derive, written
from d2t_jax.facts.reader.tables.extremes import MOST_GROUPS, directions, judge_extreme
from d2t_jax.facts.reader.tables.matching import fits, is_akin, matches
from d2t_jax.facts.reader.tables.mentions import CellMention, Cue, Phrase, Quantity, Selector
from d2t_jax.facts.reader.tables.sentence import TableSentence
from d2t_jax.facts.reader.tables.verdicts import Topic, Verdicts, meeting, scope_name, verdict_of


class _Pair(NamedTuple):
    """One way to read a comparison: `left` is said to be above `right` if `sign` is 1."""

    left: Fact
    right: Fact
    sign: int

    @property
    def holds(self) -> bool:
        return (self.left.number - self.right.number) * self.sign > 0


def judge_relations(topics: Sequence[Topic], verdicts: Verdicts) -> list[CellMention]:
    """Judges one sentence's cues. Returns the figures that it judged with them, as differences."""
    done: list[CellMention] = []
    for at, topic in enumerate(topics):
        for cue in topic.clause.cues("extreme", "comparison", "change"):
            if cue.asks == "extreme" or _is_against_all(topics[at + 1 : at + 2]):
                judge_extreme(cue, topic, verdicts)
                continue
            differences = _differences(cue, topic.clause.sentence)
            if bound := [x for said in differences if said.is_bound for x in said.measures]:
                cue.signs = (
                    {x: sign for x, sign in cue.signs.items() if x in bound}
                    or cue.signs
                    or dict.fromkeys(bound, cue.sign)
                )
            pairs, is_sure = (_changed if cue.asks == "change" else _compared)(
                cue, topics, at, verdicts
            )
            _judge(cue, topic, pairs, differences, is_sure and topic.facts.is_complete, verdicts)
            done += differences
    return done


def _is_against_all(following: Sequence[Topic]) -> bool:
    """Returns whether the next clause is "than any other", which makes an extreme of a cue."""
    return any(
        x.clause.opening == "than"
        and not x.own
        and not english.WORDS["every_other"].isdisjoint(x.clause.other_words[:3])
        for x in following
    )


def _compared(
    cue: Cue, topics: Sequence[Topic], at: int, verdicts: Verdicts
) -> tuple[list[_Pair], bool]:
    """Returns the readings of "A has more than B", and whether they are all that it can mean."""
    topic, facts = topics[at], verdicts.facts
    names = topic.clause.all(Selector)
    following = topics[at + 1] if at + 1 < len(topics) else None
    has_than = (
        following is not None
        and following.clause.opening == "than"
        and topic.clause.cues("comparison")[-1] is cue
    )
    if at > 0 and not has_than and names and names[0].first > cue.first:  # "..., ahead of Ben".
        left, right = topics[at - 1], topic
    elif following and (has_than or (following.clause.first <= cue.last + 1 and following.own)):
        left, right = topic, following
    else:  # "It also has a larger battery" compares the same two again.
        is_again = verdicts.compared and not names and (verdicts.compared[0] & topic.rows).any()
        pairs = _pairs(cue, [verdicts.compared], facts) if is_again and verdicts.compared else []
        return pairs, not topic.clause.is_doubtful and len(topic.clause.unknown_words) < 3
    is_sure = not (left.clause.is_doubtful or right.clause.is_doubtful)
    if right.own and not (left.rows & right.rows).any():
        verdicts.compared = (left.rows, right.rows)
        return _pairs(cue, [verdicts.compared], facts), is_sure
    if right.clause.cues("mean"):
        sides = [(left.rows, rows) for rows in left.wider_scopes() if rows.sum() > 1]
        return [x for x in _pairs(cue, sides, facts) if x.right.operation == "average"], is_sure
    # "More wins than losses" compares two measures of the same rows.
    others = [
        x
        for phrase in right.clause.all(Phrase)
        for x in phrase.matches
        if x in facts.of_kind("number")
    ]
    return [
        _Pair(*sides, sign)
        for measure, sign in cue.signs.items()
        for other in others
        if other not in cue.signs
        for sides in zip(
            _summed(left.rows, measure, facts), _summed(left.rows, other, facts), strict=False
        )
    ], is_sure and not right.own


def _changed(
    cue: Cue, topics: Sequence[Topic], at: int, verdicts: Verdicts
) -> tuple[list[_Pair], bool]:
    """Returns the readings of "rose" or "fell", each as the later value and then the earlier."""
    topic, facts = topics[at], verdicts.facts
    is_sure = not topic.clause.is_doubtful
    for other in topics[at + 1 : at + 2]:
        if (
            other.own
            and other.clause.opening in ("to", "from")
            and not (other.rows & topic.rows).any()
        ):
            ends = (
                (other.rows, topic.rows)
                if other.clause.opening == "to"
                else (topic.rows, other.rows)
            )
            return _pairs(cue, [ends], facts), is_sure
    spans = [x for x in topic.clause.sentence.all(Selector) if x.ends]
    if len(spans) == 1 and (span := spans[0]).ends:
        conditions = [
            x
            for x in [*topic.own, *topic.inherited]
            if not np.array_equal(x, span.rows) and x.sum() > 1
        ]
        rest, series = (
            meeting(facts, conditions),
            _in_order(facts, meeting(facts, [*conditions, span.rows])),
        )
        sides = [
            (rest & span.ends[1].rows, rest & span.ends[0].rows),
            *zip(series[-1:], series[:1], strict=True),
        ]
        return _pairs(cue, sides, facts), is_sure
    sides = []  # With no two dates, it may be a change from the date before, or from the first.
    for rows in topic.wider_scopes():
        series = _in_order(facts, rows)
        places = [n for n, moment in enumerate(series) if (moment & topic.rows).any()]
        if places and places[-1] > 0:
            sides += [(series[places[-1]], series[n]) for n in (max(0, places[0] - 1), 0)]
    return _pairs(cue, sides, facts), False


def _in_order(facts: Facts, rows: Rows) -> list[Rows]:
    """Returns the rows of each date in turn, or of only the first and last of a long series."""
    if not (dates := facts.of_kind("date")):
        return []
    numbers = facts.columns[dates[0]].numbers
    moments = np.unique(numbers[rows & ~np.isnan(numbers)])
    return [
        rows & (numbers == x)
        for x in (moments if len(moments) <= MOST_GROUPS else moments[[0, -1]])
    ]


def _pairs(cue: Cue, sides: Sequence[tuple[Rows, Rows]], facts: Facts) -> list[_Pair]:
    return [
        _Pair(*both, way)
        for measure, sign in cue.signs.items()
        for way in directions(facts, measure, sign)
        for left, right in sides
        for both in zip(_summed(left, measure, facts), _summed(right, measure, facts), strict=False)
    ]


def _summed(rows: Rows, measure: int, facts: Facts) -> list[Fact]:
    """Returns the total and the mean of some rows, which for one row are both its cell."""
    return list(filter(None, (derive(facts, x, measure, rows) for x in ("total", "average"))))


def _judge(
    cue: Cue,
    topic: Topic,
    pairs: Sequence[_Pair],
    differences: Sequence[Quantity],
    is_sure: bool,
    verdicts: Verdicts,
) -> None:
    clause, facts = topic.clause, topic.facts
    # In "the mercury fell to -1", only the figure can be judged.
    has_figure = cue.asks == "change" and any(x.first > cue.first for x in clause.all(Quantity))
    if not pairs:
        for mention in differences or [cue][has_figure:]:
            verdicts.add(clause, mention, "unsupported", "a comparison that could not be read")
        return
    left, right, _ = pair = next((x for x in pairs if x.holds), pairs[0])
    sides = " against ".join(scope_name(side, facts) for side in (left, right))
    name = f"{facts.measures[left.measure].name}: {sides}"
    cells = facts.evidence(left.measure, left.rows) + facts.evidence(right.measure, right.rows)
    if pair.holds or is_sure or not has_figure:
        values = (
            facts.cell(x.rows[0], x.measure).text if len(x.rows) == 1 else x.text
            for x in (left, right)
        )
        verdicts.add(
            clause,
            cue,
            verdict_of(pair.holds, is_sure),
            name,
            cells,
            correct=" against ".join(values),
        )
    for said in differences:
        measure, gap = facts.measures[left.measure], abs(left.number - right.number)
        is_share = said.unit is not None and said.unit.written == "%"
        is_alike = (
            is_share
            or said.unit is None
            or (measure.unit is not None and is_akin(said.unit, measure.unit))
        )
        correct = written(gap, facts.columns[left.measure], rounded=left.operation == "average")
        if is_share and right.number and not correct.endswith("%"):
            correct = f"{100 * gap / abs(right.number):.1f}%"
        verdict = verdict_of(
            any(_is_difference(said, x, facts) for x in pairs),
            is_sure and is_alike and measure.kind == "number",
        )
        verdicts.add(clause, said, verdict, f"the difference in {name}", cells, correct=correct)


def _differences(cue: Cue, sentence: TableSentence) -> list[Quantity]:
    """Returns the figures of "20 more units", "5 kg heavier", "rose 5%" and "by 20"."""
    end = min([x.first for x in sentence.all(Cue) if x.first > cue.first] + [len(sentence.tokens)])

    def is_difference(said: Quantity) -> bool:
        if said.is_obscure:
            return False
        if said.last <= cue.first:
            between = sentence.keys(said.last, cue.first)
            is_joined = not any("," in sentence.gap(at) for at in range(said.last, cue.first + 1))
            return (
                cue.asks == "comparison"
                and not sentence.key(cue.first).endswith("ed")
                and is_joined
                and len(between) < 2
                and all(map(english.is_plural_word, between))
            )
        between = [
            x
            for x in sentence.keys(cue.last, said.opening)
            if x not in ("only", "just", "a", "further")
        ]
        is_direct = (
            cue.asks == "change" and between in ([], ["of"]) and said.hedge not in ("over", "under")
        )
        return said.first < end and (is_direct or between[-1:] == ["by"])

    return list(filter(is_difference, sentence.all(Quantity)))


def _is_difference(said: Quantity, pair: _Pair, facts: Facts) -> bool:
    left, right, _ = pair
    gap = abs(left.number - right.number)
    if facts.measures[left.measure].kind == "date":
        return bool(fits(said, abs(left.number // 10_000 - right.number // 10_000)))
    is_share = bool(right.number) and said.unit is not None and said.unit.written == "%"
    difference = Fact(operation="change", measure=left.measure, rows=(0, 1), text="", value=gap)
    return matches(said, difference, facts) or (
        is_share and fits(said, 100 * gap / abs(right.number), is_derived=True)
    )
