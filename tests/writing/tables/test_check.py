import json

import d2t_jax
from tests.made_up import EXAMPLE
from tests.writing.tables.conftest import SHOP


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


def test_the_command_takes_one_text_or_one_for_each_row(d2t, csv_file, tmp_path):
    table, texts = csv_file(SHOP), tmp_path / "texts.txt"
    texts.write_text("Wool Throw sold the most units.\n\nIt weighs 2.1 kg.\n")
    whole = d2t("check", table, texts)
    assert whole.exit_code == 1 and "All 5 rows: 1 supported, 1 contradicted" in whole.stdout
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
    claims = json.loads(d2t("check", table, draft, "--format=jsonl").stdout)["claims"]
    assert [(x["text"], x["verdict"]) for x in claims if x["verdict"] != "supported"] == [
        ("690", "contradicted"),
        ("Copper Kettle had the highest", "contradicted"),
        ("Ada Quill", "unsupported"),
    ]
