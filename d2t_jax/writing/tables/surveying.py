"""Finds the use that a summary has for each of a table's columns, from its schema."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from d2t_jax.data.tables import meanings
from d2t_jax.data.tables.schema import MEASURED, Schema
from d2t_jax.facts.fact import Facts
from d2t_jax.writing.tables import names
from d2t_jax.writing.tables.layout import Layout
from d2t_jax.writing.tables.measures import Measure
from d2t_jax.writing.tables.timeline import timeline_of

IDENTIFIERS = "it holds identifiers or codes, which are neither added nor averaged"
_MOST_GROUPS = 300
_FEWEST_COUNTED = 10  # Fewer numbers than this may go up by one by chance.
_MOST_CODES = 12  # A column of numbers that has more different values does not group rows.
_COUNTERS = ("", "row", "index", "ID", "obs", "observation", "number", "value", "rownames")


def layout_of(facts: Facts, columns: Sequence[int]) -> Layout:
    """Returns the layout of some columns. Those that name a row are always used."""
    timeline, moment = timeline_of(facts), ""
    if timeline and len(timeline.moments) < 2:
        moment = "".join(map(timeline.label, timeline.moments.tolist()))
        timeline = None
    usable = [at for at in columns if at != facts.schema.time and why_unused(facts, at) is None]
    measures = [
        Measure(
            at, own, names.measure_noun(own, is_timed=bool(timeline)), facts.columns[at].numbers
        )
        for at in usable
        if (own := facts.measures[at]).role in MEASURED
    ]
    keys = [at for at in facts.keys if at != facts.schema.time and _groups_rows(facts, at)]
    categories = [at for at in usable if _groups_rows(facts, at) and at not in keys]
    categories += [x.at for x in measures if x.has_few_values]
    is_one_series = timeline is not None and len(timeline.moments) == len(facts)
    return Layout(
        facts,
        rows=np.ones(len(facts), bool),
        measures=measures,
        categories=[*keys, *categories],
        flags=[at for at in usable if facts.measures[at].kind == "flag"],
        dates=[at for at in usable if facts.measures[at].kind == "date"],
        labels=[] if is_one_series else _labels(facts),
        timeline=timeline,
        moment=moment,
    )


def of_one_series(layout: Layout, whole: Schema, name: str, every: Sequence[str]) -> Layout:
    """Returns the layout of those rows of a table that share one measure, unit or currency.

    Each sentence says which that is, so that it can be checked against the whole table.
    """
    named = [x for x in layout.measures if x.schema.name != whole.columns[x.at].name]
    measures, opening = [], ""
    for measure in named or layout.measures:
        own = whole.columns[measure.at]
        schema = measure.schema
        if not named or schema.scale != own.scale:  # The check knows only an indicator's unit.
            schema = dataclasses.replace(schema, unit=own.unit, scale=own.scale)
        noun = measure.noun
        if not named:
            opening = f"in {name}" if measure.schema.unit != own.unit else f"for {name}"
        elif own.period or len(layout.facts.of_kind("number")) == 1:
            noun = names.noun_of_series(name, every, own.period)
        else:  # Its header tells it from the other columns of numbers: "rent estimate".
            noun = f"{names.noun_of_series(name, every, '').removesuffix(' value')} {own.name}"
        measures.append(dataclasses.replace(measure, schema=schema, noun=noun))
    return dataclasses.replace(layout, measures=measures, opening=opening)


def why_unused(facts: Facts, at: int) -> str | None:
    """Returns why no finding can be about a column, if none can."""
    column, schema = facts.columns[at], facts.measures[at]
    if not column.filled.any():
        return "it is empty"
    if schema.role in MEASURED:
        if not facts.has_only_numbers(at):
            odd = column.texts[int(np.argmax(column.filled & np.isnan(column.numbers)))]
            return f"its cell {odd!r} is no number"
        if np.nanmin(column.numbers) == np.nanmax(column.numbers) and len(facts) > 1:
            return "it has the same value in every row"
        if len(facts) > _FEWEST_COUNTED and (np.diff(column.numbers) == 1).all():
            return "it only counts the rows"
        if sum(x.name == schema.name and x.role in MEASURED for x in facts.measures) > 1:
            return "another column has the same name; give it one of its own with --schema"
        return None
    if len(column.groups) == 1:
        return "it has the same value in every row"
    if schema.kind in ("flag", "date") or _groups_rows(facts, at):
        return None
    reasons = {
        "identifier": IDENTIFIERS,
        "position": "it holds positions, such as ranks or coordinates, which are not averaged",
        "note": "it holds free text",
        "time": "its periods are not the time that the rows run over",
    }
    return schema.doubt or reasons.get(schema.role, "too few rows share a value to make groups")


def _groups_rows(facts: Facts, at: int) -> bool:
    schema = facts.measures[at]
    if schema.role in (*MEASURED, "note") or schema.kind in ("flag", "date"):
        return False
    most = _MOST_CODES if schema.kind == "number" else _MOST_GROUPS
    return 1 < len(facts.columns[at].groups) <= min(most, 0.6 * len(facts))


def _labels(facts: Facts) -> list[int]:
    """Returns the keys, or else a column of names that seldom repeat. A row's number is no name."""
    is_timed = facts.schema.time is not None
    keys = [at for at in facts.keys if not (is_timed and facts.measures[at].is_period)]
    keys = [at for at in keys if len(facts.columns[at].groups) > 1 or len(facts) == 1]
    if keys and not any(_counts_rows(facts, at) for at in keys):
        return keys
    for at in facts.of_kind("text"):
        is_varied = len(facts.columns[at].groups) > 0.6 * len(facts)
        # A category that seldom repeats, such as a driver's state, names only an event.
        role = facts.measures[at].role
        is_a_name = role == "name" or (role == "category" and (is_timed or _is_of_names(facts, at)))
        if is_a_name and is_varied and at != facts.schema.time:
            return [at]
    return []


def _is_of_names(facts: Facts, at: int) -> bool:
    return at == 0 or meanings.ends_in(facts.measures[at].name, "titles")


def _counts_rows(facts: Facts, at: int) -> bool:
    schema = facts.measures[at]
    is_unnamed = names.kind_of(schema) in _COUNTERS or not names.is_a_noun(schema)
    return schema.kind == "number" and is_unnamed
