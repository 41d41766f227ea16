"""`d2t describe`, and schemas that are given back or that came with the data."""

import json

import pytest
from click.testing import CliRunner

import d2t_jax as d2t
from d2t_jax.checking.llm.schema_draft import drafted
from d2t_jax.cli import main
from d2t_jax.data.tables.descriptor import descriptor_of
from tests.data.tables import test_inference as tables

HALLS = (
    "hall,cap,hire,built\nAlder,420,90.5,1907\nBirch,999,120,1931\nAll,1419,,\nCedar,80,40,1950\n"
)


def schema(**properties):
    return {"fields": [{"name": "cap", **properties}]}


@pytest.mark.parametrize(
    "name", ["INDICATOR", "RATES", "TRACTS", "BANK", "OWID", "DATABANK", "STOCKS", "CARS"]
)
def test_a_description_that_is_given_back_changes_nothing(name, read):
    before = read(text := getattr(tables, name))
    described = json.loads(json.dumps(descriptor_of(before.grid)))
    after = read(text, schema=described)
    assert descriptor_of(after.grid) == described
    assert d2t.summarize(after.tables).text == d2t.summarize(before.tables).text


def test_describe_then_check_with_the_corrected_schema(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "halls.csv").write_text(HALLS)
    (tmp_path / "draft.txt").write_text("Birch has the most seats. Alder has a capacity of 420.")
    described = json.loads(CliRunner().invoke(main, ["describe", "halls.csv"]).stdout)
    assert (described["rowNoun"], described["totalRows"]) == ("hall", [{"hall": "All"}])
    assert described["fields"][1] == {
        "name": "cap",
        "title": "cap",
        "type": "integer",
        "role": "measure",
        "addsUp": "unknown",
    }
    check = ["check", "halls.csv", "draft.txt", "--strict"]
    assert CliRunner().invoke(main, check).exit_code == 1
    described["fields"][1] |= {"title": "seats", "otherNames": ["capacity"], "addsUp": True}
    (tmp_path / "schema.json").write_text(json.dumps(described))
    assert CliRunner().invoke(main, [*check, "--schema", "schema.json"]).exit_code == 0


@pytest.mark.parametrize(
    ("properties", "spoken"),
    [
        ({"unit": "kg"}, "420 kg"),
        ({"unit": "$", "scale": 1000}, "$420 thousand"),
        ({"unit": "bushels"}, "420 bushels"),
        ({"title": "Floor area (m2)"}, "420 m²"),
        ({"missingValues": ["420"]}, ""),
    ],
)
def test_a_schema_decides_how_a_cell_is_told(properties, spoken, read):
    assert read(HALLS, schema=schema(**properties)).spoken("cap")[0] == spoken


def test_a_schema_overrules_what_is_inferred(read):
    text = "site,day,depth,code\nA,01/02/2024,3.645,7\nB,03/04/2024,-999,9\nTotal,,2.5,8\n"
    fields = [
        {"name": "day", "type": "date", "format": "%d/%m/%Y"},
        {"name": "depth", "missingValues": [""], "decimals": 1},
        {"name": "code", "role": "measure"},
    ]
    table = read(text, schema={"fields": fields, "totalRows": [], "namedBy": ["day"]})
    assert (table.spoken("day")[0], table.spoken("depth")) == (
        "February 1, 2024",
        ["3.6", "-999", "2.5"],
    )
    assert (table.totals(), table.keys(), table.warnings) == ([], ["day"], [])
    assert table.column("code").schema.role == "level"


def test_the_judge_follows_the_schema(read):
    text = "The total cap is 1,499."
    assert read(HALLS, schema=schema(addsUp=True)).verdicts(text) == {"supported"}
    assert read(HALLS, schema=schema(addsUp=False)).verdicts(text) == {"unsupported"}


@pytest.mark.parametrize(
    "phrase", ["seats up to {value} guests", "has {value} chairs", "holds {value}"]
)
def test_the_check_reads_a_schemas_phrase(phrase, read):
    table = read(HALLS, schema=schema(phrase=phrase))
    assert table.verdicts(f"Alder {phrase.format(value=420)}.") == {"supported"}
    assert table.verdicts(f"Alder {phrase.format(value=500)}.") == {"contradicted"}


def test_a_data_package_works_as_it_is(read, tmp_path):
    fields = [
        {"name": "Year", "type": "integer", "description": "The year", "constraints": {}},
        {"name": "Open", "type": "boolean", "trueValues": ["ja"], "falseValues": ["nein"]},
        {"name": "Value", "title": "Visitors", "type": "number", "groupChar": "."},
    ]
    own = {"fields": fields, "primaryKey": "Year", "missingValues": ["", "k.A."]}
    resources = [{"path": "data/other.csv", "schema": schema()}, {"path": "t.csv", "schema": own}]
    (path := tmp_path / "datapackage.json").write_text(json.dumps({"resources": resources}))
    table = read("Year,Open,Value\n2020,ja,1.253\n2021,nein,k.A.\n", schema=path)
    assert [column.spoken(0) for column in table.grid.columns] == ["2020", "yes", "1,253"]
    assert (table.column("Value").schema.name, table.spoken("Value")[1]) == ("visitors", "")


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (schema(addsUp="maybe"), "field cap: addsUp: should be true, false"),
        (schema(addUp=True), "field cap: addUp: is no property. Write addsUp"),
        (schema(type="numeric"), "field cap: type: should be one of number"),
        (schema(type="boolean"), "field cap: type: does not fit the column's cells, such as '420'"),
        (schema(type="date", format="%Q"), "field cap: type: does not fit"),
        (schema(phrase="seats people"), "field cap: phrase: should have {value} once"),
        (schema(decimals=-1), "field cap: decimals: should be greater than"),
        ({"fields": [{"name": "hall", "addsUp": True}]}, "field hall: addsUp: is for numbers"),
        ({"fields": [{"name": "seats"}]}, "fields: the table has no column 'seats'. Choose among"),
        ({"fields": [{"title": "seats"}]}, "field 1: name: missing"),
        (schema() | {"namedBy": ["town"]}, "namedBy: the table has no column 'town'"),
        (schema() | {"totalRows": [{"town": "All"}]}, "totalRows: the table has no column"),
        ({}, "fields: missing"),
        ({"resources": []}, "resources: none has a schema"),
    ],
)
def test_a_wrong_schema_is_refused_by_its_field(wrong, message, read):
    with pytest.raises(d2t.InputError, match=f"^schema: {message}"):
        read(HALLS, schema=wrong)


def test_a_model_drafts_names_and_what_is_invalid_is_left_out(read):
    grid, prompts = read(HALLS + "".join(f"H{n},{n},1,1990\n" for n in range(50))).grid, []
    fields = [
        {"name": "cap", "title": "seats", "addsUp": True, "phrase": "is big", "type": "string"},
        {"name": "hall", "addsUp": True},
        {"name": "no such column", "title": "x"},
    ]

    def model(prompt):
        prompts.append(prompt)
        return f"```json\n{json.dumps({'rowNoun': 'venue', 'fields': fields})}\n```"

    plain = descriptor_of(grid)
    with pytest.warns(d2t.InputWarning, match="field cap: phrase"):
        draft = drafted(grid, plain, model)
    changed = plain["fields"][1] | {"title": "seats", "addsUp": True}
    assert draft == plain | {
        "rowNoun": "venue",
        "fields": [plain["fields"][0], changed, *plain["fields"][2:]],
    }
    assert prompts[0].count('{"hall": ') == 5
    with pytest.raises(d2t.InputError, match="the model's answer is no schema"):
        drafted(grid, plain, lambda prompt: "Sorry.")
