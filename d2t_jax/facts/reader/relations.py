"""Judges extremes, comparisons and changes, which relate rows to one another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from d2t_jax.facts.fact import Fact, Facts, Rows, derive, written
from d2t_jax.facts.reader.figures import matches
from d2t_jax.facts.reader.mentions import Cue, Mention, Phrase, Quantity, Selector
from d2t_jax.facts.reader.quantities import fits
from d2t_jax.facts.reader.verdicts import Topic, Verdicts, meeting, scope_name

_EVERY_OTHER = frozenset(["any", "anyone", "anybody", "anything", "everyone", "all", "every"])
_MOST_GROUPS = 1000


class _Pair(NamedTuple):
    """One way to read a comparison: `left` is said to be above `right` if `sign` is 1."""

    left: Fact
    right: Fact
    sign: int

    @property
    def holds(self) -> bool:
        return (self.left.number - self.right.number) * self.sign > 0


def judge_relations(topics: Sequence[Topic], verdicts: Verdicts) -> list[Mention]:
    """Judges one sentence's cues. Returns the figures that it judged with them, as differences."""
    done: list[Mention] = []
    for at, topic in enumerate(topics):
        following = topics[at + 1] if at + 1 < len(topics) else None
        for cue in topic.clause.cues("extreme", "comparison", "change"):
            is_every = following and following.clause.sentence.key(following.clause.first) == "than"
            is_every = (
                is_every
                and following
                and not following.own
                and following.clause.sentence.key(following.clause.first + 1) in _EVERY_OTHER
            )
            if cue.asks == "extreme" or is_every:
                _judge_extreme(cue, topic, verdicts)
            else:
                sides = (
                    _changed(cue, topics, at)
                    if cue.asks == "change"
                    else _compared(cue, topics, at)
                )
                done += _judge_pairs(cue, topics, *sides, verdicts)
    return done


def _judge_extreme(cue: Cue, topic: Topic, verdicts: Verdicts) -> None:
    clause, facts, held = topic.clause, topic.facts, topic.rows
    tokens = clause.sentence.tokens
    groups = [x for x in clause.all(Selector) if not x.is_plural and x.rows.sum() > 1]
    if held.all() or (topic.row is None and clause.all(Quantity) and not groups):
        return  # Nobody is said to hold it, so only its figure can be judged.
    if clause.sentence.key(cue.first - 1) == "at" or (
        clause.sentence.key(cue.last) == "of" and tokens[cue.first].key == "most"
    ):
        return
    first = None
    for measure, sign in cue.signs.items():
        # The "highest" rank may be the lowest number.
        for way in (sign, -sign) if facts.measures[measure].role == "position" else (sign,):
            for rows in topic.wider_scopes():
                if (rows & ~held).any() and (best := _ranked(facts, measure, rows, way, cue.rank)):
                    first = first or best
                    if held[list(best.subjects)].any():
                        verdicts.add(
                            tokens,
                            cue,
                            "supported",
                            _title(best, facts),
                            facts.evidence(measure, best.subjects),
                        )
                        return
    for selector in groups:
        if note := _best_group(cue, selector, topic):
            verdicts.add(
                tokens,
                cue,
                "supported",
                note,
                facts.evidence(min(selector.options), np.flatnonzero(selector.rows).tolist()),
            )
            return
    is_header = any(x.first <= cue.first < x.last for x in clause.all(Phrase))
    if is_header and clause.all(Quantity) and verdicts.row is not None:
        return  # A row's "highest temperature" is its maximum.
    if first is None:
        verdicts.add(tokens, cue, "unsupported", "an extreme whose measure is not clear")
        return
    words = {clause.sentence.key(at) for at in range(max(0, cue.first - 4), cue.first)}
    is_sure = facts.is_complete and not (
        clause.is_doubtful
        or words & {"one", "among", "two", "three"}
        or (is_header and clause.all(Quantity))
    )
    is_sure = (is_sure and not any(x.is_plural for x in clause.all(Selector))) or False
    is_sure = is_sure and (topic.row is not None or not clause.all(Quantity))
    holders = " and ".join(map(facts.name, first.subjects[:3]))
    verdicts.add(
        tokens,
        cue,
        "contradicted" if is_sure else "unsupported",
        _title(first, facts),
        facts.evidence(first.measure, first.subjects),
        correct=f"{holders}, with {first.text}",
    )


def _title(fact: Fact, facts: Facts) -> str:
    return f"{scope_name(facts, facts.rows(fact.scope))}: {fact.operation} {facts.measures[fact.measure].name}"


def _ranked(facts: Facts, measure: int, rows: Rows, sign: int, rank: int) -> Fact | None:
    """Returns the highest or lowest, or with a `rank` of 2 the next after it, and so on."""
    best = derive(facts, "highest" if sign > 0 else "lowest", measure, rows)
    if best and rank > 1:
        return (
            _ranked(
                facts,
                measure,
                rows & ~facts.rows(best.subjects),
                sign,
                max(1, rank - len(best.subjects)),
            )
            if rank < 50
            else None
        )
    return best


def _best_group(cue: Cue, selector: Selector, topic: Topic) -> str | None:
    """Returns how a category leads the others, if it does: by its total, its mean or its size."""
    facts, column = topic.facts, topic.facts.columns[min(selector.options)]
    if topic.row is not None or len(column.groups) > _MOST_GROUPS:
        return None
    scope = meeting(facts, [x for x in topic.own if not np.array_equal(x, selector.rows)])
    groups = [facts.rows(rows) & scope for rows in column.groups.values()]
    if selector.date:  # A year or a month groups the days in it.
        size = 10_000 if not selector.date.month else 100
        groups = [(column.numbers // size == x) & scope for x in np.unique(column.numbers // size)]
    groups = [rows for rows in groups if rows.any()]
    ways = (
        [("number of rows", cue.sign, [float(rows.sum()) for rows in groups])]
        if not cue.signs or len(facts.of_kind("number")) == 1
        else []
    )
    for measure, sign in cue.signs.items():
        for operation in ("total", "average"):
            found = [derive(facts, operation, measure, rows) for rows in groups]
            ways.append(
                (
                    f"{operation} {facts.measures[measure].name}",
                    sign,
                    [x.number if x else -sign * np.inf for x in found],
                )
            )
    for name, sign, numbers in ways:
        best = max(sign * x for x in numbers) if numbers else None
        if any(
            sign * x == best and (rows & selector.rows).any()
            for x, rows in zip(numbers, groups, strict=True)
        ):
            return f"{name}, by {column.heading.label}"
    return None


def _compared(cue: Cue, topics: Sequence[Topic], at: int) -> tuple[list[_Pair], bool]:
    """Returns the readings of "A has more than B", and whether they are all that it can mean."""
    topic, facts = topics[at], topics[at].facts
    clause, key = topic.clause, topic.clause.sentence.key
    later = [x for x in topics[at + 1 :] if key(x.clause.first) == "than"] or topics[at + 1 :]
    opens = (
        at > 0
        and not any(x.first < cue.first for x in clause.all(Selector))
        and any(x.first > cue.first for x in clause.all(Selector))
    )
    left, right = (topics[at - 1], topic) if opens else (topic, later[0] if later else None)
    if right is None:
        return [], False
    pairs: list[_Pair] = []
    signs = cue.signs or {x: cue.sign for said in left.clause.all(Quantity) for x in said.measures}
    others = [
        x
        for p in right.clause.all(Phrase)
        for x in p.matches
        if x in facts.of_kind("number") and not right.own and x not in signs
    ]
    for measure, sign in signs.items():
        for way in (sign, -sign) if facts.measures[measure].role == "position" else (sign,):
            if right.clause.cues("mean") and not right.own:
                sides = [
                    (_summed(left.rows, measure, facts)[-1:], _summed(x, measure, facts)[-1:])
                    for x in left.wider_scopes()
                    if x.sum() > 1
                ]
            elif others:  # "More wins than losses".
                sides = [
                    (_summed(left.rows, measure, facts), _summed(left.rows, x, facts))
                    for x in others
                ]
            elif right.own and not (left.rows & right.rows).any():
                sides = [(_summed(left.rows, measure, facts), _summed(right.rows, measure, facts))]
            else:
                sides = []
            pairs += [
                _Pair(a, b, way)
                for lefts, rights in sides
                for a, b in zip(lefts, rights, strict=False)
            ]
    return pairs, not (left.clause.is_doubtful or right.clause.is_doubtful)


def _changed(cue: Cue, topics: Sequence[Topic], at: int) -> tuple[list[_Pair], bool]:
    """Returns the readings of "rose" or "fell", each as the later value and then the earlier."""
    topic, facts = topics[at], topics[at].facts
    clause, key = topic.clause, topic.clause.sentence.key
    span = next((x for x in clause.all(Selector) if x.ends), None)
    following = topics[at + 1] if at + 1 < len(topics) else None
    moments: list[tuple[Rows, Rows]] = []
    is_sure = not clause.is_doubtful
    if (
        following
        and following.own
        and key(following.clause.first) in ("to", "from")
        and not (following.rows & topic.rows).any()
    ):
        moments = [
            (following.rows, topic.rows)
            if key(following.clause.first) == "to"
            else (topic.rows, following.rows)
        ]
    elif span and span.ends:
        rest = meeting(
            facts,
            [
                x
                for x in [*topic.own, *topic.inherited]
                if not np.array_equal(x, span.rows) and x.sum() > 1
            ],
        )
        moments = [(rest & span.ends[1].rows, rest & span.ends[0].rows)]
        moments += [(x[-1], x[0]) for x in [_in_order(facts, rest & span.rows)] if x]
    else:
        is_sure = False
        for rows in topic.wider_scopes():
            series = _in_order(facts, rows)
            places = [n for n, x in enumerate(series) if (x & topic.rows).any()]
            if places and places[-1] > 0:
                moments += [
                    (series[places[-1]], series[max(0, places[0] - 1)]),
                    (series[places[-1]], series[0]),
                ]
    pairs = [
        _Pair(a, b, sign)
        for measure, sign in cue.signs.items()
        for after, before in moments
        for a, b in zip(
            _summed(after, measure, facts), _summed(before, measure, facts), strict=False
        )
    ]
    return pairs, is_sure


def _in_order(facts: Facts, rows: Rows) -> list[Rows]:
    """Returns the rows of each date in turn, or of only the first and last few of a long series."""
    if not (dates := facts.of_kind("date")):
        return []
    numbers = facts.columns[dates[0]].numbers
    moments = np.unique(numbers[rows & ~np.isnan(numbers)])
    moments = moments if len(moments) <= _MOST_GROUPS else moments[[0, -1]]
    return [rows & (numbers == moment) for moment in moments]


def _summed(rows: Rows, measure: int, facts: Facts) -> list[Fact]:
    """Returns the total and the mean of some rows, which for one row are both its cell."""
    return list(filter(None, (derive(facts, x, measure, rows) for x in ("total", "average"))))


def _judge_pairs(
    cue: Cue, topics: Sequence[Topic], pairs: Sequence[_Pair], is_sure: bool, verdicts: Verdicts
) -> list[Mention]:
    facts, sentence = verdicts.facts, topics[0].clause.sentence
    differences = list(_differences(cue, topics))
    if not pairs:
        has_figure = (
            any(x.first > cue.first for x in sentence.all(Quantity)) and cue.asks == "change"
        )
        for mention in differences or ([] if has_figure else [cue]):
            verdicts.add(
                sentence.tokens, mention, "unsupported", "a comparison that could not be read"
            )
        return [*differences]
    is_sure = is_sure and facts.is_complete
    pair = next((x for x in pairs if x.holds), pairs[0])
    sides = [_side(x, facts) for x in pair[:2]]
    name = f"{facts.measures[pair.left.measure].name}: {sides[0]} against {sides[1]}"
    cells = facts.evidence(pair.left.measure, pair.left.scope) + facts.evidence(
        pair.right.measure, pair.right.scope
    )
    if pair.holds or is_sure or not sentence.all(Quantity):
        verdict = "supported" if pair.holds else "contradicted" if is_sure else "unsupported"
        correct = f"{_value(pair.left, facts)} against {_value(pair.right, facts)}"
        verdicts.add(sentence.tokens, cue, verdict, name, cells, correct=correct)
    for said in differences:
        is_right = any(_is_difference(said, x, facts) for x in pairs)
        gap = abs(pair.left.number - pair.right.number)
        is_number = facts.measures[pair.left.measure].kind == "number"
        verdict = (
            "supported" if is_right else "contradicted" if is_sure and is_number else "unsupported"
        )
        correct = written(
            gap, facts.columns[pair.left.measure], rounded=pair.left.operation == "average"
        )
        if (
            said.unit
            and said.unit.written == "%"
            and pair.right.number
            and not correct.endswith("%")
        ):
            correct = f"{100 * gap / abs(pair.right.number):.1f}%"
        verdicts.add(
            sentence.tokens, said, verdict, f"the difference in {name}", cells, correct=correct
        )
    return [*differences]


def _side(fact: Fact, facts: Facts) -> str:
    return scope_name(facts, facts.rows(fact.scope))


def _value(fact: Fact, facts: Facts) -> str:
    return facts.cell(fact.scope[0], fact.measure).text if len(fact.scope) == 1 else fact.text


def _differences(cue: Cue, topics: Sequence[Topic]) -> Iterator[Quantity]:
    """Yields the figures of "20 more units", "5 kg heavier", "rose 5%" and "by 20"."""
    sentence = topics[0].clause.sentence
    for said in sentence.all(Quantity):
        gap = range(said.last, cue.first)
        is_before = (
            said.last <= cue.first
            and len(gap) < 2
            and not any("," in sentence.tokens[n].gap for n in (*gap, cue.first))
        )
        is_before = (
            is_before
            and cue.asks == "comparison"
            and (not gap or not sentence.free()[said.last] or sentence.key(said.last).endswith("s"))
        )
        is_after = said.first > cue.first and (
            sentence.key(said.opening - 1) == "by"
            or (
                cue.asks == "change"
                and said.opening - cue.last == (sentence.key(cue.last) == "of")
                and not said.hedge.startswith(("over", "under"))
            )
        )
        if is_before or is_after:
            yield said


def _is_difference(said: Quantity, pair: _Pair, facts: Facts) -> bool:
    left, right = pair.left, pair.right
    gap = abs(left.number - right.number)
    if facts.measures[left.measure].kind == "date":
        return bool(fits(said, abs(left.number // 10_000 - right.number // 10_000)))
    difference = Fact(operation="change", measure=left.measure, scope=(0, 1), text="", number=gap)
    shares = (
        [100 * gap / abs(right.number)]
        if right.number and said.unit and said.unit.written == "%"
        else []
    )
    return matches(said, difference, facts) or any(fits(said, x, is_derived=True) for x in shares)
