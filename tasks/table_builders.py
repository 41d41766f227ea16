"""The TFDS builders of the corpora of tables. They read local files and linearise each table."""

import dataclasses
import functools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar

import pydantic
import tensorflow_datasets as tfds

from d2t_jax.data.tables.table import Table
from d2t_jax.inputs.splits import read_tables
from d2t_jax.proedit.encoding import TableEncoding
from d2t_jax.tasks.local_builder import SPLIT_FILES, LocalBuilder

TABLE_JSON = pydantic.TypeAdapter(Table)


@dataclasses.dataclass(eq=False)
class TableConfig(tfds.core.BuilderConfig):
    encoding: TableEncoding = dataclasses.field(default_factory=TableEncoding)


@functools.cache  # TFDS knows a config by its identity.
def config_for(style: Any, references: Any) -> TableConfig:
    return TableConfig(
        name=style if references == "all" else f"{style}_{references}",
        description=f"Inputs in the {style} style, with {references} references as targets.",
        encoding=TableEncoding(style=style, references=references),
    )


class _Tables(LocalBuilder, skip_registration=True):  # type: ignore[call-arg]
    VERSION = tfds.core.Version("1.2.0")  # Raise it whenever the records change.
    BUILDER_CONFIGS: ClassVar = [
        config_for(style, references)
        for style in ("brackets", "tags", "compact", "spoken")
        for references in ("all", "fullest")
    ]

    def _info(self) -> tfds.core.DatasetInfo:
        text = tfds.features.Text
        features = {"source": text(), "targets": tfds.features.Sequence(text()), "table": text()}
        return self._described(features)

    def _split_generators(self, dl_manager: tfds.download.DownloadManager) -> dict[str, Any]:
        folder = Path(dl_manager.manual_dir)
        return {
            split: self._generate_examples(read_tables(folder, SPLIT_FILES[split]))
            for split in self.built_splits
        }

    def _generate_examples(self, tables: Sequence[Table]) -> Iterator[tuple[int, dict[str, Any]]]:
        encoding = self.builder_config.encoding
        for key, table in enumerate(tables):
            # A test file may hide its references, and its tables are still to be written about.
            texts = {"source": encoding.source(table), "targets": encoding.targets(table) or [""]}
            yield key, {**texts, "table": TABLE_JSON.dump_json(table)}


class Totto(_Tables):
    """Wikipedia tables with highlighted cells, and sentences about them (Parikh et al., 2020)."""


class Wikitablet(_Tables):
    """Wikipedia sections with their infoboxes and Wikidata records (Chen et al., 2021)."""


class E2e(_Tables):
    """Slots about restaurants, each set with several descriptions (Novikova et al., 2017)."""

    name = "e2e"


class Dart(_Tables):
    """Triples from Wikipedia's tables, WebNLG and E2E, with their texts (Nan et al., 2021)."""

    name = "d2t_dart"  # TFDS has a `dart` of its own, which downloads.


class Webnlg(_Tables):
    """Triples from DBpedia, with their texts (Gardent et al., 2017)."""


BUILDERS: dict[str, type[_Tables]] = {
    "totto": Totto,
    "wikitablet": Wikitablet,
    "e2e": E2e,
    "dart": Dart,
    "webnlg": Webnlg,
}
