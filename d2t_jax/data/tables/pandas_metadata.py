"""Restores what pandas keeps beside the columns of a Parquet file or an Arrow table."""

import ast
import json

import polars as pl

STORED_INDEX = "__index_level_0__"  # As pandas names an index that has no name.
# Each frequency's step, and how a CSV file has it. A period is stored as its count from 1970.
_PERIODS = {
    "Y-DEC": ("y", "%Y"),
    "A-DEC": ("y", "%Y"),
    "Q-DEC": ("q", "%YQ%q"),
    "M": ("mo", "%Y-%m"),
    "D": ("d", "%Y-%m-%d"),
}


def as_in_pandas(frame: pl.DataFrame, metadata: str | bytes | None) -> pl.DataFrame:
    """Returns a frame with its index first, its headers in words, and its periods as dates."""
    if not metadata:
        return frame
    stored = json.loads(metadata)
    for column in stored.get("columns", ()):
        frequency = str(column.get("numpy_type")).removeprefix("period[").removesuffix("]")
        if frequency in _PERIODS and column["field_name"] in frame.columns:
            frame = frame.with_columns(_periods(frame[column["field_name"]], frequency))
    index = []
    for level in stored.get("index_columns", ()):
        if isinstance(level, str):
            index.append(level)
            continue
        # An index of evenly spaced numbers is in no column.
        numbers = range(level["start"], level["stop"], level["step"])
        name = STORED_INDEX if level["name"] is None else str(level["name"])
        is_data = level["name"] is not None or numbers.start > 1
        if is_data and len(numbers) == len(frame) and name not in frame.columns:
            frame = frame.with_columns(pl.Series(name, numbers))
            index.append(name)
    frame = frame[sorted(frame.columns, key=lambda name: name not in index)]
    if len(stored.get("column_indexes", ())) > 1:
        names = [_joined(name) for name in frame.columns]
        if len(set(names)) == len(names):
            frame.columns = names
    return frame


def _periods(column: pl.Series, frequency: str) -> pl.Series:
    step, form = _PERIODS[frequency]
    counts = column.ext.storage() if isinstance(column.dtype, pl.BaseExtension) else column
    dates = pl.date(1970, 1, 1).dt.offset_by(pl.lit(counts.cast(pl.String) + step))
    return pl.select(dates.dt.to_string(form)).to_series().alias(column.name)


def _joined(name: str) -> str:
    """Returns "sales mean" for a header of two levels, which is stored as "('sales', 'mean')"."""
    try:
        parts = ast.literal_eval(name)
    except (ValueError, SyntaxError):
        return name
    return " ".join(map(str, parts)).strip() if isinstance(parts, tuple) else name
