"""Says in a few words what a statement is about, such as "Ada Quill: rebounds"."""

from d2t_jax.checking.figures import chosen_rows
from d2t_jax.checking.records import Frame, Records, UnjudgeableError
from d2t_jax.checking.statements import Across, Arithmetic, Figure, Filter, Measure, Statement

_MEASURES = {
    "value": "{}",
    "count": "number of {}",
    "distinct": "number of different values of {}",
    "total": "total {}",
    "mean": "average {}",
    "median": "median {}",
    "max": "highest {}",
    "min": "lowest {}",
}
_ACROSS = {
    "top": "{over}: who has the highest",
    "bottom": "{over}: who has the lowest",
    "rank": "{over}: the rank of {of}",
    "rank_from_lowest": "{over}: the rank of {of} from the lowest",
    "step": "{over}: each step",
    "largest": "{over}: the highest",
    "least": "{over}: the lowest",
    "average": "{over}: the average",
}
_ARITHMETIC = {
    "sum": "({}) plus ({})",
    "difference": "({}) minus ({})",
    "gap": "the gap between ({}) and ({})",
    "product": "({}) times ({})",
    "ratio": "({}) divided by ({})",
    "share": "({}) as a share of ({})",
    "change": "the change from ({}) to ({})",
}


def about(statement: Statement, records: Records) -> str:
    """Returns what a statement was taken to be about."""
    try:
        own = _figure(statement.figure, records)
        return f"({own}) against ({_figure(statement.other, records)})" if statement.other else own
    except UnjudgeableError:
        return ""


def _figure(figure: Figure, records: Records) -> str:
    if isinstance(figure, Across):
        return _ACROSS[figure.op].format(over=_figure(figure.over, records), of=figure.of)
    if isinstance(figure, Arithmetic):
        return _ARITHMETIC[figure.op].format(_figure(figure.a, records), _figure(figure.b, records))
    frame = records.frame(figure.table)
    name = frame.column(figure.column).name if figure.column else frame.row_noun
    is_cell = figure.op == "max" and figure.by  # The finders' way to rank single rows.
    what = name if is_cell else _MEASURES[figure.op].format(name)
    if figure.by:
        what += f" by {frame.column(figure.by).name}"
    rows = ", ".join(_filter(test, frame) for test in figure.where)
    if not rows:
        return f"game: {what}" if figure.table == "game" else f"all {frame.row_noun}: {what}"
    return f"{rows}: {what}"


def _filter(test: Filter, frame: Frame) -> str:
    series = frame.column(test.column)
    values = [test.value] if isinstance(test.value, str) else list(test.value)
    if series.kind in ("text", "date") and test.test == "=":
        return " and ".join(_as_in_data(test.column, value, frame) for value in values)
    if series.kind == "flag":
        return series.name if (values == ["yes"]) == (test.test == "=") else f"not {series.name}"
    relation = {"=": "", "!=": "not "}.get(test.test, f"{test.test} ")
    return f"{series.name} {relation}{' or '.join(values)}"


def _as_in_data(column: str, value: str, frame: Frame) -> str:
    """Returns a value as people know it: "first half" for HALF1, and a row by its name."""
    series = frame.column(column)
    if series.kind == "date" or column not in ("#", "period"):
        return value
    rows = chosen_rows(Measure("count", where=(Filter(column, value),)), frame)
    cell = series.cell(int(rows[0])) if len(rows) else None
    return cell.text if cell else value
