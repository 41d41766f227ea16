import datetime
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import d2t_jax
from d2t_jax.data.tables.grid import Grid, Selection
from tests.checking.tables.conftest import MADE_UP
from tests.made_up import EXAMPLE
from tests.writing.tables.conftest import POWER

OWN = Path(__file__).with_name("made_up")
SALES = EXAMPLE.with_name("shop_sales.csv")
EXPECTED = sorted(OWN.glob("*.summary.txt"))


def faults(tables, text):
    (claims,) = d2t_jax.check(tables, [text])
    return [(x.text, x.about) for x in claims if x.verdict != "supported"]


@pytest.mark.parametrize("path", EXPECTED, ids=lambda x: x.name.split(".")[0])
def test_each_shape_of_table_leads_with_its_main_finding(path):
    tables = d2t_jax.read(OWN / path.name.replace(".summary.txt", ".csv"))
    assert d2t_jax.summarize(tables).text == path.read_text("utf-8").rstrip()


@pytest.mark.parametrize(
    "path", [*sorted(MADE_UP.glob("*.csv")), *sorted(OWN.glob("*.csv"))], ids=lambda x: x.stem
)
def test_the_check_supports_a_long_summary(path):
    tables = d2t_jax.read(path)
    assert faults(tables, d2t_jax.summarize(tables, words=250).text) == []


def test_words_set_the_length_and_the_lead_is_always_whole():
    tables = d2t_jax.read(SALES)
    short, middling, long = (d2t_jax.summarize(tables, words=x).text for x in (5, 45, 120))
    assert short.startswith("Wool Throw has the highest revenue") and short.endswith(".")
    assert len(short.split()) < len(middling.split()) <= 45 < len(long.split()) <= 120
    with pytest.raises(d2t_jax.InputError, match="words: is 0"):
        d2t_jax.summarize(tables, words=0)


def test_a_finding_has_its_facts_in_plain_words(d2t):
    row = json.loads(d2t("generate", SALES, "--summary", "--words=120", "--format=jsonl").stdout)
    first, second = row["paragraphs"]
    assert [x["kind"] for x in first] == ["leader", "typical", "gap"]
    assert first[0]["facts"][0] == "highest revenue: Wool Throw, 9,880 USD"
    assert row["text"].split("\n\n") == [
        " ".join(x["text"] for x in own) for own in (first, second)
    ]


def test_what_is_left_out_is_named_with_its_reason(d2t, csv_file):
    table = csv_file("shop,sales,level,zip\nAsh,1,<5,101\nBay,2,7,102\nCove,4,9,103\nTotal,7,,\n")
    result = d2t("generate", table, "--summary", "--format=jsonl")
    row = json.loads(result.stdout)
    assert (list(row["left_out"]), row["rows_left_out"]) == (["level", "zip"], [4])
    assert "The total is 7." in row["text"]
    assert "Left out row 4: " in result.stderr
    assert "Left out the column 'level': its cell '<5' is no number." in result.stderr


def test_a_header_that_is_no_word_is_quoted_with_a_hint(d2t, csv_file):
    result = d2t("generate", csv_file("ward,coderre\nAsh,5\nBay,9\n"), "--summary")
    assert result.stdout.startswith('Bay has the highest "coderre" value, at 9.')
    assert "what 'coderre' means" in result.stderr and "--schema" in result.stderr


def test_each_of_a_few_measures_is_told_in_the_order_of_its_column(read):
    tables = read("year,wheat,wages\n2001,41,\n2002,45,5\n2003,52,8\n2004,60,\n")
    assert d2t_jax.summarize(tables).text == (
        "Wheat rose every year, from 41 in 2001 to 60 in 2004, "
        "and wages rose 60%, from 5 in 2002 to 8 in 2003."
    )


def test_only_the_chosen_rows_and_columns_count(read):
    text = d2t_jax.summarize(read(POWER, rows="3-4", columns=["net_generation"])).text
    assert text == "Net generation rose 200%, from 100 in 2001 to 300 in 2002."


def test_a_long_series_is_compared_by_its_whole_years(read):
    days = (datetime.date(2018, 7, 1) + datetime.timedelta(n) for n in range(1400))
    tables = read("date,visitors\n" + "".join(f"{x},{x.year - 2018}\n" for x in days))
    assert "rose 200%, from 365 in 2019 to 1,095 in 2021." in d2t_jax.summarize(tables).text


QUARTERS = "year,quarter,population\n" + "".join(
    f"{year},{quarter},{10 * (year - 2010) + quarter}\n"
    for year in (2020, 2021, 2022)
    for quarter in (1, 2, 3, 4)
)
JOINING = "country,2000,2020\nArdenia,10,30\nBelmora,20,70\nCorvia,30,50\nDunmark,,9\n"
GASES = "year,gas,concentration\n" + "".join(
    f"{2000 + n},{gas},{level + 90 * n}\n"
    for gas, level in (("CO2", 370), ("CH4", 1770))
    for n in range(3)
)
BIRTHS = "year,boys,girls\n2020,520,470\n2021,480,440\n2022,610,560\n2023,700,650\n"
BILLS = "shop,bill,tip\n" + "".join(
    f"{'Mill' if n % 3 else 'Harbour'},{20 + 7 * n % 11}.50,{2 + n % 7}.25\n" for n in range(14)
)
VISITS = "habit,visits\n" + "".join(
    f"walker,{3 + n % 4}\n" if n % 5 else f"runner,{9 + n % 4}\n" for n in range(40)
)
WARDS = "district,deaths,population\n" + "".join(
    f"{start}{end},{300 - 7 * n - m},{4000 + 9000 * n + 500 * m}\n"
    for n, start in enumerate(("Ash", "Elm", "Oak", "Fern", "Moss", "Reed"))
    for m, end in enumerate(("ford", "ley", "ton", "wick"))
)
PRICES = "year,open,high,low,close\n2020,80,150,60,100\n2021,105,190,90,130\n"
LONG = """Country Name,Series Name,2021 [YR2021]
Ardenia,"Population, total",5100000
Ardenia,"Inflation, consumer prices (annual %)",5.2
Belmora,"Population, total",31500000
Belmora,"Inflation, consumer prices (annual %)",9.9
"""


@pytest.mark.parametrize(
    ("table", "said", "unsaid"),
    [
        ("first_name,last_name,age\nAnn,Ash,20\nBob,Beech,87\n", "Bob Beech is the oldest", "row"),
        ("town,votes\nAlder,80103\nBirch,620129\nCedar,1437\n", "Alder (80,103)", "620129"),
        ("town,income\nAlder,5937.029525999998\nBirch,974.58\n", "at 5,937", "5,937.0"),
        ("date,wounds\n1854-07-01,0\n1854-08-01,1\n1854-09-01,9\n", "in September 1854", " 1, 18"),
        ("date,open_tickets\n2024-01-01,4\n2024-02-01,7\n2024-03-01,2\n", "a peak of 7", "13"),
        ("date,total_cases\n2020-03-01,17\n2020-03-02,23\n", "from 17", "40"),
        ("Region,Sales\nNorth,100\nSouth,300\n,400\n", "total is 400", "800"),
        ("Company,Revenue\nShell,380\nTotal,260\nBP,240\n", "total is 880", "620"),
        ("Quarter,Employees\nQ1 2024,510\nQ3 2023,500\n", "from 500 in Q3 2023", "1,010"),
        ("Order,Amount,Currency\nA1,100,USD\nA2,9000,JPY\nA3,40,USD\n", "In USD", "9,140"),
        ('Month,Profit\nJanuary,"1,200"\nFebruary,(300)\n', "to -300 in February", "%"),
        ("year,temperature\n2020,10\n2021,15\n", "rose from 10 in 2020", "%"),
        ("date,depth\n2024-01-01,5\n2024-01-02,9\n2024-03-01,7\n", "highest", "rose"),
        ("name,zipcode,Survived\nAl,98178,1\nBo,98125,0\nCy,98101,1\n", "Two of the three", "98"),
        ("shop,margin (%),price\nAsh,1,2\nBay,2,3\nCove,4,7\n", "Cove has the highest", "total"),
        (
            "country,year_1960,year_2020\nArdenia,10,30\nBelmora,20,70\nCorvia,30,50\n",
            "Belmora had the highest value in 2020",
            "rows",
        ),
        (JOINING, "Belmora had the largest rise", "average value rose"),
        ("car,mpg_h\nAsh,30\nBay,16\nCove,22\n", '"mpg h" value', "hours"),
        ("firm,revenue_m\nAsh,30\nBay,16\nCove,22\n", "at 30", "30 m"),
        ("lake,depth_m\nAsh,30\nBay,16\nCove,22\n", "at 30 m", "value"),
        ("year,eggs\n2020,2.5\n2021,3.5\n", "Eggs rose", "number of"),
        ("year,visitors\n2020,10\n2021,120\n", "a 12-fold increase", "%"),
        ("year,visitors\n2020,10\n2021,60\n", "a sixfold increase", "6-fold"),
        (BIRTHS, "Boys outnumbered girls in every year.", "number of girls"),
        ("land,inf_mort_rate\nAsh,30\nBay,16\n", "highest infant mortality rate", '"'),
        ("pupil,exam1\nAl,70\nBo,64\nCy,91\n", "Cy ranks highest for exam 1, at 91", '"'),
        ("town,pop_2011,pop_2021\nAsh,300,410\nBay,160,170\n", "population in 2021", "figure"),
        ("land,pop\nAsh,1427648\nBay,7770\n", "at 1,427,648", "million"),
        ("year,gdp\n2020,100\n2021,120\n", "GDP rose 20%", "The GDP"),
        ("year,ozone,units\n2020,9,ug/m3\n2021,12,ug/m3\n", "to 12 ug/m3 in 2021", "units"),
        ("year,sales,obs_count\n2020,9,40\n2021,12,30\n", "Sales rose", "40"),
        ("kind,passengers\nvan,7\nvan,8\ncoupe,2\ncoupe,4\n", "average", "total"),
        ("week,sales\n1,5\n2,7\n3,9\n", "from 5 in week 1 to 9 in week 3", "rows"),
        ("month,sales\n1987 Jan,5\n1987 Feb,7\n1987 Mar,9\n", "9 in March 1987", "rows"),
        ("job,income\nbus.drivers,9\nnurses,7\ncooks,5\n", "Bus drivers have", "bus."),
        ("date,close,high\n2024-01-01,100,101\n2024-01-02,120,121\n", "close rose", "high"),
        (GASES, "For CH4, the concentration rose", "average"),
        ("firm,fcode\nAsh,410032\nBay,419000\nCove,415221\n", "3 rows", "41"),
        (BILLS, "Mill has the highest total bill", "highest bill"),
        (BILLS, "Mill also has the highest total tip", ". By shop, Mill also"),
        (VISITS, "average number of visits", "total"),
        ("spending\n52.80\n187.50\n90.25\n110.10\n", "average spending", "total"),
        (WARDS, "the most deaths", "total"),
        (PRICES, "close rose 30%", "open"),
        ("arm,stroke.stroke\nAsh,30\nBay,16\n", "stroke", "stroke stroke"),
        ("year,kwh\n2020,10\n2021,15\n", "kWh", '"'),
        (QUARTERS, "average population rose", "total"),
        (LONG, "Belmora had the highest inflation in 2021, at 9.9%", "average"),
        ("zip,phone\n90210,5551234567\n10001,5559876543\n", "The table has 2 rows.", "highest"),
    ],
)
def test_tables_as_people_keep_them(table, said, unsaid, read):
    tables = read(table)
    text = d2t_jax.summarize(tables).text
    assert said in text and unsaid not in text
    assert faults(tables, text) == []


_COLUMNS = {
    "region": st.sampled_from(["North", "South", "Upper Vale", ""]),
    "grade": st.sampled_from("AB"),
    "year": st.integers(2019, 2022).map(str),
    "date": st.dates(datetime.date(2021, 1, 1), datetime.date(2021, 3, 1)).map(str),
    "sales": st.integers(0, 5000).map(str) | st.just(""),
    "temp_max": st.decimals(-20, 40, places=1).map(str),
    "dose": st.sampled_from("012"),
    "insured": st.sampled_from(["yes", "no"]),
}


@given(st.lists(st.sampled_from(sorted(_COLUMNS)), min_size=1, unique=True), st.data())
def test_the_check_supports_the_summary_of_any_table(headers, data):
    rows = data.draw(st.lists(st.tuples(*map(_COLUMNS.get, headers)), min_size=2, max_size=16))
    chosen = Selection(Grid.of(headers, rows), range(len(rows)), range(len(headers)))
    tables = [chosen.table(row) for row in chosen.rows]
    assert faults(tables, d2t_jax.summarize(tables).text) == []
