"""What a user's schema states about a table. Whatever it leaves out is inferred."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from d2t_jax.data.tables.headers import Unit
from d2t_jax.data.tables.schema import Adding, Grain, Kind, Role


@dataclass(frozen=True, kw_only=True)
class StatedColumn:
    """The attributes of a `ColumnSchema` that are stated. The others are None.

    Attributes:
        where: Opens a message about this column's part of the schema.
        has_no_unit: The schema says so, whatever the header seems to say.
        flags: The cells that mean yes and no, each with 1 or 0.
    """

    where: str = ""
    name: str | None = None
    kind: Kind | None = None
    role: Role | None = None
    adds_up: Adding | None = None
    unit: Unit | None = None
    has_no_unit: bool = False
    scale: float | None = None
    decimals: int | None = None
    grain: Grain | None = None
    other_names: tuple[str, ...] = ()
    missing: tuple[str, ...] | None = None
    decimal_mark: str | None = None
    date_format: str | None = None
    flags: Mapping[str, float] = field(default_factory=dict)
    phrase: str = ""
    fills_down: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Stated:
    """The parts of a `Schema` that are stated. Columns are known by their headers.

    Attributes:
        where: Opens a message about the schema.
        time: The header of that column, or "" if the table has none. So is `measured_by`.
        total_rows: Each gives the values, by header, that mark some rows as totals.
    """

    where: str = ""
    columns: Mapping[str, StatedColumn] = field(default_factory=dict)
    title: str = ""
    row_noun: str | None = None
    keys: tuple[str, ...] | None = None
    time: str | None = None
    measured_by: str | None = None
    total_rows: tuple[Mapping[str, str], ...] | None = None
