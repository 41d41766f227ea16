"""Reads a Frictionless Table Schema, or a data package that holds one."""

import difflib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal, Self

import pydantic
from pydantic.alias_generators import to_camel

from d2t_jax.data.tables.csv_rows import clean
from d2t_jax.data.tables.headers import UNITS, Unit, read_header
from d2t_jax.data.tables.schema import Adding, Grain, Kind, Role
from d2t_jax.data.tables.stated import Stated, StatedColumn
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike, read_text

SchemaSource = PathLike | Mapping[str, object]
_Text = Annotated[str, pydantic.Field(max_length=1000), pydantic.AfterValidator(clean)]
_KINDS: dict[str, Kind | None] = {
    **dict.fromkeys(("number", "integer"), "number"),
    **dict.fromkeys(("date", "datetime", "yearmonth", "year"), "date"),
    **dict.fromkeys(("string", "time", "duration", "object", "array", "list"), "text"),
    **dict.fromkeys(("geopoint", "geojson"), "text"),
    "boolean": "flag",
    "any": None,
}
_ADDING: dict[bool | str, Adding] = {
    True: "yes",
    False: "no",
    "within a period": "within a period",
    "unknown": "unknown",
}
_INDEX_NAMES = ("", "Unnamed: 0", "rownames")  # Such a column of row numbers is not read.
_LONGEST_TITLE = 8  # In words. A longer title is a description, and no name.


class _Part(pydantic.BaseModel):
    """The standard allows properties of other tools, so only a near miss of ours is refused."""

    model_config = pydantic.ConfigDict(alias_generator=to_camel, extra="allow", strict=True)

    @pydantic.model_validator(mode="after")
    def _has_no_slips(self) -> Self:
        known = {to_camel(name).lower(): to_camel(name) for name in type(self).model_fields}
        for key in self.model_extra or ():
            if close := difflib.get_close_matches(key.lower(), known, 1, 0.85):
                raise ValueError(f"{key}: is no property. Write {known[close[0]]}")
        return self


class _Labelled(pydantic.BaseModel):
    value: str


class _Field(_Part):
    name: _Text
    title: _Text = ""
    type: str = "any"
    format: str = "default"
    decimal_char: Literal[".", ","] | None = None
    group_char: str = ""
    true_values: list[str] = []
    false_values: list[str] = []
    missing_values: list[str | _Labelled] | None = None
    role: (
        Literal[
            "name", "identifier", "time", "category", "note", "flag", "measure", "gauge", "position"
        ]
        | None
    ) = None
    adds_up: Literal[True, False, "within a period", "unknown"] | None = None
    unit: _Text | None = None
    scale: Literal[1, 1000, 1_000_000, 1_000_000_000, 1_000_000_000_000] | None = None
    decimals: Annotated[int, pydantic.Field(ge=0, le=12)] | None = None
    grain: Grain | None = None
    other_names: list[_Text] = []
    phrase: _Text = ""
    fill_down: bool | None = None

    @pydantic.field_validator("type")
    @classmethod
    def _is_a_type(cls, value: str) -> str:
        if value not in _KINDS:
            raise ValueError(f"should be one of {', '.join(_KINDS)}")
        return value

    @pydantic.field_validator("phrase")
    @classmethod
    def _has_one_place(cls, value: str, info: pydantic.ValidationInfo) -> str:
        if info.data.get("type") == "boolean" and "{" not in value:
            return value  # It says what a yes means, as "serves drinks" does.
        if value and (value.count("{value}") != 1 or value.count("{") + value.count("}") != 2):
            raise ValueError('should have {value} once, as in "seats {value} people"')
        return value


class _Table(_Part):
    fields: list[dict[str, object]]
    title: _Text = ""
    missing_values: list[str | _Labelled] = []
    row_noun: _Text | None = None
    named_by: list[_Text] | None = None
    time: _Text | None = None
    measured_by: _Text | None = None
    total_rows: list[dict[_Text, _Text]] | None = None


def read_schema(source: SchemaSource, table_name: str) -> Stated:
    """Returns what a schema states. `table_name` picks the resource of a data package.

    Raises:
        InputError: naming the field and the property that is wrong.
    """
    if isinstance(source, Mapping):
        where, folder, value = "schema", Path(), dict(source)
    elif isinstance(source, str | os.PathLike):
        where, folder, value = str(source), Path(source).parent, _loaded(source)
    else:
        raise InputError(f"schema: is a {type(source).__name__}. Give a file's path, or a dict.")
    if isinstance(value.get("resources"), list):
        value = _resource(value["resources"], table_name, where)  # type: ignore[arg-type]
    if isinstance(inner := value.get("schema"), str):
        value = _loaded(folder / inner) if "://" not in inner else _refuse_remote(inner, where)
    elif isinstance(inner, dict):
        value = inner
    return _stated(value, where)


def _loaded(path: PathLike) -> dict[str, object]:
    try:
        value = json.loads(read_text(path))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{path}: is not valid JSON ({error}). Correct it.") from error
    if not isinstance(value, dict):
        raise InputError(f"{path}: is no JSON object. Give one as `d2t describe` prints it.")
    return value


def _refuse_remote(address: str, where: str) -> dict[str, object]:
    raise InputError(
        f"{where}: schema: {address} is not on this machine. Download it, and give it."
    )


def _resource(resources: list[object], table_name: str, where: str) -> dict[str, object]:
    described = [x for x in resources if isinstance(x, dict) and "schema" in x]
    stem = Path(table_name).name.partition(".")[0]
    for resource in described:
        own = Path(str(resource.get("path", ""))).name.partition(".")[0]
        if len(described) == 1 or stem in (own, resource.get("name")):
            return resource
    names = ", ".join(repr(x.get("path") or x.get("name")) for x in described) or "none"
    raise InputError(
        f"{where}: resources: none has a schema for {table_name}. Give one of the package's own "
        f"files: {names}."
    )


def _fault(error: pydantic.ValidationError, where: str) -> InputError:
    fault = error.errors()[0]
    key = f"{fault['loc'][0]}: " if fault["loc"] else ""
    if fault["type"] == "missing":
        return InputError(f"{where}: {key}missing. Add it, as `d2t describe` prints it.")
    words = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
    words = words.replace("True, False", "true, false")  # As JSON spells them.
    found = f", and is {fault['input']!r:.60}. Correct it" if key else ""
    return InputError(f"{where}: {key}{words}{found}.")


def _stated(value: Mapping[str, object], where: str) -> Stated:
    try:
        table = _Table.model_validate(value)
    except pydantic.ValidationError as error:
        raise _fault(error, where) from error
    columns: dict[str, StatedColumn] = {}
    for number, given in enumerate(table.fields, 1):
        own = f"{where}: field {clean(str(given.get('name') or number))}"
        try:
            field = _Field.model_validate(given)
        except pydantic.ValidationError as error:
            raise _fault(error, own) from error
        if field.name in columns:
            raise InputError(f"{own}: is described twice. Keep one.")
        if field.name not in _INDEX_NAMES:
            columns[field.name] = _column(field, table, own)
    is_set = table.model_fields_set
    return Stated(
        where=where,
        columns=columns,
        title=table.title,
        row_noun=table.row_noun,
        keys=None if table.named_by is None else tuple(table.named_by),
        time=(table.time or "") if "time" in is_set else None,
        measured_by=(table.measured_by or "") if "measured_by" in is_set else None,
        total_rows=None if table.total_rows is None else tuple(table.total_rows),
    )


def _column(field: _Field, table: _Table, where: str) -> StatedColumn:
    name, unit, scale = field.title, None, None
    if len(name.split()) > _LONGEST_TITLE and not field.role:
        name = ""
    elif name[:1].isupper() and not field.role:
        name, unit, scale = read_header(name)  # Another tool's title, such as "Area (km2)".
    if field.unit:
        unit = UNITS.get(field.unit.lower()) or read_header(f"x ({field.unit})").unit
        unit = unit or Unit(field.unit, field.unit)
    if field.adds_up in (True, "within a period") and field.role not in (None, "measure", "gauge"):
        raise InputError(
            f"{where}: addsUp: the role {field.role!r} has no total. Make addsUp false, or the "
            "role 'measure'."
        )
    role: Role | None = "level" if field.role == "measure" else field.role
    return StatedColumn(
        where=where,
        name=name or None,
        kind=_KINDS[field.type],
        role=role,
        adds_up=None if field.adds_up is None else _ADDING[field.adds_up],
        unit=unit,
        has_no_unit="unit" in field.model_fields_set and not field.unit,
        scale=field.scale or (scale if scale != 1 else None),
        decimals=field.decimals,
        grain=field.grain,
        other_names=tuple(filter(None, field.other_names)),
        missing=_missing(field, table),
        decimal_mark=field.decimal_char or {".": ",", ",": "."}.get(field.group_char),
        date_format=_date_format(field),
        flags=dict.fromkeys(field.true_values, 1.0) | dict.fromkeys(field.false_values, 0.0),
        phrase=field.phrase,
        fills_down=field.fill_down,
    )


def _missing(field: _Field, table: _Table) -> tuple[str, ...] | None:
    """A table's `[""]` is only the standard's default, and leaves the marks to be inferred."""
    listed = table.missing_values if field.missing_values is None else field.missing_values
    marks = tuple(filter(None, (clean(x if isinstance(x, str) else x.value) for x in listed)))
    return marks if marks or field.missing_values is not None else None


def _date_format(field: _Field) -> str | None:
    if _KINDS[field.type] == "date" and "%" in field.format:
        return field.format.removeprefix("fmt:")
    return "%Y" if field.type == "year" else None
