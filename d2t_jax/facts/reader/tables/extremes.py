"""Judges who is said to hold the highest or the lowest."""

import numpy as np

from d2t_jax.facts.fact import Fact, Facts, Rows, derive
from d2t_jax.facts.reader.tables.mentions import Cue, Phrase, Quantity, Selector
from d2t_jax.facts.reader.tables.verdicts import Topic, Verdicts, about, meeting, verdict_of

MOST_GROUPS = 1000
_LOWEST_RANK = 50


def ranked(facts: Facts, measure: int, rows: Rows, sign: int, rank: int = 1) -> Fact | None:
    """Returns the highest or lowest, or with a `rank` of 2 the next after it, and so on."""
    best = derive(facts, "highest" if sign > 0 else "lowest", measure, rows)
    while best and len(best.subjects) < rank <= _LOWEST_RANK:
        rows, rank = rows & ~facts.rows(best.subjects), rank - len(best.subjects)
        best = derive(facts, best.operation, measure, rows)
    return best


def directions(facts: Facts, measure: int, sign: int) -> tuple[int, ...]:
    """Returns the ends of a column that a cue may mean.

    The "highest" rank may be the lowest number.
    """
    return (sign, -sign) if facts.measures[measure].role == "position" else (sign,)


def judge_extreme(cue: Cue, topic: Topic, verdicts: Verdicts) -> None:
    clause, facts, held = topic.clause, topic.facts, topic.rows
    groups = [x for x in clause.all(Selector) if (not x.is_plural or x.parts) and x.rows.sum() > 1]
    if held.all() or (topic.row is None and clause.all(Quantity) and not groups):
        return  # Nobody is said to hold it, so only its figure can be judged.
    readings = [
        best
        for measure, sign in cue.signs.items()
        for way in directions(facts, measure, sign)
        for rows in _scopes(cue, topic)
        if (best := ranked(facts, measure, rows, way, cue.rank))
    ]
    if right := next((x for x in readings if held[list(x.subjects)].any()), None):
        verdicts.add_fact(clause, cue, "supported", right)
        return
    for selector in groups:
        if note := _how_it_leads(cue, selector, topic):
            cells = facts.evidence(min(selector.options), np.flatnonzero(selector.rows).tolist())
            verdicts.add(clause, cue, "supported", note, cells)
            return
    # A row's "highest temperature" may be its maximum.
    is_header = bool(clause.all(Quantity)) and any(
        x.first <= cue.first < x.last for x in clause.all(Phrase)
    )
    if is_header and verdicts.row is not None:
        return
    if not readings:
        verdicts.add(clause, cue, "unsupported", "an extreme whose measure is not clear")
        return
    best = readings[0]
    verdict = verdict_of(False, not is_header and _is_sure(cue, best, topic))
    holders = " and ".join(map(facts.name, best.subjects[:3]))
    cells = facts.evidence(best.measure, best.subjects)
    verdicts.add(
        clause, cue, verdict, about(best, facts), cells, correct=f"{holders}, with {best.text}"
    )


def _scopes(cue: Cue, topic: Topic) -> list[Rows]:
    """Returns the rows that a holder may lead. In "the most of any source", all sources count."""
    clause, facts = topic.clause, topic.facts
    scopes = [rows for rows in topic.wider_scopes() if (rows & ~topic.rows).any()]
    for phrase in clause.all(Phrase):
        if clause.sentence.key(phrase.first - 1) in ("any", "all"):
            for measure in phrase.matches.keys() & {*facts.of_kind("text")}:
                scopes = [rows for rows in scopes if len(facts.different(measure, rows)) > 1]
    return scopes


def _is_sure(cue: Cue, best: Fact, topic: Topic) -> bool:
    clause, facts = topic.clause, topic.facts
    is_one_of = {"one", "among", "two", "three"} & {*clause.sentence.keys(cue.first - 4, cue.first)}
    is_clear = not (
        clause.is_doubtful or is_one_of or any(x.is_plural for x in clause.all(Selector))
    )
    is_held = topic.row is not None or not clause.all(Quantity)
    return is_clear and is_held and facts.is_complete and facts.has_only_numbers(best.measure)


def _how_it_leads(cue: Cue, selector: Selector, topic: Topic) -> str | None:
    """Returns how a category leads the others, if it does: by its total, its mean or its size."""
    facts, column = topic.facts, topic.facts.columns[min(selector.options)]
    if topic.row is not None:
        return None
    if selector.date:  # A year or a month groups the days in it.
        periods = column.numbers // (100 if selector.date.month else 10_000)
        groups = [periods == period for period in np.unique(periods)[:MOST_GROUPS]]
    else:
        groups = [facts.rows(rows) for rows in list(column.groups.values())[:MOST_GROUPS]]
    scope = meeting(facts, [x for x in topic.own if not np.array_equal(x, selector.rows)])
    groups = [rows & scope for rows in groups if (rows & scope).any()]
    ways = {}
    for measure, sign in cue.signs.items():
        for operation in ("total", "average"):
            found = (derive(facts, operation, measure, rows) for rows in groups)
            ways[f"{operation} {facts.measures[measure].name}"] = [
                sign * x.number if x else -np.inf for x in found
            ]
    if not cue.signs or topic.clause.sentence.key(cue.last) in ("common", "frequent", "often"):
        ways["number of rows"] = [cue.sign * float(rows.sum()) for rows in groups]
    for name, scores in ways.items():
        leaders = (rows for rows, score in zip(groups, scores, strict=True) if score == max(scores))
        if any((rows & selector.rows).any() for rows in leaders):
            return f"{name}, by {column.heading.label}"
    return None
