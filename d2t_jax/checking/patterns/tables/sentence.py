"""Reads the clauses of a sentence in order, each in the light of what came before it."""

import dataclasses
from collections.abc import Mapping, Sequence

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables import amounts, cells, comparisons, extremes, topics
from d2t_jax.checking.patterns.tables.clause import Clause, Topic
from d2t_jax.checking.patterns.tables.clauses import is_only_rows
from d2t_jax.checking.patterns.tables.phrase import HARMLESS
from d2t_jax.checking.statements import Filter, Measure
from d2t_jax.checking.table_records import ROW_NUMBER

_Filters = Mapping[str, Filter]
_VERBS = ("is", "was", "are", "were", "has", "had", "have")


@dataclasses.dataclass
class Discourse:
    """What the text has said so far.

    Attributes:
        row: The filter of the one row that the text is about, if it is a row's text.
        name: The name by which such a text has called its row.
        last: What the last sentence was about, or None if that is not known.
        narrowed: The columns by which the heading or the paragraph has narrowed the rows.
    """

    row: _Filters = dataclasses.field(default_factory=dict)
    name: Mapping[object, str] | None = None
    last: Topic | None = None
    narrowed: set[str] = dataclasses.field(default_factory=set)


def read_sentence(clauses: Sequence[Clause], discourse: Discourse) -> None:
    """Gives each clause its statements, or marks it as unread."""
    opening: _Filters = {}
    last: Clause | None = None
    for at, clause in enumerate(clauses):
        try:
            if (
                last is None
                and at + 1 < len(clauses)
                and not discourse.row
                and _is_an_opening(clause)
            ):
                topic = topics.read_topic(clause, clause.phrases, given=Topic(opening))
                opening = topic.filters
                clause.taken.update(
                    x
                    for x in clause.free("by", "header")
                    if not topics.headers_of(clause, "number", [x])
                )
                clauses[at + 1].phrases[:0] = [
                    x for x in clause.phrases if x.kind in topics.OPS or x.kind == "whole"
                ]
                _require_whole(clause)
                continue
            clause.given = _given(clause, last, opening, discourse)
            _read(clause, discourse)
            _require_whole(clause)
        except UnreadError as error:
            unknown = [x.text for x in clause.left_over() if x.kind == "unknown"]
            clause.unread, clause.said = unknown[0] if unknown else str(error), []
        _note_doubt(clause, clauses[:at], discourse)
        last = clause
    _spread_doubt(clauses)
    subjects = [x for x in clauses if x.said]
    discourse.last = subjects[0].topic if subjects else _subject(clauses[0], opening)
    for clause in clauses:
        discourse.narrowed |= {field.key for x in clause.phrases for field in x.names}
        discourse.narrowed |= {x.key for x in clause.outline.of_kind("date") if clause.has("date")}


def _is_an_opening(clause: Clause) -> bool:
    return is_only_rows(clause) and not any(x.text in _VERBS for x in clause.phrases)


def _subject(clause: Clause, opening: _Filters) -> Topic | None:
    """Returns the rows that an unread sentence opens with, which a later "it" may mean."""
    first = next((x for x in clause.phrases if x.kind not in HARMLESS), None)
    if first is None or first.kind != "name" or len(first.names) != 1:
        return None
    ((field, name),) = first.names.items()
    return Topic({**opening, field.key: Filter(field.key, name)})


def _given(clause: Clause, last: Clause | None, opening: _Filters, discourse: Discourse) -> Topic:
    """Returns what a clause takes over from the text before it."""
    first = next(
        (x for x in clause.phrases if x.kind not in HARMLESS or x.text == "the"), clause.phrases[0]
    )
    has_pronoun = (
        any(x.kind == "pronoun" for x in clause.phrases)
        and not any(
            x.kind == "name"
            for x in clause.phrases[: [x.kind for x in clause.phrases].index("pronoun")]
        )
        if clause.has("pronoun")
        else False
    )
    if last is None:
        if has_pronoun and not discourse.row:
            if discourse.last is None:
                raise UnreadError(first.text)
            return Topic({**discourse.last.filters, **opening})
        return Topic({**discourse.row, **opening})
    earlier = last.topic if last.unread is None else _subject(last, last.given.filters)
    has_subject = any(x.kind == "name" for x in clause.phrases)
    is_new = (
        first.text == "the" and any(x.text in _VERBS for x in clause.phrases) and not has_pronoun
    )
    if earlier is None:
        if discourse.row or has_subject or is_new:
            clause.is_ambiguous |= not (discourse.row or has_subject)
            return Topic({**discourse.row, **opening})
        raise UnreadError
    is_of_one_row = topics.is_one_row(clause.outline, earlier.filters)
    if is_new and not (is_of_one_row and not clause.has(*topics.OPS, "highest", "lowest")):
        # "The South sold 1,107 units, and the total was 1,719" may mean either total.
        clause.is_ambiguous |= (
            not is_of_one_row and earlier.filters.keys() != opening.keys() and not has_subject
        )
        return Topic(
            {**discourse.row, **opening},
            earlier.field,
            earlier.op if not clause.has("header") else "",
        )
    if has_subject and not discourse.row:
        named = {field.key for x in clause.phrases for field in x.names}
        is_parallel = not named.isdisjoint(earlier.filters) or (
            is_of_one_row and not any(f.is_key for x in clause.phrases for f in x.names)
        )
        if not is_parallel and any(
            x.text in _VERBS or x.kind in topics.OPS for x in clause.phrases
        ):
            clause.is_ambiguous |= earlier.filters.keys() != opening.keys()
            return Topic(opening, earlier.field, earlier.op)
    return earlier


def _read(clause: Clause, discourse: Discourse) -> None:
    if any(x.kind == "unknown" and x.text.lower() not in ("yes", "many") for x in clause.phrases):
        raise UnreadError
    clause.topic = clause.given
    if _read_layout(clause):
        return
    readers = (
        extremes.read_range,
        comparisons.read_change,
        comparisons.read_comparison,
        extremes.read_extreme_date,
        extremes.read_extreme,
    )
    if any(reader(clause) for reader in readers):
        return
    is_of_rows = not discourse.row or clause.has("rows", "all", "total")
    if is_of_rows and (amounts.read_all(clause) or amounts.read_count(clause)):
        return
    if not _is_a_cells_share(clause) and amounts.read_share(clause):
        return
    row = None if clause.has("respectively") else _row(clause, discourse)
    if row:
        cells.read_cells(clause, row)
    else:
        amounts.read_amount(clause)


def _is_a_cells_share(clause: Clause) -> bool:
    """Returns whether "36% of the vote" is the cell of a column of percentages."""
    fields = (field for x in clause.phrases for field in x.headers)
    return any(field.measure.unit and field.measure.unit.written == "%" for field in fields)


def _row(clause: Clause, discourse: Discourse) -> Topic | None:
    """Returns the one row that a clause is about, if it is about one."""
    if ROW_NUMBER not in clause.given.filters or not discourse.row:
        return cells.named_row(clause)
    # In a row's text, the first name is a claim about that row, and any other is another row.
    names = [
        x
        for x in clause.free("name")
        if any(f.is_key and f.measure.role == "name" for f in x.names)
    ]
    if names and discourse.name is None:
        discourse.name = dict(names[0].names.items())
    if names and discourse.name != names[0].names:
        clause.given = clause.given.without(ROW_NUMBER)
        return cells.named_row(clause)
    return Topic(discourse.row)


def _read_layout(clause: Clause) -> bool:
    """Reads what a row is and what the rows span: "one for each product", "from 2001 to 2017"."""
    if clause.given.op != "count" or clause.given.filters:
        return False
    if word := clause.take("one_each"):
        noun = clause.take("header")
        fields = [x for x in noun.headers if x.is_key] if noun else []
        if not fields:
            raise UnreadError(word.text)
        clause.say(clause.span, Measure("distinct", fields[0].key), other=Measure("count"))
        return True
    dates = list(clause.free("date"))
    if len(dates) == 2 and is_only_rows(clause) and clause.has("from", "between"):
        field = topics.date_field(clause, clause.phrases)[0]
        clause.taken.update([*dates, *clause.free("from", "to", "between")])
        for date, op in zip(dates, ("min", "max"), strict=True):
            clause.say(date.span, Measure(op, field.key), date.value)  # type: ignore[arg-type]
        return True
    return False


def _require_whole(clause: Clause) -> None:
    if left := clause.left_over():
        raise UnreadError(left[0].text)


def _note_doubt(clause: Clause, earlier: Sequence[Clause], discourse: Discourse) -> None:
    """Doubts a figure of many rows, where the text may still be speaking of only some of them."""
    if (
        not clause.said
        or topics.is_one_row(clause.outline, clause.topic.filters)
        or clause.has("whole")
    ):
        return
    given = {test.column for test in clause.topic.where}
    ranked = {getattr(getattr(x.statement.figure, "over", None), "by", "") for x in clause.said}
    in_sentence = {
        f.key for own in earlier if own.unread is not None for x in own.phrases for f in x.names
    }
    names = {x.key for x in clause.outline.fields if x.measure.role == "name"}
    open_columns = (discourse.narrowed | in_sentence) - given - ranked - names
    clause.is_ambiguous |= bool(open_columns) and not given - {
        x.key for x in clause.outline.of_kind("date")
    }
    clause.is_ambiguous |= (
        bool(open_columns & {x.key for x in clause.outline.keys if x.kind == "date"})
        and len(clause.outline.keys) > 1
    )


def _spread_doubt(clauses: Sequence[Clause]) -> None:
    """Unread words that open a sentence, such as "Last year,", bear on all of it."""
    first = clauses[0]
    opens_with_subject = next(
        (x.kind for x in first.phrases if x.text.lower() not in ("the", "a", "an")), ""
    ) in ("name", "header", "number", "pronoun")
    is_a_clause = opens_with_subject or any(x.text in _VERBS for x in first.phrases)
    if first.unread is not None and not is_a_clause:
        for clause in clauses[1:]:
            clause.unread, clause.said = first.unread, []
    for own, following in zip(clauses, clauses[1:], strict=False):
        is_a_closing = following.opener == ("comma",) and following.phrases[0].kind in (
            "in",
            "unknown",
            "except",
            "before",
            "after",
        )
        if following.unread is not None and is_a_closing and not following.has("number"):
            own.is_ambiguous = True  # As in "sold 50 units, not counting returns".
        if (
            own.unread is not None
            and not following.has("name")
            and ROW_NUMBER not in following.topic.filters
        ):
            following.is_ambiguous |= not topics.is_one_row(
                own.outline, following.topic.filters
            ) or own.has("date", "in")
