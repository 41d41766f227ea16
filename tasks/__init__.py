"""Importing this registers the seqio tasks and TFDS builders. It opens no file or connection.

The registered tasks read the folders that the environment variables `D2T_ROTOWIRE_DIR`,
`D2T_TOTTO_DIR` and `D2T_WIKITABLET_DIR` name. RotoWire's use the bundled model's encoding and
vocabularies; the others are as `register_tables` makes them by default.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import seqio

from d2t_jax.corpora.linearise import Style
from d2t_jax.files import PathLike
from d2t_jax.models.folder import BUNDLED, VOCABULARY
from d2t_jax.proedit.encoding import TableEncoding
from d2t_jax.proedit.parts import KINDS, Rates
from d2t_jax.tasks import rotowire, tables
from d2t_jax.tasks.rotowire_builder import CPU_ENCODING
from d2t_jax.tasks.table_vocabulary import TableVocabulary

__all__ = ["register_tables"]


def register_tables(
    name: str,
    *,
    corpus: Literal["totto", "wikitablet"] = "totto",
    data_dir: PathLike | None = None,
    first_parts: PathLike | None = None,
    pretrained: PathLike = "google-t5/t5-small",
    style: Style = "brackets",
    rates: Mapping[str, float] | None = None,
) -> None:
    """Registers `NAME_plain`, `_repeated`, `_proedit` and `_proedit_mix`, replacing earlier ones.

    Args:
        name: What the tasks' names start with.
        corpus: The form of the files.
        data_dir: Holds them. By default, the folder that `D2T_<CORPUS>_DIR` names.
        first_parts: Holds `train.txt`, a round's first part for each training table. By default,
            the folder that `D2T_<CORPUS>_FIRST_PARTS` names.
        pretrained: The Hugging Face name or folder whose vocabulary to use. Every size of T5 and
            Flan-T5 has the default's.
        style: The linearisation: "brackets", "tags" or "compact".
        rates: The mixture's rates for "plain", "repeated" and "proedit". One that is left out
            is 0. By default they are equal.
    """
    files = tables.Corpus(
        name=corpus,
        encoding=TableEncoding(style=style),
        data_dir=None if data_dir is None else Path(data_dir),
        first_parts=None if first_parts is None else Path(first_parts),
    )
    vocabulary = TableVocabulary(pretrained)
    mix = tables.mixture(name, files, vocabulary, Rates(**(rates or dict.fromkeys(KINDS, 1.0))))
    for provider in (*(tables.task(name, kind, files, vocabulary) for kind in KINDS), mix):
        registry = seqio.MixtureRegistry if provider is mix else seqio.TaskRegistry
        registry.remove(provider.name)
        registry.add_provider(provider.name, provider)


def _register() -> None:
    corpus, model = rotowire.Corpus(encoding=CPU_ENCODING), BUNDLED / "rotowire"
    for task in (
        rotowire.plan_task("rotowire_plan", corpus, model / "planner" / VOCABULARY),
        rotowire.summary_task("rotowire_summary", corpus, model / "generator" / VOCABULARY),
    ):
        seqio.TaskRegistry.add_provider(task.name, task)
    register_tables("totto")
    register_tables("wikitablet", corpus="wikitablet")


_register()
