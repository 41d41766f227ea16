"""Trains Pointer-Generator from raw tables: first without coverage, and then briefly with it."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from d2t_jax.data.tables.table import Table
from d2t_jax.inputs.splits import SPLITS, fingerprints, read_tables
from d2t_jax.nn import processes
from d2t_jax.nn.arrays import Example
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.search.beam import Search
from d2t_jax.nn.training import run_folder
from d2t_jax.nn.training.fitting import Prepared, check_pieces, fit, vocabulary_in
from d2t_jax.nn.training.observer import Observer
from d2t_jax.nn.training.settings import Training
from d2t_jax.nn.vocabulary import Vocabulary
from d2t_jax.proedit import results
from d2t_jax.proedit.baselines.coverage_network import CoverageConfig, CoverageNetwork
from d2t_jax.proedit.baselines.pointer_generator import PointerGenerator, save_model
from d2t_jax.proedit.decoding import Decoding
from d2t_jax.proedit.encoding import TableEncoding, example_of, shortened

_FIRST, _COVERAGE = "network", "coverage"  # The folders of the two phases.


@dataclass(frozen=True, kw_only=True)
class PointerGeneratorRecipe:
    """The settings of a whole run.

    Attributes:
        training: The first phase, without coverage.
        coverage: The second phase, which goes on from the best parameters of the first.
        pieces: The size of the vocabulary, beside its bytes and numbers.
    """

    network: CoverageConfig
    encoding: TableEncoding
    search: Search
    training: Training
    coverage: Training
    pieces: int = 4000

    def __post_init__(self) -> None:
        check_pieces(self.pieces)

    def run(self, data: Path, out: Path, observer: Observer, devices: Devices = Devices()) -> Path:
        """Starts or resumes the run in `out`, and returns its model folder."""
        tables = {split: read_tables(data, split) for split in SPLITS}
        settings = dataclasses.asdict(self)

        def train(folder: Path, provenance: dict[str, Any]) -> None:
            model = self._trained(tables, out, observer, devices)
            observer.note("Decoding the validation split.")
            texts = [each.text for each in model.generate(tables["valid"])]
            row = results.row("pointer-generator", "whole", tables["valid"], texts)
            processes.once(results.write, out, [row], row.stage)
            processes.once(save_model, folder, model, provenance | {"settings": settings})

        parts = (_FIRST, _COVERAGE, *results.FILES)
        return run_folder.finish(out, settings, fingerprints(data), parts, observer, train)

    def _trained(
        self, tables: dict[str, list[Table]], out: Path, observer: Observer, devices: Devices
    ) -> PointerGenerator:
        def texts() -> list[str]:
            return [text for pair in self._pairs(tables["train"]) for text in pair]

        with processes.first_ahead():
            vocabulary = vocabulary_in(out / _FIRST, texts, self.pieces, ())
        train, valid = (self._examples(x, tables[x], vocabulary, observer) for x in SPLITS)

        def model_of(params: Any) -> PointerGenerator:
            return PointerGenerator(
                config=self.network,
                params=params,
                vocabulary=vocabulary,
                encoding=self.encoding,
                decoding=Decoding(search=self.search),
                devices=devices,
            )

        def sample(params: Any) -> str:
            return model_of(params).generate(tables["valid"][:1])[0].text

        params = None
        for name, training in ((_FIRST, self.training), (_COVERAGE, self.coverage)):
            module = CoverageNetwork(self.network, len(vocabulary), with_coverage=name == _COVERAGE)
            prepared = Prepared(out / name, vocabulary, train, valid)
            params, _ = fit(module, training, prepared, observer, devices, params, sample=sample)
        return model_of(params)

    def _pairs(self, tables: Sequence[Table]) -> list[tuple[str, str]]:
        encoding = self.encoding
        return [(encoding.source(x), target) for x in tables for target in encoding.targets(x)]

    def _examples(
        self, split: str, tables: Sequence[Table], vocabulary: Vocabulary, observer: Observer
    ) -> list[Example]:
        whole = [example_of(vocabulary, *pair) for pair in self._pairs(tables)]
        examples, note = shortened(whole, self.encoding)
        observer.note(f"{split}: {note}")
        return examples
