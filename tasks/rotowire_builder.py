"""The TFDS builder for RotoWire. It reads local files and aligns each summary once."""

import dataclasses
import functools
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import tensorflow_datasets as tfds

from d2t_jax.corpora.game import Game
from d2t_jax.corpora.splits import read_split
from d2t_jax.macro.examples import Encoding, generator_pairs, planner_input
from d2t_jax.models.planner import FIRST_CANDIDATE
from d2t_jax.plans import gold
from d2t_jax.plans.candidates import as_candidates, candidates
from d2t_jax.tasks.local_builder import SPLIT_FILES, LocalBuilder, LocalInfo

SEPARATOR = "<P>"  # Between the units of a planner's input.
CPU_ENCODING = Encoding(
    compose_candidates=True, enumerated_only=True, by_paragraph=True, supported_only=True
)


@dataclasses.dataclass(eq=False)
class RotowireConfig(tfds.core.BuilderConfig):
    encoding: Encoding = dataclasses.field(default_factory=Encoding)


@functools.cache  # TFDS knows a config by its identity.
def config_for(encoding: Encoding) -> RotowireConfig:
    options = [name for name, chosen in dataclasses.asdict(encoding).items() if chosen]
    name = "cpu" if encoding == CPU_ENCODING else "-".join(options) or "paper"
    return RotowireConfig(name=name, description=str(encoding), encoding=encoding)


class Rotowire(LocalBuilder):
    """Each game with its candidates, gold plan and generator pairs, as text."""

    VERSION = tfds.core.Version("1.1.0")  # Raise it whenever the records change.
    BUILDER_CONFIGS: ClassVar = [config_for(CPU_ENCODING), config_for(Encoding())]

    def _info(self) -> tfds.core.DatasetInfo:
        text = tfds.features.Text
        features = {
            "units": text(),
            "gold_units": text(),
            "choices": text(),
            "pointers": tfds.features.Sequence(np.int32),
            "pairs": tfds.features.Sequence({"source": text(), "target": text()}),
        }
        return LocalInfo(
            builder=self,
            description="NBA box scores and summaries (Wiseman et al., 2017), with macro plans.",
            features=tfds.features.FeaturesDict(features),
            disable_shuffling=True,
        )

    def _split_generators(self, dl_manager: tfds.download.DownloadManager) -> dict[str, Any]:
        folder = Path(dl_manager.manual_dir)
        return {s: self._generate_examples(read_split(folder, f)) for s, f in SPLIT_FILES.items()}

    def _generate_examples(self, games: Sequence[Game]) -> Iterator[tuple[int, dict[str, Any]]]:
        for key, game in enumerate(games):
            yield key, _record(game, self.builder_config.encoding)


def _record(game: Game, encoding: Encoding) -> dict[str, Any]:
    aligned = gold.align(game, game.summary or "")
    paragraphs = gold.paragraphs(aligned, join_nameless=encoding.by_paragraph)
    plan = [gold.paragraph_plan(paragraph) for paragraph in paragraphs]
    if encoding.by_paragraph:
        plan = [labels for labels in plan if labels]
    enumerated = candidates(game)
    learned = as_candidates(plan, enumerated) if encoding.enumerated_only else plan
    choices = list(dict.fromkeys(enumerated + learned))
    read = planner_input(game, choices, encoding)
    shared = len(read.units) if encoding.compose_candidates else len(enumerated)
    pairs = generator_pairs(game, paragraphs, encoding)
    return {
        "units": f" {SEPARATOR} ".join(read.units[:shared]),
        "gold_units": " ".join(f"{SEPARATOR} {unit}" for unit in read.units[shared:]),
        "choices": json.dumps(
            {
                "plans": choices,
                "members": read.members,
                "enumerated": len(enumerated),
                # As `d2t plan --gold` prints it, whatever the encoding makes of it for training.
                "gold": list(map(gold.paragraph_plan, gold.paragraphs(aligned))),
            }
        ),
        "pointers": [FIRST_CANDIDATE + choices.index(labels) for labels in learned],
        "pairs": [{"source": source, "target": target} for source, target in pairs],
    }
