"""The one judge. It compares a statement's figure with its stated value or its other figure."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from d2t_jax.checking import relations
from d2t_jax.checking.claims import Verdict
from d2t_jax.checking.figures import Values, evaluate, in_units_of, paired
from d2t_jax.checking.records import Cited, NoRowsError, Records, UnjudgeableError, UnknownNameError
from d2t_jax.checking.relations import FALSE, TRUE, UNSURE, answers
from d2t_jax.checking.stated import Quantity, as_date, as_name, as_quantity
from d2t_jax.checking.statements import Across, Reason, Statement, measures_in

_MOST_LISTED = 6  # Of the values that a correction names.
_ANOTHER_UNIT = 1.5  # Common units differ by at least this factor, as miles and kilometres do.


class Ruling(NamedTuple):
    """What the judge says of a statement.

    Attributes:
        cited: The cells that the verdict rests on.
        correct: What the data says instead of a contradicted statement.
        right: The one name or number that would make it true, if there is one. A number is in
            the unit of the stated value.
        reason: Why it is unsupported, as `why` says in words.
        lacks_rows: It is unsupported because no row fits its filters.
    """

    verdict: Verdict
    cited: Sequence[Cited] = ()
    correct: str | None = None
    right: str | float | None = None
    reason: Reason | None = None
    why: str = ""
    lacks_rows: bool = False


def judge(statement: Statement, records: Records) -> Ruling:
    """Returns the verdict on a statement. Its quote is never looked at."""
    try:
        return _ruling(statement, records)
    except UnjudgeableError as error:
        return Ruling(
            "unsupported",
            reason="unread" if isinstance(error, UnknownNameError) else "absent",
            why=str(error),
            lacks_rows=isinstance(error, NoRowsError),
        )


def _ruling(statement: Statement, records: Records) -> Ruling:
    _require_one_file(statement, records)
    values = evaluate(statement.figure, records)
    if statement.other is None:
        found = _against_value(statement, values)
    else:
        values, found = _against_figure(statement, values, evaluate(statement.other, records))
    if statement.negated != (statement.quantifier == "none"):
        found = -found
    # Several dates that tie for an extreme are each its holder.
    is_holder = isinstance(statement.figure, Across) and statement.figure.op in ("top", "bottom")
    needs_one = statement.quantifier == "some" or (is_holder and not statement.negated)
    answer = found.max() if needs_one else found.min()
    if not (needs_one or statement.quantifier or is_holder) and found.min() != found.max():
        raise UnknownNameError("it is true of only some of the rows that it may mean")
    places = np.flatnonzero(found == answer)
    cited = values.cited(places)
    if answer == UNSURE:
        why = f"the data has {values.cell(int(places[0])).text}, which does not settle it"
        return Ruling("unsupported", cited, reason="absent", why=why)
    tables = {x.table for x in measures_in(statement.figure)}
    rests_on_every_row = statement.quantifier and (answer == FALSE) == needs_one
    if rests_on_every_row and not all(records.frame(table).is_complete for table in tables):
        raise UnjudgeableError("the data does not have it, and may not be complete")
    _require_known_unit(statement, values, holds=answer == TRUE)
    if answer == TRUE:
        return Ruling("supported", cited)
    return Ruling("contradicted", cited, _correct(values, places), _right(statement, values))


def _require_one_file(statement: Statement, records: Records) -> None:
    """Refuses a claim about all rows, if those may be the rows of one file or of several."""
    if not any(frame.has_sibling_files for frame in records.frames.values()):
        return
    figures = [x for x in (statement.figure, statement.other) if x is not None]
    measures = [measure for figure in figures for measure in measures_in(figure)]
    if statement.quantifier or any(x.op != "value" or x.by for x in measures):
        raise UnjudgeableError(
            "it may be about this file's rows or those of all the files with these columns; "
            "check the file alone, or join the files into one"
        )


def _against_value(statement: Statement, values: Values) -> np.ndarray:
    value, relation, like = statement.value or "", statement.relation, values.like
    if like and like.kind == "date":
        if not (date := as_date(value)):
            raise UnknownNameError(f"{value!r} is no date")
        return relations.of_dates(values.numbers, relation, date)
    is_named = like is not None and like.kind in ("text", "flag")
    stated = as_quantity(value)
    if relation in ("=", "!=") and (is_named or stated is None):
        if not is_named and not np.isnan(values.numbers).all():
            raise UnknownNameError(f"{value!r} is no number")
        return answers(_named(values, value) == (relation == "="))
    if stated is None or np.isnan(values.numbers).any():
        raise UnjudgeableError(f"the data has {values.cell(0).text}, which is no number")
    if like and like.is_exact:
        stated = stated._replace(step=0.01)
    numbers = _in_stated_unit(values, stated)
    found = relations.of_numbers(numbers, relation, stated, like.slack if like else 0.0)
    if relation == "=" and len(found) <= _MOST_LISTED and not stated.unit:
        found[_named(values, value)] = TRUE  # A tie has several places, all of them right.
    return found


def _named(values: Values, value: str) -> np.ndarray:
    name = as_name(value)
    return np.array([name in values.cell(at).names for at in range(len(values.numbers))])


def _in_stated_unit(values: Values, stated: Quantity) -> np.ndarray:
    is_percent = stated.unit is not None and stated.unit.dimension == "share"
    if values.like is None and stated.unit and not is_percent:
        raise UnjudgeableError(f"the figure is not in {stated.unit.written}")
    if values.like is None and is_percent and not values.is_percent:
        return 100 * values.numbers
    return relations.in_stated_unit(values.numbers, values.like, stated)


def _against_figure(statement: Statement, a: Values, b: Values) -> tuple[Values, np.ndarray]:
    first, second = paired(a, b)
    own, other = a.numbers[first], in_units_of(a, b)[second]
    if np.isnan(own + other).any():
        if statement.relation not in ("=", "!="):
            raise UnjudgeableError("only numbers and dates have an order")
        pairs = zip(first.tolist(), second.tolist(), strict=True)
        same = np.array([bool(a.cell(i).names & b.cell(j).names) for i, j in pairs])
        found = answers(same == (statement.relation == "="))
    elif statement.relation in relations.ORDERS:
        over = relations.excess(own, other)
        found = answers(relations.ORDERS[statement.relation](over, np.zeros(1)))
    else:
        found = answers(abs(own - other) <= abs(other) / 20, abs(own - other) <= abs(other) / 4)
    both = Values(
        own,
        lambda at: a.cell(first[at])._replace(
            text=f"{a.cell(first[at]).text} to {b.cell(second[at]).text}"
        ),
        lambda at: a.cited(np.unique(first[at])) + b.cited(np.unique(second[at])),
        groups=a.groups if len(own) == len(a.numbers) else None,
    )
    return both, found


def _require_known_unit(statement: Statement, values: Values, *, holds: bool) -> None:
    """Refuses to vouch for a unit that the data does not give. Any currency fits money.

    Nor is a number contradicted that is so far from the data's that it may be in another unit.
    """
    stated, like = as_quantity(statement.value or ""), values.like
    if not (stated and stated.unit and like and like.kind == "number") or like.unit:
        return
    is_fraction = stated.unit.dimension == "share" and abs(values.numbers).max() <= 1
    if is_fraction or (like.is_money and stated.unit.written in "$€£¥₹"):
        return
    if holds:
        raise UnjudgeableError(f"the number is right, but the data gives no unit for {like.name}")
    sizes = abs(stated.number), float(abs(values.numbers).max()) * like.scale
    if max(sizes) > _ANOTHER_UNIT * min(sizes):
        raise UnjudgeableError(f"the data has {values.cell(0).text}, and no unit for {like.name}")


def _correct(values: Values, places: np.ndarray) -> str:
    """Returns the values that refute a statement, with their groups if there are several."""
    texts = []
    for at in places[:_MOST_LISTED].tolist():
        label = values.label(at).text if len(values.numbers) > 1 else ""
        texts.append(f"{label}: {values.cell(at).text}" if label else values.cell(at).text)
    listed = ", ".join(dict.fromkeys(texts))
    return f"{listed} and {len(places) - len(texts)} more" if len(places) > len(texts) else listed


def _right(statement: Statement, values: Values) -> str | float | None:
    is_plain = statement.relation == "=" and not statement.negated and statement.value is not None
    if not is_plain or statement.quantifier == "none" or len(values.numbers) > _MOST_LISTED:
        return None
    words = {values.cell(at).word for at in range(len(values.numbers))}
    if len(words) > 1 or None in words:
        return None
    stated = as_quantity(statement.value or "")
    if stated and (values.like is None or values.like.kind == "number"):
        return float(_in_stated_unit(values, stated)[0])
    return words.pop()
