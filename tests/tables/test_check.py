import json

import pytest
from d2t_jax.facts.reader import read as read_text
from hypothesis import given
from hypothesis import strategies as st

import d2t_jax
from d2t_jax.corpora.grid import Grid
from d2t_jax.tables.facts import facts_of
from tests.made_up import EXAMPLE
from tests.tables.conftest import POWER, SHOP

# A true sentence, then the words that make it false, what is then contradicted, and what is right.
CASES = [
    (SHOP, "Cedar Candle sold 420 units.", "420", "135", "135", "420"),
    (SHOP, "Cedar Candle sold 420 units.", "420", "6,090", "6,090", "420"),
    (SHOP, "Dot Notebook is in the South region.", "South", "North", "North", "South"),
    (SHOP, "Copper Kettle sold eighty-eight units.", "-eight", "-six", "eighty-six", "88"),
    (SHOP, "Wool Throw earned $1.2 million.", "1.2", "1.3", "$1.3 million", "1,209,880 USD"),
    (SHOP, "Copper Kettle earned nearly $7,000.", "nearly", "over", "over $7,000", "6,952 USD"),
    (SHOP, "Copper Kettle weighs 1.6 kg.", "kg", "lb", "1.6 lb", "1.6 kg"),
    (SHOP, "Copper Kettle weighs 1,600 grams.", "1,600", "160", "160 grams", "1.6 kg"),
    (
        SHOP,
        "Linen Apron was launched on 2 March 2022.",
        "2 M",
        "3 M",
        "3 March 2022",
        "March 2, 2022",
    ),
    (SHOP, "Linen Apron is not in stock.", "is not", "is", "stock", "no"),
    (
        SHOP,
        "Wool Throw is the heaviest product.",
        "heaviest",
        "lightest",
        "lightest",
        "Linen Apron, with 0.25 kg",
    ),
    (
        SHOP,
        "Cedar Candle sold the second most units.",
        "second",
        "third",
        "third most",
        "Linen Apron, with 135",
    ),
    (
        SHOP,
        "Cedar Candle sold more units than Linen Apron.",
        "more",
        "fewer",
        "fewer",
        "420 against 135",
    ),
    (SHOP, "Cedar Candle sold 285 more units than Linen Apron.", "285", "258", "258", "285"),
    (SHOP, "Three products are in the North region.", "Three", "Two", "Two", "3"),
    (SHOP, "Two products sold more than 400 units.", "Two", "Four", "Four", "2"),
    (SHOP, "In total, 1,707 units were sold.", "1,707", "1,770", "1,770", "1,707"),
    (SHOP, "The South region averaged 547.5 units.", "547.5", "574.5", "574.5", "548"),
    (
        SHOP,
        "Wool Throw and Linen Apron sold 104 and 135 units, respectively.",
        "104 and",
        "140 and",
        "140",
        "104",
    ),
    (SHOP, "Cedar Candle sold 420 units. It weighs 0.4 kg.", "0.4", "0.3", "0.3 kg", "0.4 kg"),
    (
        POWER,
        "Wind generation rose between 2001 and 2002.",
        "rose",
        "fell",
        "fell",
        "300 against 100",
    ),
    (POWER, "Coal generation fell from 900 in 2001 to 700 in 2002.", "700", "300", "300", "700"),
    (POWER, "Total generation in 2002 was 1,000.", "1,000", "1,100", "1,100", "1,000"),
]


@pytest.mark.parametrize(
    ("table", "text", "old", "new", "marked", "correct"), CASES, ids=[x[3] for x in CASES]
)
def test_each_kind_of_claim(table, text, old, new, marked, correct, read):
    tables = read(table)
    (true,), (false,) = (d2t_jax.check(tables, [x]) for x in (text, text.replace(old, new)))
    assert true and {claim.verdict for claim in true} == {"supported"}
    faults = [(x.text, x.correct) for x in false if x.verdict == "contradicted"]
    assert faults == [(marked, correct)]


def test_a_text_for_one_row_is_held_to_that_row(read):
    (row,) = read(SHOP, rows="2")
    (claims,) = d2t_jax.check([row], ["It sold 420 units in the South region."])
    assert [(x.text, x.verdict) for x in claims] == [
        ("420", "contradicted"),
        ("South", "supported"),
    ]
    (cell,) = claims[0].cells
    assert (cell.entity, cell.column, cell.value) == ("row 2", "unitsSold", "135")


def test_a_text_about_some_rows_is_held_to_those_rows(read):
    (claims,) = d2t_jax.check(read(SHOP, rows="1-3"), ["Cedar Candle sold the most units."])
    assert {claim.verdict for claim in claims} == {"supported"}


@pytest.mark.parametrize(
    ("text", "marked", "reason"),
    [
        ("Coal had a net generation of 900 kWh in 2001.", "900 kWh", "absent"),
        ("In 2001, Coal was run by Ada Quill.", "Ada Quill", "absent"),
        ("The other sources had a total generation of 123.", "123", "unread"),
    ],
)
def test_what_the_table_cannot_settle_is_unsupported(text, marked, reason, read):
    (claims,) = d2t_jax.check(read(POWER), [text])
    found = [(x.text, x.verdict, x.reason) for x in claims if x.verdict != "supported"]
    assert found == [(marked, "unsupported", reason)]


def test_the_command_takes_one_text_or_one_for_each_row(d2t, csv_file, tmp_path):
    table, texts = csv_file(SHOP), tmp_path / "texts.txt"
    texts.write_text("Wool Throw sold the most units.\n\nIt weighs 2.1 kg.\n")
    whole = d2t("check", table, texts)
    assert whole.exit_code == 1 and "All 5 rows: 2 supported, 1 contradicted" in whole.stdout
    assert "Correct: Đot Notebook, with 960" in whole.stdout
    texts.write_text("It sold 88 units.\nIt sold 960 units.\n")
    rows = d2t("check", table, texts, "--rows=3-4", "--format=jsonl")
    claims = [json.loads(line)["claims"] for line in rows.stdout.splitlines()]
    assert rows.exit_code == 0 and [x[0]["cells"][0]["entity"] for x in claims] == [
        "row 3",
        "row 4",
    ]


def test_the_example_draft(d2t):
    table, draft = EXAMPLE.with_name("shop_sales.csv"), EXAMPLE.with_name("shop_draft.txt")
    (claims,) = json.loads(d2t("check", table, draft, "--format=jsonl").stdout).values()
    assert [(x["text"], x["verdict"]) for x in claims if x["verdict"] != "supported"] == [
        ("690", "contradicted"),
        ("highest", "contradicted"),
        ("Ada Quill", "unsupported"),
    ]


_FACTS = [
    facts_of(Grid.of(x[0], x[1:]))
    for x in ([y.split(",") for y in POWER.splitlines()], [["a", "b"], ["x", ""]])
]
_PIECES = """Coal Wind 2001 2002 900 1e9 0 -3 1,2.3 9999999999999999999999 two a hundred and between
the of to from by more than most second highest rose total average generation share % $ kg not no
, . ; - ( May 7 respectively"""


@given(
    st.lists(st.sampled_from(_PIECES.split()) | st.text(max_size=3), max_size=25),
    st.sampled_from([None, 0]),
)
def test_any_text_gets_ordered_claims_that_quote_it(pieces, row):
    text = " ".join(pieces)
    for facts in _FACTS:
        claims = read_text(text, facts, row).claims
        assert all(text[x.start : x.end] == x.text for x in claims)
        edges = [edge for x in claims for edge in (x.start, x.end)]
        assert edges == sorted(edges)
