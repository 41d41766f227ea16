"""What every describer does, and the description of a candidate that one has chosen."""

from collections.abc import Sequence
from typing import Protocol

from d2t_jax.checking.table_basis import basis_of_row
from d2t_jax.checking.table_coverage import coverage
from d2t_jax.data.tables.table import Table
from d2t_jax.nn.search.variety import Variety
from d2t_jax.proedit.beams import Beam, Candidate
from d2t_jax.writing.tables.description import Description


class Describer(Protocol):
    """One way of decoding."""

    def __call__(self, tables: Sequence[Table], /) -> list[Description]:
        """Returns a description of each table, in order."""
        ...


def description_of(
    beam: Beam, ranked: Sequence[Candidate], variety: Variety, *, plain: bool = False
) -> Description:
    """Returns the first of `ranked` with the cells that it covers, and the next as alternatives."""
    best = ranked[0]
    covered, missed = coverage(beam.table, basis_of_row(beam.table).check(best.text))
    return Description(
        text=best.text,
        second_part=best.second_part,
        covered=covered,
        missed=missed,
        plain=plain,
        input_cut=beam.input_cut,
        text_cut=best.is_cut,
        alternatives=variety.alternatives(candidate.text for candidate in ranked),
    )
