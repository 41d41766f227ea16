import datetime
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import d2t_jax
from d2t_jax.data.tables.grid import Grid, Selection
from tests.checking.tables.conftest import MADE_UP
from tests.made_up import EXAMPLE
from tests.writing.tables.conftest import POWER


def test_series_are_compared_and_their_changes_told(d2t, csv_file):
    assert d2t("generate", csv_file(POWER), "--summary").stdout == (
        "The table has 4 rows, on Coal and Wind, from 2001 to 2002. The net generation ranged from "
        "100 for Wind in 2001 to 900 for Coal in 2001; the total was 2,000. The highest share was "
        "90% for Coal in 2001, and the lowest was 10% for Wind in 2001. By source, the total net "
        "generation was 1,600 for Coal and 400 for Wind. For Coal, the net generation fell from "
        "900 in 2001 to 700 in 2002. For Wind, the net generation rose from 100 in 2001 to 300 in "
        "2002.\n"
    )


def test_years_identifiers_percentages_and_prices_are_never_summed(read):
    rows = [
        f"Shop {x},{100 + n},{1990 + n},{10 + n},{n}%,{2 + n},{7 + n}" for n, x in enumerate("ABC")
    ]
    text = d2t_jax.summarize(
        read("\n".join(["shop,store_id,year built,zip,margin,price,sales", *rows]))
    ).text
    assert text.count("total") == 1 and "the total is 24" in text
    assert text.count("average") == 1 and "the average is 3" in text


def test_a_long_series_is_compared_by_its_whole_years(read):
    days = (datetime.date(2019, 7, 1) + datetime.timedelta(n) for n in range(1000))
    tables = read("date,visitors\n" + "".join(f"{x},{x.year - 2018}\n" for x in days))
    assert "rose from 732 in 2020 to 1,095 in 2021." in d2t_jax.summarize(tables).text


def test_what_is_left_out_is_named(d2t, csv_file):
    table = csv_file("shop,sales,level,manager\nA,1,<5,Ada\nB,2,7,Ben\nC,4,9,Cy\nTotal,7,,\n")
    result = d2t("generate", table, "--summary", "--format=jsonl")
    row = json.loads(result.stdout)
    assert (list(row["left_out"]), row["rows_left_out"]) == (["level", "manager"], [4])
    assert "4 for C; the total is 7." in row["text"]
    assert "row 4" in result.stderr and "its cell '<5' is no number" in result.stderr


def test_only_the_chosen_rows_and_columns_count(read):
    text = d2t_jax.summarize(read(POWER, rows="3-4", columns=["net_generation"])).text
    assert "covers 2 rows" in text and "the total was 400" in text and "share" not in text


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["North", "South", "East"]),
            st.integers(0, 5000),
            st.decimals(-20, 40, places=1),
        ),
        min_size=1,
        max_size=12,
    )
)
def test_the_check_contradicts_no_summary(rows):
    lines = [[f"2021-03-{day:02}", *map(str, row)] for day, row in enumerate(rows, 1)]
    chosen = Selection(
        Grid.of(["date", "region", "sales", "temp_max"], lines), range(len(rows)), range(4)
    )
    tables = [chosen.table(row) for row in chosen.rows]
    text = d2t_jax.summarize(tables).text
    assert (
        str(sum(row[1] for row in rows)) in text.replace(",", "")
        or len({row[1] for row in rows}) == 1
    )
    assert not [x for x in d2t_jax.check(tables, [text])[0] if x.verdict == "contradicted"]


@pytest.mark.parametrize(
    ("table", "said", "unsaid"),
    [
        ("date,total_cases\n2020-03-01,17\n2020-03-02,23\n", "rose from 17", "40"),
        ("Region,Sales\nNorth,100\nSouth,300\nTotal (all),400\nSource: ours,\n", "is 400", "800"),
        ("Region,Sales\nNorth,100\nSouth,300\n,400\n", "total is 400", "800"),
        ("Company,Revenue\nShell,380\nTotal,260\nBP,240\n", "total is 880", "620"),
        ("Quarter,Employees\nQ1 2024,510\nQ3 2023,500\n", "rose from 500 in Q3 2023", "1,010"),
        ("Order,Amount,Currency\nA1,100,USD\nA2,9000,JPY\n", "2 rows", "9,100"),
        ("Stadt;Einwohner\nBerlin;3.645\nBonn;327\n", "2 rows", "3.645"),
        ("Stadt;Einwohner;Quote\nBerlin;3.645;1,5\nBonn;327;2,5\n", "to 3,645 for Berlin", "165"),
        ('Month,Profit\nJanuary,"1,200"\nFebruary,(300)\n', "total was 900", "1,500"),
        ("date,visits\n2024-01-01 10:00,5\n2024-01-01 09:00,7\n", "fell from 7", "rose"),
        ("date,depth\n2024-01-01,5\n2024-01-02,9\n2024-03-01,7\n", "ranged from 5", "rose"),
        ("name,zipcode,Survived\nAl,98178,1\nBo,98125,0\nCy,98101,\n", "1 of 2 rows", "average"),
        ('"",mpg\nMazda,21\nFiat,33\n', "33 for Fiat", "row 2"),
    ],
)
def test_tables_as_people_keep_them(table, said, unsaid, read):
    tables = read(table)
    text = d2t_jax.summarize(tables).text
    assert said in text and unsaid not in text
    assert not [x for x in d2t_jax.check(tables, [text])[0] if x.verdict == "contradicted"]


@pytest.mark.parametrize(
    "path",
    [*sorted(MADE_UP.glob("*.csv")), EXAMPLE.with_name("shop_sales.csv")],
    ids=lambda x: x.stem,
)
def test_the_check_supports_a_whole_summary(path):
    tables = d2t_jax.read(path)
    (claims,) = d2t_jax.check(tables, [d2t_jax.summarize(tables).text])
    assert {claim.verdict for claim in claims} == {"supported"}
