"""Importing this registers the seqio tasks and TFDS builders. It opens no file or connection.

The registered tasks read the folders that the environment variables `D2T_ROTOWIRE_DIR`,
`D2T_TOTTO_DIR` and so on name. They are as `register_games` and `register_tables` make them by
default. Importing it also keeps TensorFlow off the accelerators.
"""

import functools
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, get_args

import seqio

from d2t_jax.data.tables.table import Corpus
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike, local_path
from d2t_jax.macro.systems.briefs import Briefs
from d2t_jax.macro.systems.macro import Macro
from d2t_jax.nn.vocabulary import Vocabulary
from d2t_jax.proedit.encoding import TableEncoding
from d2t_jax.proedit.linearise import Style
from d2t_jax.proedit.parts import KINDS, Rates
from d2t_jax.proedit.sources import open_vocabulary
from d2t_jax.sports import corpus_named, installed
from d2t_jax.tasks import games, tables
from d2t_jax.tasks.accelerators import hide_accelerators
from d2t_jax.tasks.game_builders import builder_of
from d2t_jax.tasks.lazy_vocabulary import LazyVocabulary

__all__ = ["register_games", "register_tables"]
_MARKERS = tuple(f"<P{number}>" for number in range(40))  # Later paragraphs' are spelled out.


def register_games(
    name: str, *, corpus: str = "rotowire", data_dir: PathLike | None = None
) -> None:
    """Registers `NAME_plan` and `NAME_summary`, with an example a game, replacing earlier ones.

    Args:
        name: What the tasks' names start with.
        corpus: The registered name of their sport, such as "rotowire" or "mlb".
        data_dir: Holds them. By default, the folder that `D2T_<CORPUS>_DIR` names.
    """
    builder_of(corpus)
    folder = None if data_dir is None else local_path(data_dir)
    composed, whole = (
        games.Files(corpus=corpus, system=system, data_dir=folder) for system in (Briefs(), Macro())
    )
    words = _vocabulary(f"{corpus}_summary", (*corpus_named(corpus).tags, *_MARKERS))
    _replace(
        games.plan_task(f"{name}_plan", composed, _vocabulary(f"{corpus}_plan")),
        games.summary_task(f"{name}_summary", whole, words),
    )


def register_tables(
    name: str,
    *,
    corpus: Corpus = "totto",
    data_dir: PathLike | None = None,
    first_parts: PathLike | None = None,
    pretrained: PathLike = "google-t5/t5-small",
    style: Style = "brackets",
    rates: Mapping[str, float] | None = None,
    references: Literal["all", "fullest"] = "all",
    vocabulary: seqio.Vocabulary | None = None,
) -> None:
    """Registers `NAME_plain`, `_repeated`, `_proedit` and `_proedit_mix`, replacing earlier ones.

    Args:
        name: What the tasks' names start with.
        corpus: "totto", "wikitablet", "e2e", "dart" or "webnlg".
        data_dir: Holds them. By default, the folder that `D2T_<CORPUS>_DIR` names.
        first_parts: Holds `train.txt`, a round's first part for each training table. By default,
            the folder that `D2T_<CORPUS>_FIRST_PARTS` names.
        pretrained: The model whose vocabulary to use: a name on Hugging Face, or any folder of
            `d2t convert`. Every size of T5 and Flan-T5 has the default's.
        style: The linearisation: "brackets", "tags" or "compact".
        rates: The mixture's rates for "plain", "repeated" and "proedit". One that is left out
            is 0. By default they are equal.
        references: A training example for each reference, or one a table, for the fullest.
        vocabulary: That of your own tasks, to mix these with, in place of that of `pretrained`.
            The targets in two parts need it to spell "<SEP>".
    """
    if corpus not in get_args(Corpus):
        raise InputError(
            f"corpus: {corpus!r} is unknown. Use one of {', '.join(get_args(Corpus))}."
        )
    files = tables.Corpus(
        name=corpus,
        encoding=TableEncoding(style=style, references=references),
        data_dir=None if data_dir is None else local_path(data_dir),
        first_parts=None if first_parts is None else local_path(first_parts),
    )
    if vocabulary is None:
        vocabulary = LazyVocabulary(functools.partial(open_vocabulary, pretrained))
    mix = tables.mixture(name, files, vocabulary, Rates(**(rates or dict.fromkeys(KINDS, 1.0))))
    _replace(*(tables.task(name, kind, files, vocabulary) for kind in KINDS), mix)


def _vocabulary(task: str, symbols: Sequence[str] = ()) -> seqio.Vocabulary:
    """Returns a task's vocabulary. It never changes, since users' checkpoints rely on its ids."""
    path = Path(__file__).parent / "vocabularies" / f"{task}.model"
    return LazyVocabulary(lambda: Vocabulary(path.read_bytes()).with_symbols(symbols))


def _replace(*providers: seqio.Task | seqio.Mixture) -> None:
    for provider in providers:
        is_mixture = isinstance(provider, seqio.Mixture)
        registry = seqio.MixtureRegistry if is_mixture else seqio.TaskRegistry
        registry.remove(provider.name)
        registry.add_provider(provider.name, provider)


hide_accelerators()
for _name in (name for name, sport in installed().items() if sport.corpus):
    register_games(_name, corpus=_name)
for _corpus in get_args(Corpus):
    register_tables(_corpus, corpus=_corpus)
