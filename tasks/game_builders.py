"""A TFDS builder for each sport's corpus. It reads local files and aligns each summary once."""

import dataclasses
import functools
import hashlib
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import tensorflow_datasets as tfds

from d2t_jax import cores
from d2t_jax.errors import InputError
from d2t_jax.inputs.splits import read_split
from d2t_jax.macro.inning_judge import InningJudge
from d2t_jax.macro.planner import FIRST_CANDIDATE
from d2t_jax.macro.systems import AnySystem
from d2t_jax.macro.systems.briefs import Briefs
from d2t_jax.macro.systems.macro import Macro
from d2t_jax.macro.task_records import records
from d2t_jax.sports import corpus_named, installed, sport_named, sport_of
from d2t_jax.tasks.local_builder import SPLIT_FILES, LocalBuilder

_GAMES_AT_ONCE = 64
_CONFIG_NAMES: dict[AnySystem, str] = {Briefs(): "cpu", Macro(): "paper"}


@dataclasses.dataclass(eq=False)
class GamesConfig(tfds.core.BuilderConfig):
    system: AnySystem = dataclasses.field(default_factory=Macro)


@functools.cache  # TFDS knows a config by its identity.
def config_for(system: AnySystem) -> GamesConfig:
    """Returns the config of a system's records. Its name differs with each of their options."""
    options = hashlib.sha256(repr(system).encode()).hexdigest()[:8]
    name = _CONFIG_NAMES.get(system, f"{system.name}-{options}")
    return GamesConfig(name=name, description=repr(system), system=system)


class GamesBuilder(LocalBuilder, skip_registration=True):  # type: ignore[call-arg]
    """Each game with its candidates, gold plan and generator pairs, as text."""

    VERSION = tfds.core.Version("3.0.0")  # Raise it whenever the records change.
    BUILDER_CONFIGS: ClassVar = [config_for(system) for system in _CONFIG_NAMES]

    def _info(self) -> tfds.core.DatasetInfo:
        text = tfds.features.Text
        features = {
            "split": text(),
            "index": np.int32,
            "units": text(),
            "gold_units": text(),
            "choices": text(),
            "pointers": tfds.features.Sequence(np.int32),
            "pairs": tfds.features.Sequence({"source": text(), "target": text()}),
        }
        return self._described(features)

    def _split_generators(self, dl_manager: tfds.download.DownloadManager) -> dict[str, Any]:
        folder = Path(dl_manager.manual_dir)
        return {x: self._generate_examples(folder, SPLIT_FILES[x]) for x in self.built_splits}

    def _generate_examples(self, folder: Path, split: str) -> Iterator[tuple[int, dict[str, Any]]]:
        games, system = read_split(folder, split), self.builder_config.system
        sport, judge = sport_named(self.name), InningJudge()
        if sport is not sport_of(games[0]):
            raise InputError(f"{folder}: holds no games of {sport.name}. Give a folder that does.")

        parts = (games[at : at + _GAMES_AT_ONCE] for at in range(0, len(games), _GAMES_AT_ONCE))
        jobs = ((system.align(part, judge), system) for part in parts)
        made = cores.starmap(records, jobs, spread=len(games) > 4 * _GAMES_AT_ONCE)
        for index, record in enumerate(itertools.chain.from_iterable(made)):
            pointers = [FIRST_CANDIDATE + choice for choice in record["pointers"]]
            yield index, {"split": split, "index": index, **record, "pointers": pointers}


@functools.cache
def builder_of(corpus: str) -> type[LocalBuilder]:
    """Returns the builder of a sport's corpus, which TFDS then knows by that name."""
    about = {"name": corpus, "__doc__": corpus_named(corpus).__doc__, "__module__": __name__}
    return type(corpus.capitalize(), (GamesBuilder,), about)


def __getattr__(name: str) -> type[LocalBuilder]:
    """Makes each builder a name of this module, such as `Rotowire`, so that it can be pickled."""
    if name.lower() not in installed() or name != name.capitalize():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return builder_of(name.lower())
