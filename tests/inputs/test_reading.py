import hashlib

import pytest

from d2t_jax import Game, InputError, read
from d2t_jax.inputs.split_files import split_files
from d2t_jax.inputs.splits import SPLITS, fingerprints, read_tables
from tests.made_up import EXAMPLE
from tests.made_up_tables import (
    BRIDGES_CSV,
    totto_record,
    write_jsonl,
    write_totto,
    write_wikitablet,
)


def test_the_kind_follows_from_the_fields(tmp_path):
    totto = (write_totto(tmp_path / "a") / "valid.jsonl").rename(tmp_path / "tables.csv")
    sections = write_wikitablet(tmp_path / "b") / "valid.json"
    (bracketed := tmp_path / "own").write_text("[Name],[River]\nAlder,Ember\n")
    kinds = [read(path)[0].corpus for path in (totto, sections, BRIDGES_CSV, bracketed)]
    assert kinds == ["totto", "wikitablet", "csv", "csv"]
    assert isinstance(read(EXAMPLE)[0], Game)


@pytest.mark.parametrize("option", [{"rows": "1"}, {"columns": ["A"]}, {"title": "Bridges"}])
def test_the_options_are_for_csv_only(option):
    with pytest.raises(InputError, match=f"`{next(iter(option))}` is for CSV files only"):
        read(EXAMPLE, **option)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "holds no games or tables"),
        ("[]", "holds no games or tables"),
        ('{"title": "Alder", "infobox": {}}', "line 1: neither a game nor a table"),
        ("[3]", "item 1: neither a game nor a table"),
        ("a,b\n1,2\n", "line 1, column 1: not valid JSON"),
    ],
)
def test_other_files_are_refused(text, message, tmp_path):
    (path := tmp_path / "x.json").write_text(text)
    with pytest.raises(InputError, match=f"x.json: {message}"):
        read(path)


@pytest.mark.parametrize(
    ("write", "names"),
    [
        (write_totto, ("totto_train_data.jsonl", "totto_dev_data.jsonl")),
        (write_wikitablet, ("train-trim-shuf.json", "dev-trim-shuf.json")),
    ],
)
def test_a_folder_may_use_the_official_names(write, names, tmp_path):
    write(tmp_path, train=3, valid=2)
    before = [read_tables(tmp_path, split) for split in SPLITS]
    for split, name in zip(SPLITS, names, strict=True):
        split_files(tmp_path, split)[0].rename(tmp_path / name)
    assert [read_tables(tmp_path, split) for split in SPLITS] == before
    assert list(map(len, before)) == [3, 2]


def test_a_training_folder_needs_tables_with_references(corpus, tmp_path):
    records = [totto_record(0), {**totto_record(1), "sentence_annotations": []}]
    write_jsonl(tmp_path / "train.jsonl", records)
    with pytest.raises(InputError, match="table 2: field sentence_annotations"):
        read_tables(tmp_path, "train")
    with pytest.raises(InputError, match="holds games"):
        read_tables(corpus, "valid")


def test_fingerprints_cover_every_file_that_is_read(corpus, tmp_path):
    digests = {
        s: hashlib.sha256(split_files(corpus, s)[0].read_bytes()).hexdigest() for s in SPLITS
    }
    assert fingerprints(corpus) == digests
    before = fingerprints(write_wikitablet(tmp_path))
    (tmp_path / "wikidata.json").write_text("")
    after = fingerprints(tmp_path)
    assert [name for name in before if before[name] != after[name]] == ["wikidata.json"]
