"""Corpora of tables as they are distributed, and outputs in the forms that their scorers take."""

import json
import random
from pathlib import Path

import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

import d2t_jax
from d2t_jax import InputError, InputWarning
from d2t_jax.data.gem_outputs import paired
from d2t_jax.inputs.splits import fingerprints, read_tables
from d2t_jax.proedit.linearise import linearise
from tests import made_up_triples
from tests.made_up_tables import totto_record, write_jsonl, write_totto
from tests.made_up_triples import DART, TEXTS, WEBNLG, WEBNLG_XML, e2e_rows, write

GEM = Path(__file__).parent / "corpora" / "gem-outputs"
E2E = Path(__file__).parent / "corpora" / "several-references-in-csv"
LAYOUTS = [("own", "a.json"), ("hub", "a.json"), ("hub", "a.parquet"), ("gem", "a.parquet")]


def bleu(d2t, *files):
    result = d2t("score", *files, "--format=json")
    assert result.exit_code == 0, result.stderr
    return round(json.loads(result.stdout)["bleu"], 2), result.stderr


@pytest.mark.parametrize(("layout", "name"), LAYOUTS)
def test_every_layout_of_webnlg_gives_the_same_table(layout, name, tmp_path):
    (tmp_path / "a.xml").write_text(WEBNLG_XML)
    (table,) = d2t_jax.read(write(tmp_path / name, [WEBNLG[layout]]))
    assert [table] == d2t_jax.read(tmp_path / "a.xml")
    assert (table.corpus, list(table.references)) == ("webnlg", TEXTS)
    assert linearise(table, "compact") == (
        "name: Alder Bridge | crosses river: Ember | opening year: 1907 || "
        "name: Ember | source: Harrow Hill"
    )


@pytest.mark.parametrize(("layout", "name"), LAYOUTS)
def test_every_layout_of_dart_gives_the_same_table(layout, name, tmp_path):
    (table,) = d2t_jax.read(write(tmp_path / name, [DART[layout]]))
    assert (table.corpus, list(table.references)) == ("dart", TEXTS)
    assert linearise(table, "compact") == (
        "page: Bridges of Ashwick | YEAR: 1907 || name: Alder Bridge | RIVER CROSSED: Ember"
    )
    assert d2t_jax.score([table], TEXTS[1:])["bleu"] == pytest.approx(100)


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        (("mr", "ref"), "a.csv"),
        (("Mr", "REF"), "a.csv"),
        (("meaning_representation", "human_reference"), "a.parquet"),
    ],
)
def test_e2e_has_a_table_for_each_input_and_scores_as_sacrebleu_does(fields, name, tmp_path):
    rows = e2e_rows(3)
    renamed = [dict(zip(fields, row.values(), strict=True)) for row in rows]
    tables = d2t_jax.read(write(tmp_path / name, renamed))
    assert linearise(tables[1], "compact") == "name: Larch Inn 1 | near place: old town"
    texts = [f"Larch Inn {n} is near the Harbour, too." for n in range(3)]
    references = [[row["ref"] for row in half] for half in (rows[:3], rows[3:])]
    expected = sacrebleu.corpus_bleu(texts, references, lowercase=True).score
    assert d2t_jax.score(tables, texts)["bleu"] == pytest.approx(expected)


def test_e2e_may_have_a_title_above_its_header(tmp_path):
    (path := tmp_path / "a.csv").write_text("Hotels,\n" + (E2E / "test.csv").read_text())
    with pytest.warns(InputWarning, match="above the header on line 2"):
        assert d2t_jax.read(path) == d2t_jax.read(E2E / "test.csv")


def test_a_users_own_columns_are_not_taken_for_a_corpus(tmp_path):
    rows = [{"mr": "Dunn", "table": "four", "entries": 3}]
    for name in ("a.csv", "a.parquet"):
        assert d2t_jax.read(write(tmp_path / name, rows))[0].is_row


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "mr,ref\nname[A],B.\nname[A,B.\n", "line 3: field mr: should list slots"),
        ("a.csv", "mr,ref\nname[A], area[B],C.\n", "line 2: has 3 fields, and the header has 2"),
        ("a.json", '[{"tripleset": [["a", "b"]]}]', "item 1: field tripleset.0.2: missing"),
        ("a.xml", WEBNLG_XML[:-3], "not valid XML"),
        ("a.xml", WEBNLG_XML.replace("mtriple", "x"), "entry 1: field modifiedtripleset"),
    ],
)
def test_a_bad_record_is_named(name, text, message, tmp_path):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        d2t_jax.read(tmp_path / name)


def test_e2e_takes_an_output_for_each_input_or_for_each_row(d2t):
    assert bleu(d2t, E2E / "test.csv", E2E / "outputs.txt") == (71.91, "")
    score, notes = bleu(d2t, E2E / "test.csv", E2E / "repeated.txt")
    assert score == 71.91
    assert "share their input" in notes


def test_a_users_rows_that_differ_only_in_their_target_are_one_input(d2t, tmp_path):
    text = (E2E / "test.csv").read_text().replace("mr,", "hotel,")
    (path := tmp_path / "rows.csv").write_text(text)
    for name in ("outputs.txt", "repeated.txt"):
        score, notes = bleu(d2t, path, E2E / name)
        assert score == 71.91
        assert "The 5 rows share 2 inputs" in notes
    rows = d2t_jax.read(path)
    with pytest.warns(InputWarning, match="Each input is scored once"):
        scores = d2t_jax.score(rows, (E2E / "outputs.txt").read_text().splitlines())
    assert round(scores["bleu"], 2) == 71.91
    with pytest.warns(InputWarning, match="Each row's text"):
        scores = d2t_jax.score(rows, [rows[at].references[0] for at in (2, 0, 1, 4, 3)])
    assert scores["bleu"] == pytest.approx(100)


def test_gems_outputs_are_paired_by_id(d2t, tmp_path):
    assert bleu(d2t, GEM / "validation.jsonl", GEM / "outputs.json") == (86.16, "")
    values = json.loads((GEM / "outputs.json").read_text())["values"]
    task = {"values": [x["generated"] for x in values], "keys": [x["gem_id"] for x in values]}
    other = {"values": ["Another."], "keys": ["dart-test-0"]}
    unwrapped = [{"gem_id": x["gem_id"], "text": x["generated"]} for x in values]
    for rows in ([{"tasks": {"dart_test": other, "totto_val": task}}], unwrapped):
        assert bleu(d2t, GEM / "validation.jsonl", write_jsonl(tmp_path / "a", rows))[0] == 86.16


@given(st.lists(st.text(min_size=1), unique=True), st.integers())
def test_the_order_of_outputs_with_ids_does_not_matter(ids, seed):
    values = [{"gem_id": each, "generated": f"On {each}."} for each in ids]
    random.Random(seed).shuffle(values)
    found = paired([{"values": values}], ids, "a.json")
    assert [row["text"] for row in found] == [f"On {each}." for each in ids]


@pytest.mark.parametrize(
    ("own", "ids", "message"),
    [
        (["a", "c"], ["a", "b"], "has no text for 1 of the 2 inputs, such as 'b'"),
        (["a", "a"], ["a", "b"], "text 2: field gem_id: 'a' is an earlier text's too"),
        (["a", None], ["a", "b"], "text 2: field gem_id: missing"),
        (["a", "b"], [None, None], "their inputs have none"),
    ],
)
def test_ids_that_do_not_pair_are_refused(own, ids, message):
    with pytest.raises(InputError, match=message):
        paired([{"gem_id": each, "text": "A."} for each in own], ids, "a.json")


def test_the_hubs_shards_are_one_split(tmp_path):
    expected = read_tables(write_totto(tmp_path / "own", train=4, valid=1), "train")
    shards = [tmp_path / "data" / f"train-0000{n}-of-00002.parquet" for n in range(2)]
    for n, path in enumerate(shards):
        write(path, [totto_record(2 * n), totto_record(2 * n + 1)])
    write(tmp_path / "data" / "validation-00000-of-00001-3fa9.parquet", [totto_record(4)])
    assert read_tables(tmp_path, "train") == expected
    assert len(fingerprints(tmp_path)) == 3
    shards[1].unlink()
    with pytest.raises(InputError, match="has 1 of the 2 shards of train"):
        read_tables(tmp_path, "train")


def test_a_corpus_is_found_under_its_published_names(tmp_path):
    made_up_triples.write_e2e(tmp_path / "e2e")
    write(tmp_path / "dart" / "dart-v1.1.1-full-dev.json", [DART["own"]] * 3)
    for name in ("1triples/Artist.xml", "1triples/City.xml", "2triples/City.xml"):
        (path := tmp_path / "webnlg" / "dev" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(WEBNLG_XML)
    for corpus in ("e2e", "dart", "webnlg"):
        assert [table.corpus for table in read_tables(tmp_path / corpus, "valid")] == [corpus] * 3
