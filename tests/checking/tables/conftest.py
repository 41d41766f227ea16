import csv
import functools
from pathlib import Path

from d2t_jax.checking.table_basis import basis_of_rows
from d2t_jax.data.tables.grid import Grid, Selection

MADE_UP = Path(__file__).with_name("made_up")


@functools.cache
def basis_of(table):
    """Returns the basis of a table in `made_up`, or of one that is given as CSV text."""
    text = table if "\n" in table else (MADE_UP / table).read_text("utf-8")
    headers, *rows = csv.reader(text.splitlines())
    return basis_of_rows(Selection(Grid.of(headers, rows), range(len(rows)), range(len(headers))))


def verdicts(table, text):
    return {claim.verdict for claim in basis_of(table).check(text).claims}


def contradicted(table, text):
    """Returns the words of each contradicted claim, with what is right."""
    claims = basis_of(table).check(text).claims
    return [(x.text, x.correct) for x in claims if x.verdict == "contradicted"]
