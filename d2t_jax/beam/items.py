"""What flows between the Beam transforms."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import apache_beam as beam

from d2t_jax.api.json_rows import JsonRow
from d2t_jax.data.games.game import Game
from d2t_jax.data.tables.table import Table

BAD = "bad"  # The tag of every transform's second output.


@dataclass(frozen=True)
class Item:
    """A game or a table, with the fields of its row in the output.

    Attributes:
        record: What `d2t_jax.read` gives.
        fields: Whatever identifies the record. Each transform adds its own results to these.
    """

    record: Game | Table
    fields: JsonRow = field(default_factory=dict)

    def with_fields(self, fields: JsonRow) -> "Item":
        """Returns the item with more fields."""
        return Item(self.record, self.fields | fields)


class Results(NamedTuple):
    """The two outputs of a transform.

    Attributes:
        good: An `Item` for each record that went through.
        bad: A dict for each record or file that was refused: its fields, and `error`.
    """

    good: beam.PCollection
    bad: beam.PCollection


def refusal(fields: JsonRow, error: object) -> beam.pvalue.TaggedOutput:
    """Returns the element that sends a refused record to the second output."""
    return beam.pvalue.TaggedOutput(BAD, fields | {"error": str(error)})


def split(elements: beam.PCollection, step: beam.DoFn) -> Results:
    """Applies a step that may yield refusals, and returns both of its outputs."""
    # Beam would take the step's annotation, which includes refusals, for the first output's type.
    outputs = elements | beam.ParDo(step).with_output_types(Any).with_outputs(BAD, main="good")
    return Results(outputs.good, outputs[BAD])
