"""PlanGen's content plans: the order in which a text tells a table's titles and cells."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from d2t_jax.data.tables.table import Table

MOST_SLOTS = 32  # A table's later cells are in no plan. The writer still reads them.
Order = tuple[int, ...]  # The slots that a text tells, by their index in `slots_of`.


class Slot(NamedTuple):
    """A title or a cell. A plan names it by its `key`."""

    key: str
    value: str


def slots_of(table: Table) -> list[Slot]:
    """Returns the titles and the highlighted cells that a plan can order."""
    slots = [Slot("page", table.title), *(Slot("section", title) for title in table.sections)]
    for cell in table.cells:
        header = (cell.column_headers or cell.row_headers or ("",))[-1]
        slots.append(Slot(" ".join(header.split()) or "cell", cell.value))
    return [slot for slot in slots if slot.value.strip()][:MOST_SLOTS]


def order_in(text: str, slots: Sequence[Slot]) -> Order:
    """Returns the slots that a text tells, in its order. This is the plan that is trained on.

    A text tells a slot if it has at least half of the value's words, and does so at the longest.
    """
    words = _words(text)
    places = {}
    for index, slot in enumerate(slots):
        own = _words(slot.value)
        told = [word for word in own if word in words]
        if told and 2 * len(told) >= len(own):
            places[index] = words.index(max(told, key=len))
    return tuple(sorted(places, key=places.__getitem__))


def planned_source(source: str, keys: Sequence[str]) -> str:
    """Returns what the writer reads. The plan leads, so that cutting a long table spares it."""
    return f"plan: {' ; '.join(keys)} || {source}"


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
