"""Statements from a file, and the manual's account of them."""

import json
import re
from pathlib import Path

import pytest

from d2t_jax.checking.given import given_finder, read_statements
from d2t_jax.checking.statements import STATEMENT, Filter, Measure, Remark, Statement
from d2t_jax.errors import InputError, InputWarning
from tests.checking.llm.made_up import EXAMPLES, cell, marks, says, verdicts

MANUAL = Path(__file__).parents[3] / "docs" / "reference" / "statements.md"
ENTRY = says("420", cell("Units", "Candle"), "420")


def units(product, value):
    return Statement(value, Measure("value", "Units", (Filter("Product", product),)), value=value)


@pytest.fixture
def read(tmp_path):
    def from_text(text, count=1):
        (tmp_path / "found.jsonl").write_text(text)
        return read_statements(tmp_path / "found.jsonl", count)

    return from_text


def test_each_form_of_the_file_is_read(read):
    candle, remark = units("Candle", "420"), {"quote": "why", "reason": "absent"}
    assert read(json.dumps([ENTRY, remark], indent=2)) == [[candle, Remark("why", "absent")]]
    assert read(f"{json.dumps([ENTRY])}\n\n[]\n", 2) == [[candle], []]
    claims = [{"statement": ENTRY}, {"statement": None, "text": "why", "reason": "other_game"}]
    assert read(json.dumps({"claims": claims})) == [[candle, Remark("why", "other_game")]]


def test_a_bare_number_keeps_its_decimals(read):
    ((statement,),) = read('[{"quote": "2.50", "figure": {"op": "count"}, "value": 2.50}]')
    assert statement.value == "2.50"


def with_figure(figure):
    return json.dumps([ENTRY, ENTRY | {"figure": figure}])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("[{]", r"line 2, column 3: not valid JSON"),
        ("7", "line 2: is no list"),
        ("[7]", "line 2: statement 1: should be a JSON object"),
        ("[" * 100_000, "line 2: is too deep"),
        ('[{"quote": "a"}]', "line 2: statement 1: field figure: missing"),
        ('[{"quote": "a", "reason": "odd"}]', "statement 1: field reason: should be 'absent'"),
        ('{"claims": [{"text": "a"}]}', "line 2: claim 1: field statement: missing"),
        ('[{"quote": "a", "figure": {"op": "count"}}]', "give either value or other"),
        (with_figure({"op": "sd"}), "statement 2: field figure.op: should be one of value, "),
        (with_figure({"op": "top"}), "statement 2: field figure.over: missing"),
        (with_figure({"op": "max", "col": "x"}), "field figure.col: is no known field"),
        (
            with_figure({"op": "gap", "a": {"op": "count"}, "b": {"op": "count", "where": [{}]}}),
            "field figure.b.where.0.column: missing",
        ),
        ("[]\n[]", "the number of lists is 3, and that of texts is 2"),
    ],
    ids=range(13),
)
def test_a_wrong_file_is_refused_with_its_line_and_field(read, line, message):
    with pytest.raises(InputError, match=f"found.jsonl: .*{message}"):
        read(f"[]\n{line}\n", 2)


def test_a_quote_that_recurs_goes_where_it_is_valid_and_free(shop):
    text = "The Apron sold 420 units. The Candle sold 420 units. The Apron sold 420 units."
    statements = [units(name, "420") for name in ("Apron", "Candle", "Apron")]
    found = shop.check(text, given_finder(statements))
    assert [x.verdict for x in found.claims] == ["contradicted", "supported", "contradicted"]


def test_given_statements_are_validated_as_a_model_s_are(shop):
    found = shop.check("The Apron sold 420 units.", given_finder([units("Candle", "420")]))
    assert verdicts(found) == {"unread"}
    found = shop.check("The Candle sold 420 units for $9.", given_finder([units("Candle", "420")]))
    assert marks(found) == [("420", "supported"), ("9", "unread")]


def test_a_quote_that_is_not_in_the_text_is_named(shop):
    with pytest.warns(InputWarning, match="the quote '420' is in no sentence"):
        found = shop.check("The Candle sold 42 units.", given_finder([units("Candle", "420")]))
    assert verdicts(found) == {"unread"}


def test_the_command_s_own_output_gives_the_same_verdicts(d2t, tmp_path):
    draft, found = tmp_path / "draft.txt", tmp_path / "found.jsonl"
    draft.write_text("The Herons beat the Foxes 118-107. Thornquist scored 30 points. It rained.")
    command = ("check", EXAMPLES / "nba_game.json", draft, "--format", "jsonl")
    found.write_text(d2t(*command).stdout)
    outputs = (found.read_text(), d2t(*command, "--statements", found).stdout)
    first, second = ([x["verdict"] for x in json.loads(output)["claims"]] for output in outputs)
    assert first == second
    assert set(first) == {"supported", "contradicted", "unsupported"}


def test_the_manual_s_schema_is_the_code_s():
    schema = re.findall(r"```json\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[-1]
    assert json.loads(schema) == STATEMENT.json_schema()
