import pytest

import d2t_jax
from d2t_jax.data.tables.grid import Grid
from d2t_jax.data.tables.headers import read_header


@pytest.mark.parametrize(
    ("header", "label", "five"),
    [
        ("temp_max", "maximum temperature", "5"),
        ("temp_min", "minimum temperature", "5"),
        ("duration_min", "duration", "5 minutes"),
        ("Revenue (USD)", "revenue", "5 USD"),
        ("Revenue ($M)", "revenue", "$5 million"),
        ("unitsSold", "units sold", "5"),
        ("AVG_SPEED_KMH", "average speed", "5 km/h"),
        ("YIELD_T_HA", "yield", "5 t/ha"),
        ("No. of Staff", "number of staff", "5"),
        ("Height, m", "height", "5 m"),
        ("discount_pct", "discount", "5%"),
        ("flight_hours", "flight hours", "5"),
        ("year_1960", "1960 value", "5"),
        ("sleep_total", "total sleep", "5"),
        ("gross_us", "US gross", "5"),
        ("yrs.service", "years of service", "5"),
        ("visitor_count_tho", "visitor count", "5 thousand"),
        ("bodywt", "body weight", "5"),
        ("Don't know/refused", "don't know/refused", "5"),
        ("model year", "model year", "5"),
        ("GDP per capita", "GDP per capita", "5"),
    ],
)
def test_a_header_is_said_as_people_say_it(header, label, five):
    heading = read_header(header)
    assert (heading.label, heading.with_unit("5")) == (label, five)


@pytest.mark.parametrize(
    ("header", "cells", "kind", "spoken", "number"),
    [
        ("date", ["2012-01-02", "2012-01-03"], "date", "January 2, 2012", 20120102),
        ("date", ["02/01/2012", "13/01/2012"], "date", "January 2, 2012", 20120102),
        ("date", ["02/01/2012", "01/13/2012"], "date", "February 1, 2012", 20120201),
        ("date", ["2012-01-02 00:00:00"], "date", "January 2, 2012", 20120102),
        ("at", ["2012-01-02T14:30"], "date", "January 2, 2012 at 14:30", 20120102 + 14.5 / 24),
        ("year", ["2001-01-01", "2002-01-01"], "date", "2001", 20010000),
        ("opened", ["1907.0", "1931.0"], "date", "1907", 19070000),
        ("height", ["1907", "1931"], "number", "1,907", 1907),
        ("price", ["-$1,234.50", "$3"], "number", "-$1,234.50", -1234.5),
        ("price", ["1.234,5", "3,25"], "number", "1,234.50", 1234.5),
        ("is_open", ["1", "0"], "flag", "yes", 1),
    ],
)
def test_a_column_is_typed_by_all_its_cells(header, cells, kind, spoken, number):
    column = Grid.of([header], [[cell] for cell in cells]).columns[0]
    assert (column.kind, column.spoken(0), column.numbers[0]) == (kind, spoken, number)


@pytest.mark.parametrize(
    "cells", [["01/02/2024", "03/04/2024"], ["00501", "02134"], ["5 kg", "3 m"]]
)
def test_what_could_be_misread_stays_text(cells):
    column = Grid.of(["x"], [[cell] for cell in cells]).columns[0]
    assert (column.kind, column.spoken(0)) == ("text", cells[0])


def test_marks_for_missing_values_are_empty_cells(read):
    tables = read("name,score,code,allergy\nA,NaN,NA,None\nB,NA,DE,nuts\nC,4,null,-\n")
    values = [[cell.value for cell in table.cells] for table in tables]
    assert values == [["A", "NA", "None"], ["B", "DE", "nuts"], ["C", "4"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2012-01-01,0.0,rain\n2012-01-02,10.9,sun\n", "line 1: has no header"),
        ("Ada,1907\nBen,1931\n", "line 1: has no header"),
        ("name,score,Score\nAda,1,2\n", "the header is repeated, in columns 2 and 3"),
        ("name,score\n", "holds no data rows"),
    ],
)
def test_a_table_that_cannot_be_told_is_refused(text, message, read):
    with pytest.raises(d2t_jax.InputError, match=message):
        read(text)


def test_years_may_head_figures_and_a_repeated_header_may_be_left_out(read):
    assert read("country,2019,2020\nPeru,12,14\n")[0].cells[1].headers == ("2019",)
    assert len(read("name,score,score\nAda,1,2\n", columns=["name"])) == 1
