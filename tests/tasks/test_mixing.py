"""Our tasks beside a user's own: mixtures, sizes, the test split and seqio's offline cache."""

import pytest
import seqio
import tensorflow as tf

from d2t_jax.errors import InputError
from d2t_jax.tasks import register_games, register_tables
from tests import made_up_tables, tiny_models

LENGTHS = {"inputs": 512, "targets": 512}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tiny_models.write_model("t5", tmp_path_factory.mktemp("mixing") / "model")


@pytest.fixture
def folder(model, tmp_path):
    made_up_tables.write_totto(tmp_path, train=6, valid=2)
    register_tables("ours", data_dir=tmp_path, pretrained=model)
    return tmp_path


def users_task(vocabulary):
    def dataset(split, shuffle_files, seed=None):
        return tf.data.Dataset.from_tensor_slices({"inputs": ["a"] * 3, "targets": ["b"] * 3})

    return seqio.Task(
        "theirs",
        source=seqio.FunctionDataSource(dataset, ["train"], num_input_examples={"train": 3}),
        preprocessors=[seqio.preprocessors.tokenize, seqio.preprocessors.append_eos_after_trim],
        output_features=dict.fromkeys(LENGTHS, seqio.Feature(vocabulary)),
    )


def test_a_users_task_with_the_same_file_joins_ours_at_rates_by_size(folder, model):
    vocabulary = seqio.SentencePieceVocabulary(str(model / "vocabulary.model"))
    tasks = [seqio.TaskRegistry.get("ours_plain"), users_task(vocabulary)]
    for order in (tasks, tasks[::-1]):
        mixture = seqio.Mixture("both", order, default_rate=seqio.mixing_rate_num_examples)
        assert [mixture.get_rate(task) for task in tasks] == [6, 3]
        rows = mixture.get_dataset(LENGTHS, "train", seed=0).take(20).as_numpy_iterator()
    targets = {vocabulary.decode(row["targets"].tolist()) for row in rows}
    assert "b" in targets and any("Bridge" in text for text in targets)


def test_another_vocabulary_mixes_only_once_ours_are_given_it(folder, model):
    vocabulary = seqio.SentencePieceVocabulary(str(model / "vocabulary.model"), extra_ids=100)

    def mixed():
        mixture = seqio.Mixture("both", ["ours_plain", users_task(vocabulary)], default_rate=1.0)
        return mixture.get_dataset(LENGTHS, "train")

    with pytest.raises(ValueError, match="must use the same vocabulary"):
        mixed()
    register_tables("ours", data_dir=folder, vocabulary=vocabulary)
    assert len(list(mixed().take(5))) == 5


def test_the_test_split_is_read_only_when_asked_for_and_may_hide_its_references(folder):
    task = seqio.TaskRegistry.get("ours_plain")
    assert task.splits == ("train", "validation")
    (folder / "test.jsonl").write_text("{broken")
    assert (task.splits[-1], task.num_input_examples("validation")) == ("test", 2)
    with pytest.raises(InputError, match=r"test\.jsonl: line 1"):
        task.num_input_examples("test")
    hidden = [made_up_tables.totto_record(n) | {"sentence_annotations": None} for n in range(3)]
    made_up_tables.write_jsonl(folder / "test.jsonl", hidden)
    rows = task.get_dataset(LENGTHS, "test", shuffle=False).as_numpy_iterator()
    assert [row["targets_pretokenized"] for row in rows] == [b""] * 3


def test_the_tasks_of_games_know_their_sizes_and_can_be_cached(corpus):
    register_games("counted", data_dir=corpus)
    tasks = [seqio.TaskRegistry.get(f"counted_{kind}") for kind in ("plan", "summary")]
    assert tasks[0].num_input_examples("validation") == 4
    assert all(task.supports_caching for task in tasks)


@pytest.mark.slow
def test_seqios_own_pipeline_caches_a_task(folder, tmp_path_factory):
    beam = pytest.importorskip("apache_beam", reason="seqio caches with Beam")
    from seqio.scripts import cache_tasks_main

    cache_tasks_main.FLAGS.mark_as_parsed()  # Its flags keep their defaults.
    cache = str(tmp_path_factory.mktemp("offline"))
    with beam.Pipeline(runner="FnApiRunner") as pipeline:
        (written,) = cache_tasks_main.run_pipeline(pipeline, ["ours_repeated"], cache)
    task = seqio.TaskRegistry.get("ours_repeated")
    seqio.set_global_cache_dirs([cache])
    try:
        cached, fresh = (
            [row["targets"].tolist() for row in dataset.as_numpy_iterator()]
            for dataset in (
                task.get_dataset(LENGTHS, "train", use_cached=use, shuffle=False)
                for use in (True, False)
            )
        )
    finally:
        seqio.set_global_cache_dirs([])
    assert written.startswith(cache)
    assert (len(cached), sorted(cached)) == (6, sorted(fresh))
