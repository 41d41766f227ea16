"""Writes a table's schema as a Frictionless Table Schema, with a few properties of ours."""

import json
import re
from collections.abc import Mapping

from d2t_jax.data.tables.cell_dates import YEARS
from d2t_jax.data.tables.columns import Column
from d2t_jax.data.tables.grid import Grid
from d2t_jax.data.tables.schema import MEASURED

Descriptor = dict[str, object]
_STANDARD_DATE = r"^[0-9]{4}-[0-9]{2}(?:-[0-9]{2}(?:T[0-9:]{8}Z?)?)?$"
_ADDING = {"yes": True, "no": False}


def descriptor_of(grid: Grid, title: str = "") -> Descriptor:
    """Returns what `d2t describe` prints. Given back as a schema, it changes nothing."""
    schema, headers = grid.schema, [column.header for column in grid.columns]
    described = [x for at, x in enumerate(grid.columns) if x.header and at != grid.target]
    found: Descriptor = {"title": title} if title else {}
    return found | {
        "rowNoun": schema.row_noun,
        "namedBy": [headers[at] for at in schema.keys],
        "time": None if schema.time is None else headers[schema.time],
        "measuredBy": None if schema.measured_by is None else headers[schema.measured_by],
        "totalRows": _total_rows(grid),
        "fields": [_field(column) for column in described],
    }


def as_json(descriptor: Mapping[str, object]) -> str:
    """Returns a descriptor with a line for each field and each total, which is easy to edit."""
    lines = []
    for key, value in descriptor.items():
        text = json.dumps(value, ensure_ascii=False)
        if isinstance(value, list) and value and isinstance(value[0], dict):
            items = ",\n".join(f"    {json.dumps(item, ensure_ascii=False)}" for item in value)
            text = f"[\n{items}\n  ]"
        lines.append(f'  "{key}": {text}')
    return "{\n" + ",\n".join(lines) + "\n}"


def _field(column: Column) -> Descriptor:
    own = column.schema
    role = "measure" if own.role in ("amount", "level") else own.role
    found: Descriptor = {"name": own.header, "title": own.name, "type": _type(column), "role": role}
    if own.kind == "number":
        found["addsUp"] = _ADDING.get(own.adds_up, own.adds_up)
    has_decimals = own.role in MEASURED and (column.numbers % 1 > 0).any()
    optional = {
        "unit": own.unit.written if own.unit and own.kind == "number" else None,
        "scale": int(own.scale) if own.scale != 1 else None,
        "decimals": own.number_format.decimals if has_decimals else None,
        **_spelling(column),
        "grain": own.grain,
        "missingValues": ["", *own.missing] if own.missing else None,
        "fillDown": own.fills_down,
        "otherNames": list(own.other_names) or None,
        "phrase": own.phrase or None,
        "doubt": own.doubt or None,
    }
    if own.kind == "flag":
        for key, number in (("trueValues", 1), ("falseValues", 0)):
            names = [x for x in column.names if column.numbers[column.groups[x][0]] == number]
            optional[key] = names or None
    return found | {key: value for key, value in optional.items() if value is not None}


def _spelling(column: Column) -> Descriptor:
    """Returns what the standard's other readers need to know of how the cells are written."""
    own, cells = column.schema, column.texts
    if own.kind == "date" and "%" in own.date_format and own.date_format != YEARS:
        return {"format": own.date_format}
    if own.kind == "date" and own.date_format != YEARS:
        is_standard = len(cells.matching(_STANDARD_DATE)) == len(cells.names)
        return {} if is_standard else {"format": "any"}
    found: Descriptor = {}
    if own.kind == "number":
        group = "." if own.decimal_mark == "," else ","
        if own.decimal_mark == ",":
            found["decimalChar"] = ","
        if cells.matching(f"[0-9][{group}][0-9]"):
            found["groupChar"] = group
        if cells.matching("[^-+0-9.,eE]"):
            found["bareNumber"] = False
    return found


def _type(column: Column) -> str:
    own = column.schema
    if not len(column.names):
        return "any"
    if own.kind == "number":
        return "number" if column.texts.matching("[^-0-9]") else "integer"
    if own.kind == "date" and own.date_format == YEARS:
        return "year"
    if own.kind == "date" and re.fullmatch(r"\d{4}-\d\d", column.names[0]):
        return "yearmonth"
    if own.kind == "date":
        return "datetime" if own.grain == "time" else "date"
    return "boolean" if own.kind == "flag" else "string"


def _total_rows(grid: Grid) -> list[dict[str, str]]:
    """Returns the fewest values that mark the total rows, and no other row."""
    left = set(grid.schema.total_rows)
    labels = [x for x in grid.columns if x.header and x.kind != "number" and len(x.names)]
    labels.sort(key=lambda column: column.schema.role == "identifier")
    found = []
    for row in sorted(left):
        if row not in left:
            continue
        for column in (x for x in labels if x.filled[row]):
            if set(rows := column.groups[column.texts[row]]) <= grid.schema.total_rows.keys():
                found.append({column.header: column.texts[row]})
                left -= set(rows)
                break
        else:
            found.append({column.header: column.texts[row] for column in labels})
    return found
