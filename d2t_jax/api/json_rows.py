"""The rows of JSON Lines that `d2t generate`, `d2t check` and the Beam transforms write."""

import dataclasses
import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from d2t_jax.api.reviewing import Review
    from d2t_jax.checking.claims import Claim
    from d2t_jax.data.tables.table import Cell
    from d2t_jax.writing.games.summary import Summary
    from d2t_jax.writing.tables.description import Description
    from d2t_jax.writing.tables.summary import Overview

JsonRow = dict[str, Any]


def json_line(row: Mapping[str, object]) -> str:
    """Returns a row as one line of JSON, with letters outside ASCII left as they are."""
    return json.dumps(row, ensure_ascii=False)


def summary_row(summary: "Summary") -> JsonRow:
    """Returns the fields of a game's report, without its tokenised form."""
    fields = _without_empty_alternatives(vars(summary)).items()
    row = {name: value for name, value in fields if name != "line" and value is not None}
    return row | {"hold": bool(summary.hold_reasons)}


def description_row(description: "Description") -> JsonRow:
    """Returns the fields of a table's text."""
    cells = {"covered": _cells(description.covered), "missed": _cells(description.missed)}
    return _without_empty_alternatives(vars(description) | cells)


def overview_row(overview: "Overview") -> JsonRow:
    """Returns the fields of a table's summary. Each paragraph is a list of its findings."""
    paragraphs = [
        [{"kind": x.kind, "facts": x.facts, "text": x.text} for x in paragraph.findings]
        for paragraph in overview.paragraphs
    ]
    return vars(overview) | {"paragraphs": paragraphs}


def _without_empty_alternatives(row: JsonRow) -> JsonRow:
    return {name: value for name, value in row.items() if name != "alternatives" or value}


def _cells(cells: Sequence["Cell"]) -> list[JsonRow]:
    return [
        {"row": cell.row, "column": cell.column, "headers": cell.headers, "value": cell.value}
        for cell in cells
    ]


def review_row(review: "Review", reading: str | None = None) -> JsonRow:
    """Returns what the check found in a text. `reading` says how a table's texts were taken."""
    claims = [
        _claim_fields(claim) | {"sentence": sentence, "accepted": at in review.accepted}
        for at, (claim, sentence) in enumerate(
            zip(review.claims, review.claim_sentences, strict=True)
        )
    ]
    row: JsonRow = {
        "claims": claims,
        "sentences": review.sentences,
        "sentences_read": review.sentences_read,
        "other_data": review.is_about_other_data,
    }
    if reading:
        row["reading"] = reading
    if review.omitted is not None:
        row["omitted"] = [
            {"about": x.about, "cells": list(map(vars, x.cells))} for x in review.omitted
        ]
    if review.changes is not None:
        row |= {"text": review.text, "changes": [x._asdict() for x in review.changes]}
    return row


def _claim_fields(claim: "Claim") -> JsonRow:
    from d2t_jax.checking.statements import as_json  # `d2t --help` loads this module.

    fields = {field.name: getattr(claim, field.name) for field in dataclasses.fields(claim)}
    statement = as_json(claim.statement) if claim.statement else None
    return fields | {"cells": list(map(vars, claim.cells)), "statement": statement}
