"""A trained relation extractor, and its folder."""

import functools
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import jax
import numpy as np
import pydantic

from d2t_jax.data.games.game import Game
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike
from d2t_jax.macro.extraction.classifier import Classifier, ExtractorConfig
from d2t_jax.macro.extraction.rows import NameRow, row
from d2t_jax.metrics import relations
from d2t_jax.metrics.relations import Reading, Stated
from d2t_jax.nn import folder as model_folder
from d2t_jax.nn.arrays import Batch, bucket, stack
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.forks import require_unforked
from d2t_jax.nn.vocabulary import Vocabulary
from d2t_jax.sports import corpus_named, sport_named

_BUNDLED = model_folder.BUNDLED / "extractors"
_GAMES_AT_ONCE, _TOKENS_AT_ONCE, _SHORTEST = 256, 4096, 32


class ExtractorEntry(pydantic.BaseModel):
    """`other_teams` and `other_players` are names to look for beside those of a text's own game."""

    kind: Literal["extractor"]
    corpus: str
    network: ExtractorConfig
    sha256: dict[str, str]
    provenance: dict[str, Any]
    types: list[str]
    other_teams: list[str]
    other_players: list[str]

    @property
    def name(self) -> str:
        """A name that two extractors share only if they have the same weights and settings."""
        settings = self.model_dump_json(exclude={"provenance"})
        return f"{self.corpus}-{hashlib.sha256(settings.encode()).hexdigest()[:8]}"


@dataclass(frozen=True)
class Extractor:
    """A trained classifier of relations, with its vocabulary."""

    config: ExtractorEntry
    vocabulary: Vocabulary
    params: Any

    @property
    def module(self) -> Classifier:
        return Classifier(self.config.network, len(self.vocabulary), 1 + len(self.config.types))

    def __call__(self, games: Sequence[Game], texts: Sequence[str]) -> list[Stated]:
        """Returns the relations that each text states, and whether its game bears each out."""
        others = dict.fromkeys(self.config.other_players, False)
        others |= dict.fromkeys(self.config.other_teams, True)
        stated = []
        for start in range(0, len(games), _GAMES_AT_ONCE):
            part = slice(start, start + _GAMES_AT_ONCE)
            stated += relations.extract(games[part], texts[part], self.classify, others)
        return stated

    def classify(self, readings: Sequence[Reading]) -> list[list[list[str | None]]]:
        """Returns the type of relation, or None, for each name and value of each sentence."""
        types = [None, *self.config.types]
        found: list[Any] = [[[None] * len(x.values) for _ in x.names] for x in readings]
        rows = [
            (row(reading, name, self.vocabulary), answer)
            for reading, answers in zip(readings, found, strict=True)
            for name, answer in zip(reading.names, answers, strict=True)
        ]
        rows.sort(key=lambda pair: len(pair[0].arrays["inputs"]))
        batches = []
        while rows:
            length = bucket(len(rows[-1][0].arrays["inputs"]), _SHORTEST)
            size = max(1, _TOKENS_AT_ONCE // length)
            batches.append((rows[-size:], size, length))
            del rows[-size:]

        def run(chosen: list[tuple[NameRow, Any]], size: int, length: int) -> None:
            shapes = dict.fromkeys(("inputs", "places"), (length,))
            batch = stack([each.arrays for each, _ in chosen], size, shapes)
            likeliest = np.asarray(_likeliest(self.module, self.params, batch))
            for (each, answer), classes in zip(chosen, likeliest, strict=False):
                for index, position in each.positions.items():
                    answer[index] = types[classes[position]]

        with Devices().workers() as pool:
            list(pool.map(lambda batch: run(*batch), batches))
        return found


@functools.partial(jax.jit, static_argnums=0)
def _likeliest(module: Classifier, params: Any, batch: Batch) -> jax.Array:
    apply: Any = module.apply
    log_probs = apply({"params": params}, batch, method="log_probs")
    return log_probs.at[..., 0].add(module.config.caution).argmax(-1)


def save_extractor(
    folder: Path, vocabulary: Vocabulary, params: Any, fields: dict[str, Any]
) -> None:
    with model_folder.writing(folder) as partial:
        sha256 = model_folder.write_network(partial, vocabulary, params)
        model_folder.write_config(
            partial, ExtractorEntry(kind="extractor", sha256=sha256, **fields)
        )


def find_extractor(corpus: str, given: PathLike | None) -> tuple[Path, ExtractorEntry]:
    """Returns the folder and config of the given extractor, or of the corpus's bundled one."""
    corpus_named(corpus)
    folder = _BUNDLED / corpus if given is None else model_folder.find(given)
    config = model_folder.read_config(folder / model_folder.CONFIG, ExtractorEntry)
    if config.corpus != corpus:
        raise InputError(
            f"{given}: reads {sport_named(config.corpus).name}, and the games are of "
            f"{sport_named(corpus).name}. Give an extractor of that sport."
        )
    return folder, config


def open_extractor(corpus: str, given: PathLike | None = None) -> Extractor:
    """Opens the given extractor, or the corpus's bundled one."""
    require_unforked()
    folder, config = find_extractor(corpus, given)
    vocabulary, params = model_folder.read_network(folder, config.sha256, Vocabulary)
    extractor = Extractor(config, vocabulary, jax.device_put(params))
    batch = dict.fromkeys(("inputs", "places"), np.ones((1, 1), np.int32))
    start = functools.partial(extractor.module.init, method="log_probs")
    model_folder.check_shapes(
        folder, params, jax.eval_shape(start, jax.random.key(0), batch)["params"]
    )
    return extractor
