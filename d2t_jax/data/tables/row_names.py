"""Finds what a table's rows are: the columns that name them, their time, and what they measure."""

import itertools
import re
from collections.abc import Sequence

import numpy as np

from d2t_jax.data.tables.columns import Column
from d2t_jax.data.tables.meanings import DATA, ends_in, has, listed, words_of
from d2t_jax.data.tables.schema import MEASURED

_KEY_COLUMNS = 4  # A row's name is first looked for among this many leading columns.
_MOST_PAIRED = 8  # Of the other columns, so many are tried beside the time.
_MOST_MEASURES = 12
_GIVEN_NAMES = ("first name", "given name", "forename", "firstname", "first")
_FAMILY_NAMES = ("last name", "family name", "surname", "lastname", "last")
_VAGUE = ("row", "obs", "value", "entity", "geo", "label")
_NAMING = re.compile(r" ?\b(?:full )?(?:name|title|ID|number|code)$")


def is_distinct(columns: Sequence[Column], share: float = 0.9) -> bool:
    """Returns whether some columns together tell nearly all the rows apart."""
    size = len(columns[0].codes)
    if len(columns) == 1:
        return len(columns[0].names) + (not columns[0].filled.all()) >= share * size
    if np.prod([len(column.names) + 1.0 for column in columns]) < share * size:
        return False
    codes = np.zeros(size, np.int64)
    for column in columns:
        codes = codes * (len(column.names) + 1) + column.codes + 1
    return 1 + int(np.count_nonzero(np.diff(np.sort(codes)))) >= share * size


def person_columns(columns: Sequence[Column]) -> tuple[int, ...]:
    """Returns the columns of a given name and a family name, if the table has both."""
    names = [column.schema.name if column.kind == "text" else "" for column in columns]
    given = [at for at, name in enumerate(names) if name in _GIVEN_NAMES]
    family = [at for at, name in enumerate(names) if name in _FAMILY_NAMES]
    return (given[0], family[0]) if given and family else ()


def key_columns(columns: Sequence[Column], measured_by: int | None) -> tuple[int, ...]:
    """Returns the columns that tell the rows apart best, or none."""
    if person := person_columns(columns):
        return person
    if measured_by is not None and (keys := _long_keys(columns, measured_by)):
        return keys
    keys = _leading_keys(columns)
    is_a_number = len(keys) == 1 and columns[keys[0]].kind == "number"
    is_a_time = len(keys) == 1 and columns[keys[0]].schema.grain is not None
    if is_a_time and not is_distinct([columns[keys[0]]]):
        return _timed_keys(columns) or keys  # What is measured at each time may stand further on.
    if keys and not (is_a_number and columns[keys[0]].schema.name in ("obs", "row", "index", "ID")):
        return keys
    return _later_keys(columns) or keys


def _leading_keys(columns: Sequence[Column]) -> tuple[int, ...]:
    """Returns one or two of the first columns. A name is preferred to an identifier.

    If nothing tells all rows apart, a leading date or identifier still serves.
    """
    roles = {at: x.schema.role for at, x in enumerate(columns[:_KEY_COLUMNS]) if len(x.names)}
    options = [at for at in roles if roles[at] in ("name", "identifier", "time", "category")]
    if not options or any(roles[at] in MEASURED for at in roles if at < options[0]):
        return ()
    first = options[0]
    if roles[first] == "identifier" or ends_in(columns[first].schema.name, "short_names"):
        named = (at for at in options if _names_what_is_coded(columns, at, first))
        first = next(named, first)
    if is_distinct([columns[first]]):
        return (first,)
    for at in options:
        if (
            columns[at].kind == "date"
            and len(columns[at].names) == len(columns[at].codes) > 9
            and columns[at].schema.grain in ("year", "quarter", "month")
        ):
            return (at,)  # Each period has one row, whatever stands before it.
    periods = [at for at in roles if roles[at] == "position" and columns[at].schema.is_period]
    for other in (*options, *periods):
        pair = [columns[first], columns[other]]
        is_timed = any(x.schema.grain or x.schema.name == "year" for x in pair)
        if other != first and is_timed and is_distinct(pair):
            return min(first, other), max(first, other)
    names = ((at,) for at in options if roles[at] == "name")
    return next(names, () if roles[first] == "category" else (first,))


def _names_what_is_coded(columns: Sequence[Column], at: int, code: int) -> bool:
    """Returns whether a column has a name for each code, as "location" has for "iso_code"."""
    own = columns[at]
    if own.schema.role == "name" and own.schema.name == "name":
        return True
    if columns[code].schema.role != "identifier":
        return False
    if own.schema.role == "name" and at == code + 1:
        return True
    is_alike = 0.9 * len(columns[code].names) <= len(own.names) <= len(columns[code].names) + 20
    is_naming = has(own.schema.name, "names", "places") and own.schema.role in ("name", "category")
    return is_alike and is_naming


def _later_keys(columns: Sequence[Column]) -> tuple[int, ...]:
    """Returns a column of names wherever it stands, or a time and what is measured over it."""
    for at, column in enumerate(columns):
        if (
            column.schema.role == "name"
            and len(column.names)
            and ends_in(column.schema.name, "names")
        ):
            return (at,)
    things = ((at,) for at, column in enumerate(columns) if _names_each_thing(column))
    return _timed_keys(columns) or next(things, ())


def _names_each_thing(column: Column) -> bool:
    """Returns whether a column such as "store" has a different name in every row."""
    is_of_things = column.schema.role == "name" and ends_in(column.schema.name, "holders")
    return is_of_things and len(column.names) == len(column.codes) > 1


def _timed_keys(columns: Sequence[Column]) -> tuple[int, ...]:
    """Returns a time and the columns that tell its rows apart, if most mixtures have a row."""
    times = [at for at, x in enumerate(columns) if _is_a_time(x) and len(x.names) > 1][:3]
    others = [at for at, x in enumerate(columns) if x.schema.role == "category" and len(x.names)]
    for size, time in itertools.product((0, 1, 2), times):
        for rest in itertools.combinations([x for x in others[:_MOST_PAIRED] if x != time], size):
            chosen = [columns[at] for at in (time, *rest)]
            places = np.prod([float(len(column.names)) for column in chosen])
            if places <= 2 * len(chosen[0].codes) and is_distinct(chosen, 1):
                return tuple(sorted((time, *rest)))
    return ()


def _long_keys(columns: Sequence[Column], measured_by: int) -> tuple[int, ...]:
    """Returns the columns that name a row of a table with a row for each measure of each thing."""
    varied = [at for at, x in enumerate(columns) if len(x.names) > 1 and at != measured_by]
    things = [
        at
        for at in varied
        if columns[at].schema.role == "category" and not columns[at].schema.is_period
    ]
    times = [at for at in varied if columns[at].schema.is_period]
    for rest in (things[:1], times[:1], things[:1] + times[:1]):
        chosen = [columns[at] for at in rest]
        if rest and not is_distinct(chosen) and is_distinct([*chosen, columns[measured_by]], 1):
            return tuple(sorted((*rest, measured_by)))
    return ()


def measure_column(columns: Sequence[Column]) -> int | None:
    """Returns a column that says what each row's figures measure, or in what unit or currency."""
    figures = [x.schema for x in columns if x.schema.role in MEASURED and not x.schema.unit]
    is_unnamed = any(is_named_by_its_rows(own.name) for own in figures)
    found = []
    for at, column in enumerate(columns):
        words = [
            x for x in words_of(column.schema.name) if x not in ("name", "code", "label", "of")
        ]
        if column.kind != "text" or not (figures and words and words[-1] in listed("measures")):
            continue
        is_of_units = words[0] in ("currency", "unit", "units", "uom") or words[-1] == "currency"
        # A "business unit" or a television "series" is a thing, and has figures of its own.
        is_sure = is_of_units or words[-1] in (
            "indicator",
            "measure",
            "metric",
            "variable",
            "parameter",
        )
        if len(column.names) > 1 and (is_sure or is_unnamed):
            found.append((is_of_units, column.schema.role == "identifier", at))
    return min(found)[2] if found else _unheaded_measure_column(columns)


def _unheaded_measure_column(columns: Sequence[Column]) -> int | None:
    """Returns a column such as "gas" or "category", if figures with no name change with it.

    Figures of one measure seldom differ a thousandfold between a few groups of like size.
    """
    figures = [x for x in columns if x.schema.role in MEASURED]
    names = [x.schema.name for x in figures if not x.schema.unit]
    are_unnamed = all(x == "concentration" or is_named_by_its_rows(x) for x in names)
    if not (figures and len(names) == len(figures) and are_unnamed):
        return None
    sizes = np.abs(figures[-1].numbers)
    for at, column in enumerate(columns):
        is_a_category = column.kind == "text" and 1 < len(column.names) <= _MOST_MEASURES
        if not is_a_category or len(column.codes) < 3 * len(column.names):
            continue
        if ends_in(column.schema.name, "substances"):
            return at
        groups = [sizes[(column.codes == code) & (sizes > 0)] for code in range(len(column.names))]
        medians = [np.median(group) for group in groups if len(group)]
        is_of_things = has(column.schema.name, "names", "places", "regions")
        if medians and max(medians) > 1000 * min(medians) and not is_of_things:
            return at
    return None


def is_named_by_its_rows(name: str) -> bool:
    """Returns whether a header, such as "value" or "2021", does not say what is measured."""
    return all(word in listed("values") or word.isdecimal() for word in words_of(name))


def time_column(columns: Sequence[Column], keys: Sequence[int]) -> int | None:
    """Returns the periods that the rows run over. The dates on which things were built are none."""
    own = [at for at in keys if columns[at].schema.is_period]
    if own:
        return min(own, key=lambda at: columns[at].kind != "date")
    if any(columns[at].schema.role == "name" for at in keys):
        return None
    return next((at for at, x in enumerate(columns) if _is_a_time(x) and len(x.names)), None)


def _is_a_time(column: Column) -> bool:
    is_an_event = re.search(r"[a-z]{2}[^e]ed\b|birth|born|built", column.schema.name)
    return column.schema.grain is not None and not is_an_event


def row_noun(columns: Sequence[Column], keys: Sequence[int]) -> str:
    """Returns what one row is, if the header of its name says so, or else the other headers."""
    suggested = _suggested_noun(columns)
    if keys and tuple(keys) == person_columns(columns):
        return "player" if suggested == "player" else "person"
    # One person or one car may have a row for each time.
    is_timed = any(x.schema.role == "time" for x in columns)
    may_repeat = is_timed or any(x.schema.role == "identifier" for x in columns[:1])
    if not keys and not may_repeat:
        return suggested
    is_bare = len(keys) == 1 and columns[keys[0]].schema.name in ("ID", "name")
    if is_bare and suggested and is_distinct([columns[keys[0]]], 1):
        return suggested
    return _named_noun(columns, keys)


def _suggested_noun(columns: Sequence[Column]) -> str:
    """Returns "home" for a table with bedrooms and bathrooms. A row with a count is a group."""
    lasts = {words_of(column.schema.name)[-1] for column in columns}
    if not lasts.isdisjoint(("count", "frequency", "population")):
        return ""
    fitting = (x for x, words in DATA["rows"].items() if len(lasts & set(words.split())) > 1)
    return next(fitting, "")


def _named_noun(columns: Sequence[Column], keys: Sequence[int]) -> str:
    if len(keys) != 1 or not is_distinct([columns[keys[0]]]):
        return ""
    own = columns[keys[0]].schema
    if own.grain:
        return "" if own.grain == "time" else own.grain
    if noun := _NAMING.sub("", own.name):
        is_vague = noun in _VAGUE or ends_in(noun, "identifier", "short_names")
        return "" if is_vague or not re.fullmatch(r"[^\W\d]+(?: [^\W\d]+){0,2}", noun) else noun
    # "Tract 101" and "Tract 102" are tracts.
    shared = {text.split()[0] for text in columns[keys[0]].texts.sample()}
    is_shared = len(shared) == 1 < len(columns[keys[0]].names) and min(shared).istitle()
    return min(shared).lower() if is_shared and has(min(shared), "holders", "numbered") else ""
