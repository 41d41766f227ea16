import contextlib
import csv
import gzip
import io
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax import InputError, read
from tests.made_up_tables import BRIDGES_CSV

CLEAN = BRIDGES_CSV.read_text(encoding="utf-8")


def _parse(text, **options):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "t.csv")).write_bytes(text.encode())
        return read(path, **options)


def _facts(tables):
    return [[(*cell.headers, cell.value) for cell in table.cells] for table in tables]


def test_each_row_is_a_table_of_its_filled_values():
    tables = _parse("Bridge,River,Opened\nAlder,,1907\nLarch,Marl,\n", title=" Ashwick ")
    assert _facts(tables) == [
        [("Bridge", "Alder"), ("Opened", "1907")],
        [("Bridge", "Larch"), ("River", "Marl")],
    ]
    assert {(table.title, table.corpus) for table in tables} == {("Ashwick", "csv")}


@pytest.mark.parametrize("rows", ["4,1-2", " 4 , 1 – 2", [4, 1, 2]])
def test_chosen_rows_and_columns_come_in_the_order_given(rows):
    tables = read(BRIDGES_CSV, rows=rows, columns=["length (M)", " RIVER"])
    assert _facts(tables) == [
        [("Length (m)", length), ("River", river)]
        for length, river in (("640", "Marl"), ("212", "Ember"), ("148", "Łęczna"))
    ]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",\n"),
        "\n" + CLEAN.replace("\n", "\n,,,,\n\n"),
        CLEAN.replace("Old Toll Bridge", '"Old Toll\r\nBridge"'),
        CLEAN.replace("ó", "o\u0301"),
        "Bridges of the county,,,,\n\nAs of May\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        "".join(f"{n - 1 if n else ''},{x}" for n, x in enumerate(CLEAN.splitlines(True))),
        CLEAN.replace("Larch", CLEAN.partition("\n")[0] + "\nLarch"),
    ],
)
@pytest.mark.parametrize("name", ["saved.txt", "saved.csv.gz"])
def test_files_as_people_save_them(text, name, tmp_path):
    data = gzip.compress(text.encode()) if name.endswith(".gz") else text.encode()
    (tmp_path / name).write_bytes(data)
    assert _facts(read(tmp_path / name)) == _facts(read(BRIDGES_CSV))


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("Name;Length, m\nAlder;2,5\nLarch;3\n", [("Name", "Alder"), ("Length, m", "2,5")]),
        ("Name;Length, m\nAlder;2,5\n", [("Name", "Alder"), ("Length, m", "2,5")]),
        ("Name,Notes\nAlder,a;b;c\n", [("Name", "Alder"), ("Notes", "a;b;c")]),
        ("Name\nAlder\n", [("Name", "Alder")]),
    ],
)
def test_a_value_may_hold_another_separator(text, facts):
    assert _facts(_parse(text))[0] == facts


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ('A,B\n"x\ny",1\n\nz\n', {}, "line 5: field B: missing"),
        ("A,B\nx,1,200\n", {}, "line 2: field 3: has no column"),
        ("Bridges,\nx,1\ny,2\n", {}, "line 2: field 2: .* remove any title"),
        ('A,B\nx,1\n"y,2\nz,3\n', {}, "line 3: not valid CSV"),
        (",B\nx,1\nx,2\n", {}, "line 1: field 1: .* no header"),
        ("A,B\n", {}, "holds no data rows"),
        ("A,B\nx,\n", {"columns": ["b"]}, "line 2: field B: empty"),
        ("A,B\nx,1\n", {"columns": ["C"]}, "line 1: has no column 'C'. Choose among 'A', 'B'"),
        ("A,B\nx,1\n", {"rows": "1-999999999999"}, "rows: there is no row 9+. Choose from 1 to 1"),
        ("A,B\nx,1\n", {"rows": [0]}, "rows: there is no row 0"),
        ("A,B\nx,1\n", {"rows": []}, "rows: none chosen"),
        ("A,B\nx,1\n", {"rows": "2-1"}, "rows: '2-1' is not"),
        ("A,B\nx,1\n", {"rows": "first"}, "rows: 'first' is not"),
    ],
)
def test_refusals(text, options, message):
    with pytest.raises(InputError, match=f"t.csv: {message}"):
        _parse(text, **options)


_VALUE = st.text('ab1"ł', min_size=1)


@given(st.lists(st.tuples(_VALUE, _VALUE, _VALUE), min_size=1), st.sampled_from(",;\t"))
def test_what_is_written_is_read_back(rows, delimiter):
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows(["ABC", *rows])
    assert _facts(_parse(file.getvalue())) == [list(zip("ABC", r, strict=True)) for r in rows]


@given(st.text('a ,;\t"\n\0'))
def test_any_text_is_read_or_refused(text):
    with contextlib.suppress(InputError):
        assert all(table.cells for table in _parse(text))


def test_a_target_column_of_sentences_is_the_reference_and_one_of_figures_a_cell():
    text = "Name,Target\nAlder,Alder is a bridge.\n"
    (table,) = _parse(text)
    assert table.references == ("Alder is a bridge.",) and "bridge" not in str(table.rows)
    assert [cell.value for cell in table.cells] == ["Alder"]
    for (other,) in (
        _parse("Name,Target\nAlder,1 200 000\n"),
        _parse(text, columns=["name", "target"]),
    ):
        assert len(other.cells) == 2 and not other.references
