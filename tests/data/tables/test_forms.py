"""One table as CSV, Parquet, a workbook, a frame, dicts and standard input."""

import csv
import datetime
import gzip
import io
import json
import subprocess
import sys
from pathlib import Path

import openpyxl
import polars as pl
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import d2t_jax as d2t
from d2t_jax.cli import main
from tests.data.tables.conftest import read_with_warnings

EXAMPLES = Path(__file__).parents[3] / "examples"
HEADERS = ("product", "launched", "units sold", "price", "in stock")
ROW = st.tuples(
    st.sampled_from(["Lamp", "Desk, oak", 'Rug "Fez"', "Stół", " Tin  box"]),
    st.none() | st.dates(datetime.date(1990, 1, 1), datetime.date(2030, 1, 1)),
    st.none() | st.integers(0, 10**7),
    st.none() | st.integers(1, 10**6).map(lambda cents: cents / 100),
    st.booleans(),
)


def workbook(path, rows, formats=None, title="Sheet"):
    book = openpyxl.Workbook()
    book.active.title = title
    for row in rows:
        book.active.append(row)
    for column, form in (formats or {}).items():
        for cell in book.active[column]:
            cell.number_format = form
    book.save(path)
    return path


def texts(source):
    tables = read_with_warnings(source).tables
    return [x.text for x in d2t.load("template").generate(tables)], d2t.summarize(tables).text


@settings(max_examples=12, deadline=None)
@given(data=st.lists(ROW, min_size=2, max_size=6))
def test_the_same_table_gives_the_same_text_in_every_form(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("forms")
    rows, records = [HEADERS, *data], [dict(zip(HEADERS, row, strict=True)) for row in data]
    frame = pl.DataFrame(records)
    frame.write_parquet(folder / "t.parquet")
    forms = [frame, frame.lazy(), folder / "t.parquet", workbook(folder / "t.xlsx", rows)]
    for name, separator in (("t.csv", ","), ("t.tsv", "\t")):
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=separator).writerows(rows)
        forms.append(folder / name)
    frame.write_csv(folder / "comma.csv", separator=";", decimal_comma=True)
    expected = texts(records)
    for form in (*forms, folder / "comma.csv"):
        assert texts(form) == expected, form


def test_pandas_and_arrow_frames():
    pandas = pytest.importorskip("pandas")
    path = EXAMPLES / "shop_sales.csv"
    frame = pandas.read_csv(path, thousands=",", parse_dates=["launch_date"])
    forms = [frame, frame.set_index("product"), frame.convert_dtypes(), frame.astype(object)]
    assert all(texts(form) == texts(path) for form in forms)
    by_year = pandas.DataFrame({"sales": [1, 2]}, index=[2020, 2021])
    assert read_with_warnings(by_year).spoken("year") == ["2020", "2021"]
    with pytest.raises(d2t.InputError, match="path: is a Series"):
        d2t.read(by_year["sales"])
    assert texts(pytest.importorskip("pyarrow").Table.from_pandas(frame)) == texts(path)


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    rows = [
        ["Shops, by quarter"],
        [],
        ["shop", "opened", "margin", "rent", "zip", "month"],
        ["Alder", datetime.datetime(2021, 3, 4), 0.125, 1200.5, 2134, datetime.date(2024, 1, 1)],
        ["Birch", datetime.datetime(2019, 7, 9), 0.07, 980, 10001, datetime.date(2024, 5, 1)],
        [],
        ["Source: the ledger"],
    ]
    formats = {"C": "0.0%", "D": "[$€-407]#,##0.00", "E": "00000", "F": "mmm yyyy"}
    table = read_with_warnings(workbook(tmp_path / "t.xlsx", rows, formats))
    first = [column.spoken(0) for column in table.grid.columns]
    assert first == ["Alder", "March 4, 2021", "12.5%", "€1,200.50", "02134", "January 2024"]
    assert table.spoken("margin")[1] == "7%"
    assert [warning.partition(":")[0] for warning in table.warnings] == ["line 1", "line 7"]


def test_a_table_may_start_anywhere_on_its_sheet(tmp_path):
    rows = [[], [None, None, "shop", "sales"], [None, None, "Alder", 5], [None, None, "Birch", 7]]
    assert read_with_warnings(workbook(tmp_path / "t.xlsx", rows)).keys() == ["shop"]


def test_a_sheet_is_chosen_by_its_name(tmp_path):
    path = workbook(tmp_path / "t.xlsx", [["shop", "sales"], ["Alder", 5]], title="North")
    book = openpyxl.load_workbook(path)
    for row in (["shop", "sales"], ["Birch", 7]):
        (book["South"] if "South" in book else book.create_sheet("South")).append(row)
    book.create_sheet("Notes", 0).append(["Made on Monday"])
    book.save(path)
    assert "'North': is read, and not 'Notes', 'South'" in read_with_warnings(path).warnings[0]
    result = CliRunner().invoke(main, ["generate", str(path), "--sheet=south", "--model=template"])
    assert (result.stdout.split()[0], result.stderr) == ("Birch", "")
    with pytest.raises(d2t.InputError, match=r"no sheet 'East'.+Choose among 'Notes', 'North'"):
        d2t.read(path, sheet="East")


def test_a_formula_that_was_never_calculated_is_refused(tmp_path):
    path = workbook(tmp_path / "t.xlsx", [["shop", "sales"], ["Alder", "=2+3"]])
    with pytest.raises(d2t.InputError, match="cell B2: its formula has never been calculated"):
        d2t.read(path)


def test_a_box_score_is_a_game_in_every_form(tmp_path):
    path = EXAMPLES / "nba_box_score.csv"
    frame = pl.read_csv(path, infer_schema=False)
    book = workbook(tmp_path / "box.xlsx", [frame.columns, *frame.rows()])
    assert d2t.read(frame) == d2t.read(book) == d2t.read(path)


@pytest.mark.parametrize("form", ["csv", "gzip", "parquet"])
def test_standard_input(form):
    path = EXAMPLES / "shop_sales.csv"
    pl.read_csv(path).write_parquet(parquet := io.BytesIO())
    data = path.read_bytes()
    piped = {"csv": data, "gzip": gzip.compress(data), "parquet": parquet.getvalue()}[form]
    result = CliRunner().invoke(main, ["generate", "-", "--summary"], input=piped)
    assert result.stdout == d2t.summarize(d2t.read(path)).text + "\n"


@pytest.mark.parametrize(
    ("contents", "options", "message"),
    [
        (b"PAR1\x15broken", {}, "is not a whole Parquet file"),
        (b"PK\x03\x04broken", {}, "is not a whole .xlsx workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", {}, "old or password-protected Excel file"),
        (b"a,b\nx,1\n", {"sheet": "North"}, "is no .xlsx workbook"),
    ],
)
def test_files_that_are_refused(contents, options, message, tmp_path):
    (tmp_path / "t").write_bytes(contents)
    with pytest.raises(d2t.InputError, match=message):
        d2t.read(tmp_path / "t", **options)


@pytest.mark.parametrize("source", [5, {"a": [1]}, [], [{}], pl.DataFrame({"a": []}), None])
def test_objects_that_are_refused(source):
    with pytest.raises(d2t.InputError):
        d2t.read(source)


def test_games_load_no_polars():
    paths = json.dumps([str(EXAMPLES / name) for name in ("nba_game.json", "nba_box_score.csv")])
    code = (
        f"import sys, d2t_jax as d2t, d2t_jax.cli\nfor path in {paths}:\n"
        "    d2t.check(d2t.read(path), ['They won.'])\n"
        "print(sorted({'polars', 'openpyxl'} & {*sys.modules}))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
