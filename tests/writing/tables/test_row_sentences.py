import json

import pytest

import d2t_jax
from d2t_jax.writing.tables.cell_phrases import filled


def text_of(tables):
    return d2t_jax.load("template").generate(tables)[0].text


@pytest.mark.parametrize(
    ("table", "text"),
    [
        (
            "first_name,last_name,age,gender,death_date,address,neighborhood\n"
            "Orrin T.,Ash,37.0,Male,1987-06-12,12 Elm St,Cedarton\n"
            "Tom,Beech,41.0,Male,1987-06-13,3 Oak Row,Dunefield\n",
            "Orrin T. Ash is aged 37, is male and died on June 12, 1987. The address is 12 Elm St "
            "and the neighborhood is Cedarton.",
        ),
        (
            "snack,calories,movies\nOat Bar,1,1\nFig Roll,90,3\n",
            "Oat Bar has 1 calorie and 1 movie.",
        ),
        (
            "hotel,city,country,rooms,has_pool\nThe Mill,Lowmoor,Ardenia,1200,no\n"
            "Oak,Dune,Corvia,9,yes\n",
            "The Mill is in Lowmoor, Ardenia, does not have a pool and has 1,200 rooms.",
        ),
        ("pupil,days absent\nAda Quill,5\nBen Roe,1\n", "Ada Quill has 5 days absent."),
        ("country,rate\nArdenia,\nBelmora,4.7\n", "The country is Ardenia."),
        (
            "state,violent,murder\nAlder,459.9,7.1\nBirch,632.6,3.2\n",
            'Alder has a "violent" value of 459.9 and a murder figure of 7.1.',
        ),
        (
            "date,wounds\n1854-04-01,0\n1854-05-01,4\n1854-06-01,9\n",
            "In April 1854, there were 0 wounds.",
        ),
    ],
)
def test_a_row_is_told_in_its_headers_words_and_the_check_agrees(table, text, read):
    tables = read(table, rows="1")
    assert text_of(tables) == text
    assert {claim.verdict for claim in d2t_jax.check(tables, [text])[0]} == {"supported"}


def test_a_schemas_phrases_are_used(d2t, csv_file, tmp_path):
    table = csv_file("hall,cap,kind,bar\nAsh Hall,1,opera,no\nBay Hall,900,dance,yes\n")
    phrases = {"cap": "seats {value} people", "kind": "is a {value} house", "bar": "serves drinks"}
    fields = [{"name": name, "phrase": phrase} for name, phrase in phrases.items()]
    fields[-1]["type"] = "boolean"
    (schema := tmp_path / "schema.json").write_text(json.dumps({"fields": fields}))
    assert d2t("generate", table, "--model=template", "--schema", schema).stdout.splitlines() == [
        "Ash Hall is an opera house, seats 1 person and does not serve drinks.",
        "Bay Hall is a dance house, seats 900 people and serves drinks.",
    ]


@pytest.mark.parametrize(
    ("value", "article"), [("8", "an"), ("18", "an"), ("180", "a"), ("11,000", "an"), ("9", "a")]
)
def test_an_article_agrees_with_a_number(value, article):
    assert filled("has a {value}-hole course", value) == f"has {article} {value}-hole course"


def test_a_header_that_is_no_word_gets_a_hint(d2t, csv_file):
    result = d2t("generate", csv_file("ward,coderre\nAsh,5\nBay,9\n"), "--model=template")
    assert result.stdout.splitlines()[0] == 'Ash has a "coderre" value of 5.'
    assert "what 'coderre' means" in result.stderr and "--schema" in result.stderr
