"""These records are made to the schema in the corpus's code. None is from the corpus itself."""

import pytest

from d2t_jax import InputError
from d2t_jax.inputs.reading import read
from tests.made_up_tables import wikitablet_records, write_jsonl, write_wikitablet


@pytest.fixture
def folder(tmp_path):
    return write_wikitablet(tmp_path, train=2, valid=1)


def test_the_three_files_are_joined(folder):
    section, _, wikidata = wikitablet_records(1)
    owner = wikidata["wikidata_details"]["ow@@ ner"][0]
    year = owner["qualifiers"]["start ti@@ me"]
    table = read(folder / "train.json")[1]
    assert (table.title, table.sections) == (section["doc_title"], ("History", "Opening"))
    assert [(c.source, *c.headers, c.value, *c.qualifiers) for c in table.cells] == [
        ("section", "river", section["data"][0][1]),
        ("wikidata", "owner", owner["data"], ("start time", year)),
        ("infobox", "opened", year),
    ]
    assert all(table.rows[c.row][c.column] == c.value for c in table.cells)
    assert " opened over " in table.references[0]
    assert list(table.reference_tokens) == section["tokenized_text"]


def test_spacing_in_a_title_does_not_break_the_join(folder):
    section = wikitablet_records(0)[0]
    section["doc_title"] = section["doc_title"].replace(" ", "\u00a0") + " "
    respaced = read(write_jsonl(folder / "own.json", [section]))
    assert respaced == read(folder / "train.json")[:1]


def test_a_missing_side_file_is_refused_and_an_empty_one_is_not(folder):
    (folder / "infobox.json").unlink()
    with pytest.raises(InputError, match=r"need infobox\.json in the same folder"):
        read(folder / "train.json")
    (folder / "infobox.json").touch()
    table = read(folder / "train.json")[0]
    assert [cell.source for cell in table.cells] == ["section", "wikidata"]


def test_the_small_side_files_serve_every_split_but_train(folder):
    expected = read(folder / "valid.json")
    for name in ("infobox.json", "wikidata.json"):
        (folder / name).rename(folder / f"{name}.devtest")
    assert read(folder / "valid.json") == expected
    with pytest.raises(InputError, match="need infobox"):
        read(folder / "train.json")


def test_a_fault_in_a_side_file_is_named(folder):
    record = {"wikidata_name": "Alder", "wikidata_details": {"owner": [{}]}}
    write_jsonl(folder / "wikidata.json", [record])
    with pytest.raises(InputError, match=r"wikidata.json: line 1: field .*owner.0.data: missing"):
        read(folder / "train.json")
