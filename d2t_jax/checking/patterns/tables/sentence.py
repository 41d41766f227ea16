"""Gives each clause of a sentence to the reader of its kind, in order."""

from collections.abc import Sequence

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables import (
    amounts,
    cells,
    changes,
    comparisons,
    context,
    counts,
    extremes,
    holders,
    measures,
    nouns,
    quantifiers,
    ranges,
    shares,
    variation,
)
from d2t_jax.checking.patterns.tables.clause import Clause, Topic
from d2t_jax.checking.patterns.tables.clauses import is_a_topic
from d2t_jax.checking.patterns.tables.conditions import as_filters, read_conditions
from d2t_jax.checking.patterns.tables.context import Discourse
from d2t_jax.checking.patterns.tables.filters import is_one_row
from d2t_jax.checking.patterns.tables.phrase import HARMLESS, NOUNS, NOWHERE, OPS
from d2t_jax.checking.patterns.tables.topics import read_op
from d2t_jax.checking.table_records import ROW_NUMBER
from d2t_jax.facts.tokens import keys_of
from d2t_jax.facts.vocabulary import SAME

_LEADING_IN = ("in", "of", "by", "except", "from", "between", "since", "before", "after", "whole")
_OF_ROWS = {*_LEADING_IN, *HARMLESS, *NOUNS, *OPS, "name", "date", "header", "number"}
_OF_ROWS |= {"to", "or", "all", "not"}
# Each of these returns whether the clause is of its kind. The first that does has read it.
_READERS = (
    counts.read_layout,
    amounts.read_respectively,
    ranges.read_range,
    changes.read_overtaking,
    changes.read_change,
    variation.read_variation,
    comparisons.read_gap,
    comparisons.read_comparison,
    ranges.read_extreme_date,
    extremes.read_extreme,
    quantifiers.read_only,
)


def read_sentence(clauses: Sequence[Clause], discourse: Discourse) -> None:
    """Gives each clause its statements, or marks it as unread."""
    opening, last = Topic(), None
    for at, clause in enumerate(clauses):
        clause.setting = opening.filters
        if last and last.unread is None:
            clause.ranking, clause.rival = last.ranking, last.rival
        for following in (x for x in clauses[at + 1 : at + 2] if x.opener == ("colon",)):
            clause.next_bound = next((x for x in following.phrases if x.relation == ">"), None)
        may_open = last is None and at + 1 < len(clauses) and not discourse.row
        try:
            _require_none(clause, "unknown")
            if may_open and is_a_topic(clause) and clauses[at + 1].opener == ("colon",):
                opening = _read_label(clause)
                continue
            if may_open and _is_an_opening(clause, opening):
                opening = _read_opening(clause, opening)
                continue
            clause.given = context.given_to(clause, last, opening, discourse)
            _require_none(clause, "opinion")  # A comment still hands its subject on.
            _read(clause, discourse)
            _require_whole(clause)
            _require_news(clause, clauses[:at])
        except UnreadError as error:
            clause.unread, clause.said, clause.pairings = str(error), [], []
        context.note_doubts(clause, clauses[:at], discourse)
        last = clause
    context.spread_doubts(clauses)
    discourse.note(clauses)


def _require_none(clause: Clause, kind: str) -> None:
    if strange := clause.peek(kind):
        raise UnreadError(strange.text)


def _require_whole(clause: Clause) -> None:
    if left := clause.left_over():
        raise UnreadError(left[0].text)


def _require_news(clause: Clause, earlier: Sequence[Clause]) -> None:
    """Refuses a clause that states nothing, or gives a second value to an earlier figure."""
    if not clause.said and not _only_names_its_row(clause, earlier):
        raise UnreadError
    stated = {x.statement.figure for own in earlier for x in own.said if x.statement.value}
    for said in clause.said:
        is_restated = said.statement.value is not None and said.statement.figure in stated
        if is_restated and clause.has("number") and not clause.has("header"):
            raise UnreadError


def _only_names_its_row(clause: Clause, earlier: Sequence[Clause]) -> bool:
    """Returns whether a clause is just a subject, such as "The shop" before an aside."""
    is_harmless = all(x.kind in HARMLESS for x in clause.phrases)
    return not clause.has_verb and (is_harmless or not earlier) and not clause.has("name", "date")


def _is_an_opening(clause: Clause, opening: Topic) -> bool:
    """Returns whether a part only says which rows are meant, as "In the North," does."""
    if clause.has_verb or not all(x.kind in _OF_ROWS for x in clause.phrases):
        return False
    if clause.head.kind in _LEADING_IN:
        return True
    if is_one_row(clause.outline, opening.filters):
        return False  # What follows "Arvexa," says more of that row.
    return not (clause.has("number") or measures.figure_words(clause))


def _read_label(clause: Clause) -> Topic:
    """Reads a label such as "Revenue:". If it is a whole header, it gives the measure."""
    clause.is_opening = True
    words = tuple(key for phrase in clause.phrases for key in keys_of(phrase.text))
    fields = (x for x in clause.outline.of_kind("number") if x.words == words)
    clause.topic = Topic(field=next(fields, None))
    return clause.topic


def _read_opening(clause: Clause, opening: Topic) -> Topic:
    clause.is_opening, clause.given = True, opening
    counts.read_known_counts(clause)
    field = opening.field
    if clause.head.kind == "by" and not clause.has("date"):
        clause.take("by")
        # "By revenue" gives the measure, and "by region" only says how the sentence is laid out.
        field = measures.read_measure(clause, clause.phrases)[0] or field
        clause.take_all("header", among=[x for x in clause.phrases if x.fields("text")])
    elif clause.head.word == "under":
        clause.take_all("header", among=[x for x in clause.phrases if x.fields("text")])
    filters = {**opening.filters, **as_filters(read_conditions(clause, clause.phrases))}
    if clause.head.kind == "in" and measures.figure_words(clause):
        field = measures.read_measure(clause, clause.phrases)[0]  # As in "In revenue terms,".
    op = read_op(clause, clause.phrases, field, is_of_one_row=False) if clause.has(*OPS) else ""
    clause.take_all("all")
    nouns.take_row_nouns(clause, clause.phrases, filters)
    _require_whole(clause)
    if clause.counted and clause.head.kind == "of":
        op = "count"
    clause.topic = Topic(filters, field, op or opening.op)
    return clause.topic


def _read(clause: Clause, discourse: Discourse) -> None:
    clause.topic = clause.given
    counts.read_known_counts(clause)
    holders.read_next_places(clause)
    if clause.said and not clause.left_over():
        return
    if any(reader(clause) for reader in _READERS):
        return
    is_of_rows = not discourse.row or clause.has("rows", "all", "total")
    may_count = is_of_rows and not _is_about_one_row(clause)
    if may_count and (counts.read_count(clause) or quantifiers.read_all(clause)):
        return
    if shares.read_share(clause):
        return
    row = None if _is_a_rate(clause) else _row(clause, discourse)
    if row:
        cells.read_cells(clause, row)
    else:
        amounts.read_amount(clause)


def _is_a_rate(clause: Clause) -> bool:
    """Returns whether a clause is like "revenue per employee", which no one column gives."""
    per = clause.peek("per")
    divisor = clause.near(per, 1) if per else NOWHERE
    fields = divisor.fields("number")
    is_measured = bool(fields) and all(measures.is_its_head(divisor, x) for x in fields)
    return is_measured and divisor.strength("number") >= SAME


def _is_about_one_row(clause: Clause) -> bool:
    """In "Alder is one of three shops", a count is not the clause's point."""
    names = [x for x in clause.free("name") if any(map(clause.outline.names_each_row, x.names))]
    is_an_exception = any(clause.near(x, -1).kind == "except" for x in names)
    return len(names) == 1 and not is_an_exception


def _row(clause: Clause, discourse: Discourse) -> Topic | None:
    """Returns the one row that a clause is about, if it is about one."""
    if ROW_NUMBER not in clause.given.filters or not discourse.row:
        return cells.named_row(clause)
    # In a row's text, the first name is a claim about that row, and any other is another row.
    keys = {x for x in clause.outline.keys if x.measure.role == "name"}
    names = [x for x in clause.free("name") if not keys.isdisjoint(x.names)]
    if names and discourse.name is None:
        discourse.name = names[0].names
    if names and discourse.name != names[0].names:
        clause.given = clause.given.without(ROW_NUMBER)
        return cells.named_row(clause)
    return Topic(discourse.row)
