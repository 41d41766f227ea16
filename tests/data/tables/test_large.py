"""What is done another way for a large table must give what the plain way gives."""

import csv
import io

import numpy as np
import polars as pl
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from speed.large_table import write_orders

import d2t_jax as d2t
from d2t_jax.checking.relations import of_dates
from d2t_jax.cli import main
from d2t_jax.data.dates import Date
from d2t_jax.data.tables.cells import MANY, Cells
from d2t_jax.data.tables.column_types import typed_column
from d2t_jax.data.tables.csv_rows import read_rows
from d2t_jax.data.tables.csv_sheet import read_csv

ROWS = 20_000
_STEPS = np.arange(2 * MANY)


@pytest.fixture(scope="module")
def orders(tmp_path_factory):
    folder = tmp_path_factory.mktemp("orders")
    write_orders(ROWS, folder / "orders.csv", folder / "draft.md")
    return folder / "orders.csv", folder / "draft.md"


@pytest.mark.parametrize(
    "texts",
    [
        [*map(str, _STEPS / 8), "", "..", "1,200", "7 p", "-666666666", "1e3", "3"],
        [*(str(x).replace(".", ",") for x in _STEPS / 8), "1.200,5", "NaN"],
        [*map(str, np.datetime64("1999-12-25") + _STEPS), "", "2 Jan 2012"],
        [*map(str, np.datetime64("2024-02-28T00:00:00") + 97 * _STEPS), "2024-03-09 4:05 PM"],
        [*(f"Name {x}" for x in _STEPS), "NA", "", "Name 7"],
    ],
    ids=["numbers", "decimal commas", "dates", "times", "names"],
)
def test_polars_reads_many_cells_as_python_reads_few(texts):
    plain, notices = typed_column("x", Cells.of(texts))
    tuned, own = typed_column("x", Cells.of_series(pl.Series(texts)))
    assert (tuned.schema, list(tuned.texts), own) == (plain.schema, list(plain.texts), notices)
    np.testing.assert_allclose(tuned.numbers, plain.numbers, rtol=1e-15)


def _or_message(read):
    try:
        return list(read())
    except d2t.InputError as error:
        return str(error)


@given(st.text('ab ,;"\n\t\x1b\xa0\ufeff', max_size=40))
def test_polars_splits_a_file_as_the_csv_module_does(text):
    expected = _or_message(lambda: read_rows(text, "t.csv"))
    assert _or_message(lambda: read_csv(text, "t.csv").rows()) == expected


@given(st.lists(st.lists(st.text('a,"\n ', max_size=4), min_size=2, max_size=3), max_size=6))
def test_polars_reads_quoted_values_as_the_csv_module_does(rows):
    csv.writer(file := io.StringIO(), lineterminator="\n").writerows(rows)
    expected = _or_message(lambda: read_rows(file.getvalue(), "t.csv"))
    assert _or_message(lambda: read_csv(file.getvalue(), "t.csv").rows()) == expected


def test_a_large_table_acts_as_a_list_and_its_names_are_found(orders):
    tables = d2t.read(orders[0])
    assert (len(tables), tables[-1].cells[0].value) == (ROWS, f"A-{100_000 + ROWS - 1}")
    assert list(tables[5:7]) == d2t.read(orders[0], rows="6-7")
    quantity = int(tables[7].cells[4].value)
    for stated, verdict in ((quantity, "supported"), (quantity + 1, "contradicted")):
        (claims,) = d2t.check(tables, [f"Order A-100007 had a quantity of {stated}."])
        assert [claim.verdict for claim in claims] == [verdict]


def test_a_large_tables_page_has_the_rows_that_the_claims_use(orders, tmp_path):
    page = tmp_path / "page.html"
    assert CliRunner().invoke(main, ["check", *map(str, orders), "--strict"]).exit_code == 0
    assert CliRunner().invoke(main, ["report", *map(str, orders), f"--out={page}"]).exit_code == 0
    html = page.read_text(encoding="utf-8")
    assert f">A-{100_000 + ROWS // 2}<" in html and "of 20,000 rows" in html
    assert html.count("<tr") < 200


@pytest.mark.parametrize("relation", ["=", "<", ">="])
@pytest.mark.parametrize("stated", [Date(2024), Date(2024, 2), Date(2023, 12, 31), Date(0, 2, 3)])
def test_many_dates_are_compared_as_few_are(relation, stated):
    few = np.array([20231231.5, 20240000, 20240200, 20240203, 20240204.25])
    many = of_dates(np.tile(few, 5000), relation, stated)
    assert (many == np.tile(of_dates(few, relation, stated), 5000)).all()
