"""Tables as spreadsheets lay them out and as pandas stores them, and slips in a schema."""

import datetime
import json
import re
import zipfile

import openpyxl
import polars as pl
import pytest

import d2t_jax as d2t
from d2t_jax.data.tables.descriptor import descriptor_of
from tests.data.tables.conftest import read_with_warnings
from tests.data.tables.test_forms import texts, workbook

STORES = "store,sales\nAlder,10\nBirch,20\nCedar,35\n"


def merged(path, rows, *ranges):
    book = openpyxl.load_workbook(workbook(path, rows))
    for cells in ranges:
        book.active.merge_cells(cells)
    book.save(path)
    return path


def test_a_merged_label_is_in_each_of_its_rows_and_a_merged_number_in_one(tmp_path):
    rows = [
        ["region", "store", "sales", "rent"],
        ["North", "Alder", 10, 7],
        [None, "Birch", 20, None],
        ["South", "Cedar", 25, 3],
        [None, "Dale", 1, 4],
    ]
    table = read_with_warnings(merged(tmp_path / "t.xlsx", rows, "A2:A3", "A4:A5", "D2:D3"))
    assert table.spoken("region") == ["North", "North", "South", "South"]
    assert table.spoken("rent") == ["7", "", "3", "4"]
    assert table.warnings[0].startswith("lines 2-3: a number merged")
    assert table.verdicts("The North had total sales of 10.") == {"contradicted"}


PIVOT = "region,store,sales\nNorth,Alder,10\n,Birch,20\nSouth,Cedar,25\n,Dale,1\n"
PIVOTS = [
    PIVOT,
    PIVOT.replace("region", "owner").replace("Alder,10\n,Birch,20", "Alder,10\n,Birch,15\n,Elm,5"),
    "region,year,sales\nNorth,2020,10\n,2021,20\nSouth,2020,25\n,2021,1\n",
    "region,store,sales\nNorth,Alder,10\n,Birch,20\nSouth,Cedar,25\nEast,Dale,1\n",
    "region,store,sales\nNorth,,30\n,Alder,10\n,Birch,20\nSouth,,26\n,Cedar,25\n,Dale,1\n",
    "region,store,sales\nNorth,Alder,10\n,Birch,20\nNorth Total,,30\nSouth,Cedar,25\n,Dale,1\n"
    "South Total,,26\nGrand Total,,56\n",
    "region,town,store,sales\nNorth,Ash,Alder,10\n,,Birch,15\n,Oak,Elm,5\nSouth,Yew,Cedar,25\n",
]


@pytest.mark.parametrize("text", PIVOTS)
def test_a_pivot_table_is_refused_with_a_schema_that_reads_it(text, read):
    with pytest.raises(d2t.InputError, match="may mean the label above it") as refusal:
        read(text)
    schema = json.loads(re.search(r"\{.*\}", str(refusal.value))[0])
    table = read(text, schema=schema)
    assert table.verdicts("The North had total sales of 30.") == {"supported"}
    assert table.verdicts("The North had total sales of 10.") == {"contradicted"}


@pytest.mark.parametrize(
    ("fills_down", "regions"),
    [(True, ["North", "North", "South", "South"]), (False, ["North", "", "South", ""])],
)
def test_a_schema_says_what_empty_labels_mean(fills_down, regions, read):
    table = read(PIVOT, schema={"fields": [{"name": "region", "fillDown": fills_down}]})
    assert table.spoken("region") == regions
    assert read(PIVOT, schema=descriptor_of(table.grid)).spoken("region") == regions


def test_a_missing_name_is_no_pivot_table(read):
    table = read("store,town,sales\nAlder,Ash,10\n,Oak,20\nCedar,Ash,25\nDale,Yew,1\n")
    assert table.spoken("store") == ["Alder", "", "Cedar", "Dale"]


@pytest.mark.parametrize("error", ["#DIV/0!", "#REF!", "#N/A", "#SPILL!", "Err:502", "#####"])
def test_a_spreadsheets_error_leaves_no_total_or_mean(error, read):
    text = f"store,sales\nAlder,10\nBirch,{error}\nCedar,35\nDale,3\n"
    table = read(text)
    assert repr(error) in table.warnings[0]
    assert table.verdicts("Total sales were 48.") == {"unsupported"}
    assert table.verdicts("Average sales were 16.") == {"unsupported"}
    assert table.verdicts("Cedar had sales of 35.") == {"supported"}
    assert not re.search("48|16|%", d2t.summarize(table.tables).text)
    listed = read(text, schema={"fields": [{"name": "sales", "missingValues": [error]}]})
    assert listed.verdicts("Total sales were 48.") == {"supported"}


def test_an_error_in_a_workbook_is_read_as_in_a_csv_file(tmp_path):
    rows = [["store", "sales"], ["Alder", 10], ["Birch", "#DIV/0!"], ["Cedar", 35]]
    path = workbook(tmp_path / "t.xlsx", rows)
    table = read_with_warnings(path)
    assert "'#DIV/0!'" in table.warnings[0]
    assert table.verdicts("Total sales were 45.") == {"unsupported"}


def test_serial_dates_and_a_name_in_the_last_column(read):
    table = read("Price,Sales,Opened,Store\n4.5,43845,43845,Alder\n3,43900,43900,Birch\n")
    assert table.spoken("Opened") == ["January 15, 2020", "March 10, 2020"]
    assert table.spoken("Sales") == ["43,845", "43,900"]
    assert table.keys() == ["Store"]


def test_a_figure_is_checked_in_the_unit_that_its_series_names(read):
    table = read(
        "country,indicator,value\nArdenia,Population,5100000\nArdenia,Inflation (annual %),5.2\n"
        "Belmora,Population,31500000\nBelmora,Inflation (annual %),9.9\n"
    )
    assert table.verdicts("Belmora had the highest inflation, at 9.9%.") == {"supported"}
    assert table.verdicts("Belmora had the highest inflation, at 8.9%.") != {"supported"}


def test_a_spacer_column_gets_no_note(read):
    table = read("store,,sales\nAlder,,10\nBirch,,20\nCedar,,35\n")
    assert (table.warnings, d2t.summarize(table.tables).left_out) == ([], {})


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("store,sales,,staff\n,online,shop,\nAlder,1,2,3\nBirch,5,6,7\n", ["staff"]),
        ("store,sales,\n,online,shop\nAlder,1,2\nBirch,5,6\n", []),
    ],
)
def test_a_header_of_two_tiers(text, last, read):
    headers = [column.header for column in read(text).grid.columns]
    assert headers == ["store", "sales online", "sales shop", *last]


@pytest.mark.parametrize("title", ["", "Products\n"])
def test_a_second_table_is_refused(title, read):
    with pytest.raises(d2t.InputError, match=r"line \d: seems to be the header of a second table"):
        read(f"{STORES}\n{title}product,units\nLamp,500\nDesk,700\n")
    assert len(read(f"{STORES}\nDale,unknown\nElm,5\n").tables) == 5


def test_a_last_row_whose_name_opens_like_a_note_is_kept(read):
    table = read("film,genre,gross\nMoth,Horror,5\nReef,Horror,7\nNotes on Rain,Drama,\n")
    assert table.spoken("film")[-1] == "Notes on Rain"


def test_the_zeros_that_a_program_stores_for_its_formulas_are_refused(tmp_path):
    source = workbook(tmp_path / "t.xlsx", [["store", "units", "sales"], ["Alder", 5, "=B2*2"]])

    def with_result(result):
        path = tmp_path / f"{result}.xlsx"
        with zipfile.ZipFile(source) as old, zipfile.ZipFile(path, "w") as new:
            for name in old.namelist():
                xml = old.read(name).decode()
                for empty in ("<v></v>", "<v/>", "<v />"):
                    xml = xml.replace(empty, f"<v>{result}</v>")
                new.writestr(name, xml)
        return path

    with pytest.raises(d2t.InputError, match="cell C2: its formula has never been calculated"):
        d2t.read(with_result(0))
    assert read_with_warnings(with_result(10)).spoken("sales") == ["10"]


@pytest.mark.parametrize(
    ("form", "spoken"),
    [
        ("[$R$-416] #,##0", "12"),
        ('"HK$"#,##0', "12"),
        ("#,##0 [$CHF]", "12 CHF"),
        ('0" kg"', "12 kg"),
        ('0,"kg"', "12"),
        ('0"%"', "12%"),
        ("[$-409]0", "12"),
        ("\\$0", "$12"),
        ('_("$"* #,##0_);_("$"* \\(#,##0\\)', "$12"),
    ],
)
def test_the_unit_of_a_number_format(form, spoken, tmp_path):
    path = workbook(tmp_path / "t.xlsx", [["store", "stock"], ["Alder", 12]], {"B": form})
    assert read_with_warnings(path).spoken("stock") == [spoken]


def test_what_pandas_stores_reads_as_its_frame(tmp_path):
    pandas, arrow = pytest.importorskip("pandas"), pytest.importorskip("pyarrow")
    sales = pandas.DataFrame({"sales": [1, 5, 9]})
    stores = sales.assign(store=["Alder", "Birch", "Birch"], town=["Ash", "Elm", "Oak"])
    frames = [
        sales.set_axis(pandas.RangeIndex(2020, 2023, name="year")),
        sales.set_axis(pandas.RangeIndex(2020, 2023)),
        stores.set_index("town"),
        stores.groupby("store").agg({"sales": ["sum", "mean"]}),
        *(sales.assign(period=pandas.period_range("2024", periods=3, freq=x)) for x in "YQMD"),
    ]
    for frame in frames:
        frame.to_parquet(path := tmp_path / "t.parquet")
        assert texts(path) == texts(arrow.Table.from_pandas(frame)) == texts(frame)


def test_nested_values_and_durations_read_alike_in_every_form():
    wait = datetime.timedelta(minutes=5)
    records = [
        {"store": "Alder", "place": {"town": "Ash", "floors": 2}, "wait": wait},
        {"store": "Birch", "place": None, "wait": 2 * wait},
    ]
    assert read_with_warnings(records).spoken("place.town") == ["Ash", ""]
    assert texts(records) == texts(pl.DataFrame(records))
    assert texts(records) == texts(pytest.importorskip("pandas").DataFrame(records))
    with pytest.raises(d2t.InputError, match="the header is repeated"):
        d2t.read(pl.DataFrame({"a.b": [1], "a": [{"b": 2}]}))


def test_a_corpus_in_a_pandas_frame_is_read_as_that_corpus():
    records = [
        {"mr": "name[Alder], food[Thai]", "ref": "Alder serves Thai food."},
        {"mr": "name[Alder], food[Thai]", "ref": "Thai food is served at Alder."},
    ]
    [table] = d2t.read(pytest.importorskip("pandas").DataFrame(records))
    assert table.references == ("Alder serves Thai food.", "Thai food is served at Alder.")


def test_a_frames_empty_row_is_not_dropped_in_silence():
    frame = pl.DataFrame({"store": ["Alder", None, "Cedar"], "sales": [1, None, 3]})
    assert read_with_warnings(frame).warnings[0].startswith("empty rows: 1 passed over")


def test_a_schemas_slips_are_not_ignored(read):
    with pytest.raises(d2t.InputError, match="field sales: addsUp: the role 'identifier' has no"):
        read(STORES, schema={"fields": [{"name": "sales", "role": "identifier", "addsUp": True}]})
    table = read(STORES, schema={"fields": [], "totalRows": [{"store": "Cedr"}]})
    assert table.warnings == ["totalRows: no row has 'Cedr' under 'store'."]


def test_old_years_under_any_header_get_no_thousands_separator():
    rows = [
        {"volcano": "Tavuna", "last eruption": 2009},
        {"volcano": "Ishkal", "last eruption": 1711},
    ]
    texts = [each.text for each in d2t.load("template").generate(d2t.read(rows))]
    assert ("2009" in texts[0], "1711" in texts[1]) == (True, True)
