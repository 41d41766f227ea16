"""What must hold for every task and mixture, over a user's own files."""

import collections

import numpy as np
import pytest
import seqio
import tensorflow_datasets as tfds

from d2t_jax.tasks import register_games, register_tables
from tests import made_up_tables, tiny_models

KINDS = ("plain", "repeated", "proedit", "proedit_mix")
NAMES = [
    "own_plan",
    "own_summary",
    "ball_plan",
    "ball_summary",
    *(f"{c}_{kind}" for c in ("totto", "wikitablet") for kind in KINDS),
]
LENGTHS = {"inputs": 2048, "targets": 512}


@pytest.fixture(scope="module")
def folders(corpus, mlb_corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("registry")
    pretrained = tiny_models.write("t5", folder / "t5")
    (folder / "train.txt").write_text("A first part.\n" * 24)
    (folder / "valid.txt").write_text("Another.\n\n" * 3)
    found = {
        "totto": made_up_tables.write_totto(folder / "totto"),
        "wikitablet": made_up_tables.write_wikitablet(folder / "wikitablet"),
    }
    for name, data in found.items():
        register_tables(name, corpus=name, data_dir=data, first_parts=folder, pretrained=pretrained)
    register_games("own", data_dir=corpus)
    register_games("ball", corpus="mlb", data_dir=mlb_corpus)
    yield {**found, "rotowire": corpus, "mlb": mlb_corpus}
    for name in found:
        register_tables(name, corpus=name)


def cases(names):
    """The second sport and the second corpus share most code with the first, and so are slow."""
    second = ("ball", "wikitablet")
    return [pytest.param(x, marks=pytest.mark.slow) if x.startswith(second) else x for x in names]


@pytest.mark.parametrize("name", cases(NAMES))
def test_shuffled_shards_hold_every_example_once(name, folders):
    def examples(**options):
        converter = seqio.EncDecFeatureConverter(pack=False)
        dataset = seqio.get_dataset(name, LENGTHS, converter, "train", **options)
        return [row["encoder_input_tokens"].tobytes() for row in dataset.as_numpy_iterator()]

    whole = examples()
    shards = [examples(shard_info=seqio.ShardInfo(n, 2), shuffle=True, seed=n) for n in range(2)]
    assert len(whole) >= 16
    if name.endswith("mix"):  # It ends when one of its tasks does.
        assert all(shards) and {*shards[0], *shards[1]} <= {*examples(num_epochs=9)}
    else:
        assert collections.Counter(shards[0] + shards[1]) == collections.Counter(whole)
        assert shards[0] != whole[::2]


@pytest.mark.parametrize(
    "name", cases(name for name in NAMES if name.endswith(("mix", "plan", "summary")))
)
def test_the_evaluator_takes_every_validation_example(name, folders):
    counts = []

    def predict(dataset):
        rows = [(n, row["decoder_target_tokens"]) for n, row in dataset.as_numpy_iterator()]
        counts.append(len(rows))
        return rows

    evaluator = seqio.Evaluator(name, seqio.EncDecFeatureConverter(pack=False))
    found = evaluator.evaluate(compute_metrics=True, predict_fn=predict)[0].result()
    assert counts == ([6, 6, 6] if name.endswith("mix") else [4])
    scores = found[name.replace("proedit_mix", "repeated")]
    assert scores.get("bleu", scores.get("cs_precision")) == pytest.approx(100)


def test_the_plan_task_can_be_packed(folders):
    dataset = seqio.get_dataset("own_plan", LENGTHS, seqio.EncDecFeatureConverter(), "validation")
    assert sum(np.max(row["decoder_segment_ids"]) for row in dataset.as_numpy_iterator()) == 4


@pytest.mark.parametrize(
    ("name", "count"), [("rotowire/paper", 4), ("mlb", 4), ("totto", 6), ("wikitablet/tags", 6)]
)
def test_tfds_load_reads_the_folder_that_the_environment_names(
    name, count, folders, tmp_path, monkeypatch
):
    corpus = name.partition("/")[0]
    monkeypatch.setenv(f"D2T_{corpus.upper()}_DIR", str(folders[corpus]))
    assert len(list(tfds.load(name, split="validation", data_dir=tmp_path))) == count


def test_tfds_load_takes_a_manual_dir(folders, tmp_path):
    local = {"download_config": tfds.download.DownloadConfig(manual_dir=folders["totto"])}
    tables = tfds.load("totto", split="train", data_dir=tmp_path, download_and_prepare_kwargs=local)
    assert next(tables.as_numpy_iterator())["source"].startswith(b"Page_Title [")


def test_tfds_load_notices_changed_files(tmp_path, monkeypatch):
    monkeypatch.setenv("D2T_TOTTO_DIR", str(tmp_path / "data"))
    for count in (2, 3):
        made_up_tables.write_totto(tmp_path / "data", train=2, valid=count)
        assert len(list(tfds.load("totto", split="validation", data_dir=tmp_path))) == count
