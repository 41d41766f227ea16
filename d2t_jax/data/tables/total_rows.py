"""Finds the rows of a table that total or group others, and would be counted twice."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from d2t_jax.data.tables.columns import Column
from d2t_jax.data.tables.meanings import DATA, has
from d2t_jax.data.tables.schema import MEASURED, Schema

# "Total", "North subtotal", "All ages" or "National average", but not "Will Rogers World".
_TOTAL = (
    r"(?i)^(?:(?:grand |sub-?)?totals?\b.*|.*\b(?:sub)?totals?:?|all(?: [a-z]+){0,3}|both(?: \w+)?"
    r"|overall|sum|combined|(?:\w+ )?(?:average|mean)|national|nationwide|world(?:wide)?|global)$"
)
_SURE = re.compile(r"(?i)(?:grand total|sub-?total|totals?):?")
_GROUPS, _REGIONS = ("(?i)" + DATA["places"][x].replace("\n", "") for x in ("groups", "regions"))
_MEMBERS = {whole: members.split("|") for whole, members in DATA["members"].items()}
_SHORT_NAMES = {
    "US": "United States",
    "U.S.": "United States",
    "USA": "United States",
    "UK": "United Kingdom",
}
_KNOWN_PLACES = {*_MEMBERS, *_SHORT_NAMES, *(x for members in _MEMBERS.values() for x in members)}
_KNOWN = "^(?:{})$".format("|".join(sorted(_KNOWN_PLACES)).replace(".", r"\."))
_MOST_NAMED = 200  # With more names like a total's, they are the names of ordinary things.
_MOST_LABELS = 6  # Of the columns of text, so many are searched.

Found = Iterator[tuple[np.ndarray, str]]  # Some rows, and why they are taken for totals.


def total_rows(columns: Sequence[Column], schema: Schema) -> dict[int, str]:
    """Returns each row that totals others, with the reason."""
    figures = [column for column in columns if column.schema.role in MEASURED]
    labels = [
        column
        for at, column in enumerate(columns)
        if at != schema.measured_by and _is_a_label(column)
    ]
    labels = labels[:_MOST_LABELS]
    if not (figures and labels):
        return {}
    found: dict[int, str] = {}
    is_data = np.ones(len(labels[0].codes), bool)

    def add(totals: Found) -> None:
        for rows, reason in totals:
            found.update(dict.fromkeys(rows[is_data[rows]].tolist(), reason))
            is_data[rows] = False

    for label in labels:
        add(_groups_of_places(label, figures))
    for label in labels:
        add(_called_totals(label, figures, is_data))
    last = len(is_data) - 1
    is_unnamed = not any(label.filled[last] for label in labels[:2])
    if is_unnamed and last > 1 and _sums_up(figures, [last], np.flatnonzero(is_data[:last])):
        add(iter([(np.array([last]), "it has no name, and is the total of the others")]))
    for label in (columns[at] for at in schema.keys if columns[at] in labels):
        add(_unmarked_total(label, figures, is_data))
    return dict(sorted(found.items())) if is_data.any() else {}


def _is_a_label(column: Column) -> bool:
    is_worded = column.kind in ("text", "date") and column.schema.role != "note"
    return is_worded and len(column.names) > 1


def _called_totals(label: Column, figures: Sequence[Column], is_data: np.ndarray) -> Found:
    """Yields the rows that are called totals, if their figures or their place bear that out."""
    named = label.texts.matching(_TOTAL)
    if len(named) > _MOST_NAMED or len(named) == len(label.names) or not named:
        return
    is_named = np.isin(label.codes, list(named))
    others = np.flatnonzero(is_data & ~is_named)
    for code, name in named.items():
        rows, reason = np.flatnonzero(is_data & (label.codes == code)), f"{name!r} is a total"
        if not len(rows):
            continue
        if len(rows) > 1:
            # One value of a category, such as "All ages", that has a row wherever the others do.
            is_crossed = len(rows) >= 0.9 * label.texts.counts.max()
            is_likely = is_crossed and re.match(r"(?i)all\b|both|overall|national", name)
            is_marked = re.search(r"(?i)(?<!,) (?:sub)?total$", name) or _SURE.fullmatch(name)
            is_a_grade = name.lower().endswith(("average", "mean"))  # As between good and poor.
            is_a_sum = not is_a_grade and _sums_up(figures, rows, others, may_be_mean=False)
            if is_likely or is_marked or is_a_sum:
                yield rows, reason
            continue
        # A subtotal covers the rows since the last one, or up to the next.
        row = int(rows[0])
        start = np.flatnonzero(is_named[:row]).max(initial=-1)
        end = row + 1 + np.flatnonzero(is_named[row + 1 :]).min(initial=len(is_named))
        blocks = (
            others,
            others[(start < others) & (others < row)],
            others[(row < others) & (others < end)],
        )
        is_closing = not len(others) or row > others[-1]
        is_sure = _SURE.fullmatch(name) and (is_closing or name.lower() != "total")
        may_be_mean = is_closing or " " not in name or name.lower().endswith(("average", "mean"))
        if is_sure or any(_sums_up(figures, rows, x, may_be_mean=may_be_mean) for x in blocks):
            yield rows, reason


def _sums_up(
    figures: Sequence[Column],
    rows: Sequence[int] | np.ndarray,
    block: np.ndarray,
    *,
    may_be_mean: bool = True,
) -> bool:
    """Returns whether a figure of the rows is the total or mean of a block's, within 0.5%."""
    for column in figures:
        own, numbers = np.nansum(column.numbers[rows]), column.numbers[block]
        total, count = np.nansum(numbers), np.count_nonzero(~np.isnan(numbers))
        is_mean = may_be_mean and count > 1 and np.isclose(own * count, total, 0.005)
        if total and (is_mean or np.isclose(own, total, 0.005)):
            return True
    return False


def _groups_of_places(label: Column, figures: Sequence[Column]) -> Found:
    """Yields the World, groups of countries among countries, and a nation among its states."""
    if label.kind != "text":
        return
    cells = label.texts
    known = cells.matching(_KNOWN)
    present = set(known.values())
    world = cells.matching(r"(?i)^world(?: total)?$")
    if not (present or has(label.schema.name, "places")):
        return
    is_of_countries = (
        bool(present - _MEMBERS.keys() - _SHORT_NAMES.keys()) or "country" in label.schema.name
    )
    groups = cells.matching(_GROUPS) if is_of_countries else {}
    regions = cells.matching(_REGIONS)
    regions = {x: name for x, name in regions.items() if name not in DATA["places"]["not_regions"]}
    wholes = {}
    for code, name in known.items():
        least = 1 if code in regions else 2
        if len(present.intersection(_MEMBERS.get(_SHORT_NAMES.get(name, name), ()))) >= least:
            wholes[code] = name
    if is_of_countries and (world or groups or wholes.keys() & regions.keys()):
        wholes |= groups | regions
    # Beside the United States and China, the European Union repeats nothing.
    is_alone = len(wholes) == 1 and wholes.keys() <= groups.keys() | regions.keys()
    if (
        is_alone
        and re.match("(?i)eu", min(wholes.values()))
        and present.isdisjoint(_MEMBERS["Europe"])
    ):
        wholes = {}
    is_world = np.isin(label.codes, list(world))
    parts = np.flatnonzero(~is_world)
    if len(wholes) + len(world) >= len(cells.names) or (
        world and _sums_up(figures, np.flatnonzero(is_world), parts, may_be_mean=False)
    ):
        wholes = {}
    # Among the sections of a newspaper, "World" is a row like any other.
    is_of_places = is_of_countries or regions or has(label.schema.name, "regions")
    for code, name in {**wholes, **(world if is_of_places else {})}.items():
        yield np.flatnonzero(label.codes == code), f"{name!r} is a group of places"


def _unmarked_total(label: Column, figures: Sequence[Column], is_data: np.ndarray) -> Found:
    """Yields the rows of one name, if a large figure of theirs is just that of all the others."""
    rows = np.flatnonzero(is_data & label.filled)
    for column in figures[:3] if label.kind == "text" and len(label.names) > 4 else ():
        sums = np.bincount(label.codes[rows], np.nan_to_num(column.numbers[rows]))
        if len(sums) and sums.min() >= 0 and sums.max() >= 1000 and np.count_nonzero(sums) > 4:
            code = int(sums.argmax())
            is_round = not sums[code] % 50  # Round figures add up to one another by chance.
            if not is_round and np.isclose(2 * sums[code], sums.sum(), 1e-5):
                reason = f"{label.names[code]!r} is the total of the others"
                yield np.flatnonzero(label.codes == code), reason
                return
