import json
import re

import pytest
import seqio

import d2t_jax.tasks  # noqa: F401
from d2t_jax.macro.arrays import planner_arrays
from d2t_jax.macro.systems.macro import Macro
from d2t_jax.nn.vocabulary import END, Vocabulary
from d2t_jax.sports import corpus_named
from d2t_jax.tasks import examples, games
from d2t_jax.tasks.lazy_vocabulary import LazyVocabulary
from tests import made_up
from tests.made_up import plan_of

candidates = corpus_named("rotowire").candidates


@pytest.fixture(scope="module", autouse=True)
def _data(corpus):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("D2T_ROTOWIRE_DIR", str(corpus))
        yield


def rows(task):
    return list(task.get_dataset(None, "validation", shuffle=False).as_numpy_iterator())


def test_the_plan_task_gives_and_scores_gold_plans():
    task = seqio.get_mixture_or_task("rotowire_plan")
    targets = [task.postprocess_fn(r["targets"], example=r, is_target=True) for r in rows(task)]
    valid = [made_up.game(1000 + seed) for seed in range(4)]
    assert targets == [plan_of(game, game.summary) for game in valid]
    predictions = [task.postprocess_fn([3, END], example=row) for row in rows(task)]
    scores = task.metric_fns[0](targets, predictions)
    assert (scores["cs_precision"], scores["cs_recall"]) == pytest.approx((100, 40))


def test_the_summary_task_has_whole_summaries_and_a_piece_for_each_tag():
    task = seqio.get_mixture_or_task("rotowire_summary")
    vocabulary, found = task.output_features["targets"].vocabulary, rows(task)
    tags = {
        tag for row in found for tag in re.findall(r"<\S+>", row["inputs_pretokenized"].decode())
    }
    assert {len(vocabulary.encode(tag)) for tag in tags} == {1}
    texts = [
        task.postprocess_fn(vocabulary.decode(row["targets"].tolist()), example=row, is_target=True)
        for row in found
    ]
    summaries = [made_up.game(1000 + seed).summary for seed in range(4)]
    scores = task.metric_fns[0](texts, summaries)
    assert [scores[name] for name in ("bleu", "cs_f", "co")] == pytest.approx([100] * 3)


@pytest.mark.parametrize(
    "system", [Macro(), Macro(compose_candidates=True)], ids=["paper", "composed"]
)
def test_gold_paragraph_plans_join_the_candidates_in_training_only(system, record, game, tmp_path):
    for name in ("train.json", "valid.json"):
        made_up.write_json(tmp_path / name, [record])
    corpus = games.Files(
        corpus="rotowire", system=system, data_dir=tmp_path, cache_dir=tmp_path / "cache"
    )
    vocabulary = Vocabulary.train(corpus.planner_texts(), 200, ["<P>"])
    task = games.plan_task("own_plan", corpus, LazyVocabulary(lambda: vocabulary))
    (row,), (example,) = rows(task), examples.for_planner(task, "train")

    enumerated, extra = candidates(game), ("Luka Perišić", "Foxes")
    inference = system.candidates.planner_input(game, enumerated)
    assert row["inputs"].tolist() == vocabulary.encode(" <P> ".join(inference.units))
    assert json.loads(row["choices"])["plans"][len(enumerated) :] == [list(extra)]
    training = system.candidates.planner_input(game, [*enumerated, extra])
    expected = planner_arrays(list(map(vocabulary.encode, training.units)), training.members)
    assert all(example[name].tolist() == array.tolist() for name, array in expected.items())
    assert example["targets"].max() == 2 + len(enumerated) == 1 + len(example["candidates"])
