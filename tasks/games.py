"""The seqio tasks of games: `rotowire_plan`, `mlb_summary` and so on."""

import functools
import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import seqio
import tensorflow as tf

from d2t_jax.api.scoring import score
from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.inputs.splits import read_split
from d2t_jax.macro.name_slots import NameSlots
from d2t_jax.macro.planner import FIRST_CANDIDATE
from d2t_jax.macro.systems import AnySystem
from d2t_jax.macro.systems.whole_reports import MARKER
from d2t_jax.macro.task_records import SEPARATOR
from d2t_jax.metrics.bleu import bleu
from d2t_jax.metrics.content import plan_scores
from d2t_jax.nn.vocabulary import END
from d2t_jax.tasks.game_builders import builder_of, config_for
from d2t_jax.tasks.local_builder import LocalBuilder, prepared_with
from d2t_jax.tasks.local_source import LocalSource

_MOST_POINTERS, _GAMES_FOR_A_VOCABULARY = 1024, 5000
_Example = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Files:
    """Local files, prepared on first use. With no `data_dir`, the environment names the folder."""

    corpus: str
    system: AnySystem
    data_dir: Path | None = None
    cache_dir: Path | None = None

    @functools.cached_property
    def _prepared(self) -> Callable[[Sequence[str]], LocalBuilder]:
        builder, config = builder_of(self.corpus), config_for(self.system)
        return functools.cache(
            functools.partial(builder.prepared, self.data_dir, self.cache_dir, config)
        )

    def dataset(self, split: str) -> Any:
        """Returns a split's records, in the order of their file."""
        return self._prepared(prepared_with(split)).in_order(split)

    def splits(self) -> Sequence[str]:
        return builder_of(self.corpus).splits_in(self.data_dir)

    @functools.cached_property
    def games(self) -> Callable[[str], list[Game]]:
        """Returns the games of a split's file, which the metrics need."""
        folder = builder_of(self.corpus).folder(self.data_dir)
        return functools.cache(functools.partial(read_split, folder))

    def _sample(self) -> Any:
        return self.dataset("train").take(_GAMES_FOR_A_VOCABULARY).as_numpy_iterator()

    def planner_texts(self) -> list[str]:
        """Returns the texts from which the planner's vocabulary is learned."""
        games = (game["units"].decode() for game in self._sample())
        # Singles repeat in the pairs, and would only make the text ten times longer.
        return [" ".join(dict.fromkeys(re.split(f" {SEPARATOR} |(?=<PLAYER>)", x))) for x in games]

    def generator_texts(self) -> list[str]:
        """Returns the texts from which the generator's joint vocabulary is learned."""
        pairs = (game["pairs"] for game in self._sample())
        return [text.decode() for pair in pairs for side in pair.values() for text in side]


def plan_task(name: str, files: Files, vocabulary: seqio.Vocabulary) -> seqio.Task:
    """Returns the task from a game's candidates to the pointers of its gold plan.

    `inputs` holds only what inference has. Gold paragraph plans that enumeration misses follow as
    text in `gold_inputs`, and in `choices` after its first `enumerated` entries.
    """
    text = seqio.Feature(vocabulary, add_eos=False)
    pointers = seqio.Feature(seqio.PassThroughVocabulary(_MOST_POINTERS, eos_id=END))
    names = {
        "inputs": "units",
        "gold_inputs": "gold_units",
        "targets": "pointers",
        "choices": "choices",
    }
    return seqio.Task(
        name,
        source=LocalSource(files.dataset, files.splits),
        preprocessors=[
            functools.partial(seqio.preprocessors.rekey, key_map=names),
            functools.partial(seqio.preprocessors.tokenize, copy_pretokenized=False),
            seqio.CacheDatasetPlaceholder(),
            seqio.preprocessors.append_eos_after_trim,
        ],
        output_features={"inputs": text, "targets": pointers},
        postprocess_fn=_pointers_to_plan,
        metric_fns=[_plan_metrics],
    )


def summary_task(name: str, files: Files, text: seqio.Vocabulary) -> seqio.Task:
    """Returns the task from a verbalised plan to a whole summary, or to a paragraph."""
    return seqio.Task(
        name,
        source=LocalSource(lambda split: _pairs(files.dataset(split)), files.splits),
        preprocessors=[
            seqio.preprocessors.tokenize,
            seqio.CacheDatasetPlaceholder(),
            seqio.preprocessors.append_eos_after_trim,
        ],
        output_features={
            "inputs": seqio.Feature(text, add_eos=False),
            "targets": seqio.Feature(text),
        },
        postprocess_fn=functools.partial(_as_text, files),
        metric_fns=[_summary_metrics if files.system.writes_whole_reports else _paragraph_metrics],
    )


def _pairs(dataset: Any) -> Any:
    def pairs(game: _Example) -> Any:
        sides = {"inputs": game["pairs"]["source"], "targets": game["pairs"]["target"]}
        place = {"split": game["split"], "index": game["index"]}
        return tf.data.Dataset.from_tensor_slices(sides).map(lambda pair: {**pair, **place})

    return dataset.flat_map(pairs)


def _pointers_to_plan(pointers: Sequence[int], example: _Example, is_target: bool = False) -> Plan:
    choices = json.loads(example["choices"])
    if is_target:
        return tuple(map(tuple, choices["gold"]))
    plans = choices["plans"][: choices["enumerated"]]
    written = [*map(int, pointers), END]
    chosen = (pointer - FIRST_CANDIDATE for pointer in written[: written.index(END)])
    # A pointer at no candidate is a wrong choice, and counts as one.
    return tuple(tuple(plans[i]) if 0 <= i < len(plans) else ("",) for i in chosen if i >= 0)


class _Reference(str):
    """seqio gives a metric only targets and predictions, so a target brings its game along."""

    game: Game


def _as_text(files: Files, text: str | bytes, example: _Example, is_target: bool = False) -> str:
    game = files.games(tf.compat.as_text(example["split"]))[example["index"]]
    (tokens,) = NameSlots(game).filled([re.sub(MARKER, "", tf.compat.as_text(text)).split()])
    if not is_target:
        return " ".join(tokens)
    reference = _Reference(" ".join(tokens))
    reference.game = game
    return reference


def _plan_metrics(targets: Sequence[Plan], predictions: Sequence[Plan]) -> dict[str, float]:
    return plan_scores(targets, predictions)


def _paragraph_metrics(targets: Sequence[str], predictions: Sequence[str]) -> dict[str, float]:
    return {"bleu": bleu(targets, predictions)}


def _summary_metrics(targets: Sequence[_Reference], predictions: Sequence[str]) -> dict[str, float]:
    return score([target.game for target in targets], predictions)
