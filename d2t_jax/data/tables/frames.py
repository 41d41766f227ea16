"""Reads Parquet files, and pandas, Polars and Arrow frames, and lists of dicts."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, overload

import numpy as np
import polars as pl

from d2t_jax.data.tables.pandas_metadata import STORED_INDEX, as_in_pandas
from d2t_jax.data.tables.sheet import Sheet, require_within_limits, text_of
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike

if TYPE_CHECKING:
    import pandas as pd


def read_parquet(path: PathLike) -> pl.DataFrame:
    """Raises `InputError` if the file is damaged or too large."""
    try:
        with open(os.fspath(path), "rb") as file:  # noqa: PTH123  # Polars would expand a path.
            scan = pl.scan_parquet(file)
            require_within_limits(
                str(path), scan.select(pl.len()).collect().item(), len(scan.collect_schema())
            )
            frame = scan.collect()
            file.seek(0)
            return as_in_pandas(frame, pl.read_parquet_metadata(file).get("pandas"))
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
        found = pl.DataFrame(frame)  # type: ignore[arg-type]
    except pl.exceptions.SchemaError:
        return None  # It is a single column.
    metadata = getattr(getattr(frame, "schema", None), "metadata", None) or {}
    return as_in_pandas(found, metadata.get(b"pandas"))


def sheet_of_polars(frame: pl.DataFrame, name: str) -> Sheet:
    flat = [part for column in frame for part in _unnested(column)]
    columns = sorted(flat, key=lambda column: column.name != STORED_INDEX)
    headers = ["" if column.name == STORED_INDEX else column.name for column in columns]
    return _sheet(name, headers, [_texts(column, name) for column in columns])


def _unnested(column: pl.Series) -> Iterator[pl.Series]:
    """Yields a struct's fields as columns such as "place.town", or any other column as it is."""
    if not isinstance(column.dtype, pl.Struct):
        yield column
        return
    for field in column.struct.unnest():
        yield from _unnested(field.alias(f"{column.name}.{field.name}"))


def _columns_of(header: str, values: Sequence[object]) -> Iterator[tuple[str, pl.Series]]:
    """Yields the texts of some Python values. Dicts give a column for each key, as structs do."""
    given = [value for value in values if value is not None]
    dicts = [value for value in given if isinstance(value, Mapping)]
    if not any(dicts) or len(dicts) < len(given):
        yield header, pl.Series(list(map(text_of, values)), dtype=pl.String)
        return
    for key in dict.fromkeys(key for own in dicts for key in own):
        inner = [value.get(key) if isinstance(value, Mapping) else None for value in values]
        yield from _columns_of(f"{header}.{text_of(key)}", inner)


class PandasRows(Sequence[Mapping[str, object]]):
    """A pandas frame's rows as JSON would have them, since they may be games or records."""

    def __init__(self, frame: "pd.DataFrame") -> None:
        self.frame = frame

    def __len__(self) -> int:
        return len(self.frame)

    @overload
    def __getitem__(self, at: int) -> Mapping[str, object]: ...
    @overload
    def __getitem__(self, at: slice) -> "PandasRows": ...
    def __getitem__(self, at: int | slice) -> "Mapping[str, object] | PandasRows":
        if isinstance(at, slice):
            return PandasRows(self.frame.iloc[at])
        row = self.frame.iloc[at].astype(object)
        return {str(key): _plain(value) for key, value in row.where(row.notna(), None).items()}


def _plain(value: object) -> object:
    """Returns a value without NumPy's types. From Parquet, pandas makes each list an array."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return value


def sheet_of_pandas(frame: "pd.DataFrame", name: str) -> Sheet:
    """An index is a column too, unless it only numbers the rows."""
    named = [(header, frame.iloc[:, at]) for at, header in enumerate(frame.columns)]
    for level in reversed(range(frame.index.nlevels)):
        index = frame.index.get_level_values(level)
        if index.name is not None or not _numbers_the_rows(index):
            named.insert(
                0, (index.name or ("date" if index.dtype.kind == "M" else ""), index.to_series())
            )
    columns = []
    for header, column in named:
        words = " ".join(map(text_of, header if isinstance(header, tuple) else (header,)))
        if isinstance(column.dtype, np.dtype) and column.dtype.kind in "iufb":
            columns.append((words, _texts(pl.Series(column.to_numpy()), name)))
        else:
            columns += _columns_of(words, list(column.astype(object).where(column.notna(), None)))
    return _sheet(name, [header for header, _ in columns], [texts for _, texts in columns])


def _numbers_the_rows(index: "pd.Index") -> bool:
    """Whole numbers do, unless all of them could be years."""
    return index.dtype.kind in "iu" and not (
        len(index) and 1600 <= index.min() <= index.max() < 2100
    )


def sheet_of_records(records: Sequence[Mapping[str, object]], name: str) -> Sheet:
    """A key that a record lacks is an empty cell."""
    keys = list(dict.fromkeys(key for record in records for key in record))
    require_within_limits(name, len(records), len(keys))
    columns: list[tuple[str, pl.Series]] = []
    for key in keys:
        columns += _columns_of(text_of(key), [record.get(key) for record in records])
    return _sheet(name, [header for header, _ in columns], [texts for _, texts in columns])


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
            f"{name}: field {column.name}: holds bytes or other values that are not text. "
            "Convert the column to strings, or leave it out."
        ) from error
