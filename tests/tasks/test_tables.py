import collections

import numpy as np
import pytest
import seqio
import tensorflow as tf

import d2t_jax
from d2t_jax.nn.arrays import matrix
from d2t_jax.tasks import examples, register_tables
from tests import made_up_tables, tiny_models

LENGTHS = {"inputs": 512, "targets": 512}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tasks")
    made_up_tables.write_totto(folder)
    lines = ("" if n % 2 else f"First {n}. <SEP> Second." for n in range(24))
    (folder / "train.txt").write_text("".join(f"{line}\n" for line in lines))
    pretrained = tiny_models.write("t5", folder / "t5")
    options = {"data_dir": folder, "first_parts": folder, "pretrained": pretrained}
    register_tables("mine", **options, rates={"plain": 3, "proedit": 1})
    return options


def texts(name, split, side="targets"):
    task = seqio.get_mixture_or_task(name)
    rows = task.get_dataset(LENGTHS, split, shuffle=False).as_numpy_iterator()
    return [task.output_features[side].vocabulary.decode(row[side]) for row in rows]


def references(files, split):
    return [table.references[0] for table in d2t_jax.read(files["data_dir"] / f"{split}.jsonl")]


def test_every_corpus_is_registered():
    for corpus in ("totto", "wikitablet", "e2e", "dart", "webnlg"):
        tasks = seqio.MixtureRegistry.get(f"{corpus}_proedit_mix").tasks
        names = {f"{corpus}_{kind}" for kind in ("plain", "repeated", "proedit")}
        assert {task.name for task in tasks} == names <= set(seqio.TaskRegistry.names())


def test_targets(files):
    train, valid = references(files, "train"), references(files, "valid")
    assert any("Dąbek" in text for text in train)
    assert texts("mine_plain", "train") == train
    assert texts("mine_repeated", "train") == [f"{text} <SEP> {text}" for text in train]
    edited = [f"First {n}. <SEP> {train[n]}" for n in range(0, 24, 2)]
    assert texts("mine_proedit", "train") == edited
    assert texts("mine_proedit", "validation") == [f"{text} <SEP> {text}" for text in valid]
    assert texts("mine_plain", "train", "inputs")[0].startswith("Page_Title [")


def test_the_mixture_follows_its_rates(files):
    mixture = seqio.MixtureRegistry.get("mine_proedit_mix")
    vocabulary = mixture.output_features["targets"].vocabulary
    (separator,) = vocabulary.encode("<SEP>")
    drawn = mixture.get_dataset(LENGTHS, "train", seed=0).take(200).as_numpy_iterator()
    assert 0.15 < np.mean([separator in row["targets"] for row in drawn]) < 0.35
    listed = examples.for_tuning(mixture, "train", 0)
    assert collections.Counter(separator in x["targets"] for x in listed) == {False: 36, True: 12}
    assert vocabulary.decode_tf(tf.constant([[separator, 1, 5]])).numpy().tolist() == [b"<SEP>"]


def test_the_evaluator_scores_first_parts_as_d2t_score_does(files):
    predictions = [text.replace("Bridge", "Ford") for text in references(files, "valid")]
    evaluator = seqio.Evaluator("mine_repeated", seqio.EncDecFeatureConverter(pack=False))
    encode = seqio.TaskRegistry.get("mine_repeated").output_features["targets"].vocabulary.encode

    def predict(dataset):
        return list(enumerate(matrix([encode(f"{text} <SEP> Tarn") for text in predictions])))

    found = evaluator.evaluate(compute_metrics=True, predict_fn=predict)[0].result()
    expected = d2t_jax.score(d2t_jax.read(files["data_dir"] / "valid.jsonl"), predictions)
    assert found["mine_repeated"] == expected
    assert "overlap_parent_f" in expected


def test_wikitablet_from_the_environment_and_first_parts_that_do_not_fit(
    files, tmp_path, monkeypatch
):
    monkeypatch.setenv("D2T_WIKITABLET_DIR", str(made_up_tables.write_wikitablet(tmp_path, 3, 1)))
    register_tables("wiki", corpus="wikitablet", pretrained=files["pretrained"], style="tags")
    assert texts("wiki_plain", "validation", "inputs")[0].startswith("<boc> river <bov>")
    with pytest.raises(d2t_jax.InputError, match="D2T_WIKITABLET_FIRST_PARTS is not set"):
        texts("wiki_proedit", "train")
    monkeypatch.setenv("D2T_WIKITABLET_FIRST_PARTS", str(files["first_parts"]))
    with pytest.raises(d2t_jax.InputError, match="lines for 3 tables"):
        texts("wiki_proedit", "train")
