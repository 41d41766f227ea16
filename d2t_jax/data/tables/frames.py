"""Reads Parquet files, and pandas, Polars and Arrow frames, and lists of dicts."""

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from d2t_jax.data.tables.sheet import Sheet, require_within_limits, text_of
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike

if TYPE_CHECKING:
    import pandas as pd

_STORED_INDEX = "__index_level_0__"  # As pandas names an index in Arrow and Parquet.


def read_parquet(path: PathLike) -> pl.DataFrame:
    """Raises `InputError` if the file is damaged or too large."""
    try:
        with open(os.fspath(path), "rb") as file:  # noqa: PTH123  # Polars would expand a path.
            scan = pl.scan_parquet(file)
            require_within_limits(
                str(path), scan.select(pl.len()).collect().item(), len(scan.collect_schema())
            )
            return scan.collect()
    except (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise InputError(
            f"{path}: is not a whole Parquet file ({str(error).splitlines()[0]}). Save it again."
        ) from error


def as_polars(frame: object) -> pl.DataFrame | None:
    """Returns a Polars frame, or anything that offers Arrow's interface as one."""
    if isinstance(frame, pl.LazyFrame):
        return frame.collect()
    if isinstance(frame, pl.DataFrame):
        return frame
    if not (hasattr(frame, "__arrow_c_stream__") or hasattr(frame, "__arrow_c_array__")):
        return None
    try:
        return pl.DataFrame(frame)  # type: ignore[arg-type]
    except pl.exceptions.SchemaError:
        return None  # It is a single column.


def sheet_of_polars(frame: pl.DataFrame, name: str) -> Sheet:
    while structs := [x.name for x in frame if isinstance(x.dtype, pl.Struct)]:
        frame = frame.unnest(structs, separator=".")
    columns = sorted(frame, key=lambda column: column.name != _STORED_INDEX)
    headers = ["" if column.name == _STORED_INDEX else column.name for column in columns]
    return _sheet(name, headers, [_texts(column, name) for column in columns])


def sheet_of_pandas(frame: "pd.DataFrame", name: str) -> Sheet:
    """An index is a column too, unless it only numbers the rows."""
    named = [(header, frame.iloc[:, at]) for at, header in enumerate(frame.columns)]
    for level in reversed(range(frame.index.nlevels)):
        index = frame.index.get_level_values(level)
        if index.name is not None or not _numbers_the_rows(index):
            named.insert(
                0, (index.name or ("date" if index.dtype.kind == "M" else ""), index.to_series())
            )
    headers, columns = [], []
    for header, column in named:
        parts = header if isinstance(header, tuple) else (header,)
        headers.append(" ".join(map(text_of, parts)))
        if isinstance(column.dtype, np.dtype) and column.dtype.kind in "iufb":
            columns.append(_texts(pl.Series(column.to_numpy()), name))
        else:
            values = column.astype(object).where(column.notna(), None)
            columns.append(pl.Series(list(map(text_of, values)), dtype=pl.String))
    return _sheet(name, headers, columns)


def _numbers_the_rows(index: "pd.Index") -> bool:
    """Whole numbers do, unless all of them could be years."""
    return index.dtype.kind in "iu" and not (
        len(index) and 1600 <= index.min() <= index.max() < 2100
    )


def sheet_of_records(records: Sequence[Mapping[str, object]], name: str) -> Sheet:
    """A key that a record lacks is an empty cell."""
    keys = list(dict.fromkeys(key for record in records for key in record))
    require_within_limits(name, len(records), len(keys))
    columns = [[text_of(record.get(key)) for record in records] for key in keys]
    return _sheet(name, list(map(text_of, keys)), [pl.Series(x, dtype=pl.String) for x in columns])


def _sheet(name: str, headers: Sequence[str], columns: Sequence[pl.Series]) -> Sheet:
    if not columns:
        raise InputError(f"{name}: has no columns. Give a table with a header and a row.")
    size = len(columns[0]) + 1
    require_within_limits(name, size, len(columns))
    cells = pl.DataFrame(
        pl.concat([pl.Series([header]), column]).alias(str(at))
        for at, (header, column) in enumerate(zip(headers, columns, strict=True))
    )
    return Sheet(name, cells, np.arange(size), np.full(size, len(columns)), is_frame=True).cleaned()


def _texts(column: pl.Series, name: str) -> pl.Series:
    """Returns a column's values as a CSV file would have them."""
    kind = column.dtype
    if kind.is_float():
        return column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    if isinstance(kind, pl.Datetime):
        return column.dt.to_string("%Y-%m-%d %H:%M:%S%.f").str.strip_suffix(" 00:00:00")
    if kind.is_nested() or isinstance(kind, pl.Duration | pl.Object):
        return pl.Series(list(map(text_of, column.to_list())), dtype=pl.String)
    try:
        return column.cast(pl.String)
    except pl.exceptions.PolarsError as error:
        raise InputError(
            f"{name}: field {column.name}: holds bytes that are not text. Leave the column out."
        ) from error
