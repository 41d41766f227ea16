"""What the gin files for T5X's own scripts call. Gin calls a function anew wherever it is bound."""

import functools
import json
from collections.abc import Callable, Mapping
from typing import Any, Literal, get_args

import jax
import seqio
from absl import logging
from etils import epath
from t5x import gin_utils, infer
from t5x.examples.t5 import network

from d2t_jax.data.tables.table import Corpus
from d2t_jax.errors import InputError
from d2t_jax.nn.pretrained import t5x_checkpoints
from d2t_jax.nn.search.beam import Search
from d2t_jax.nn.training.settings import Training
from d2t_jax.proedit import parts, t5x_folder
from d2t_jax.proedit.linearise import Style
from d2t_jax.tasks import register_tables
from d2t_jax.tasks.lazy_vocabulary import LazyVocabulary
from d2t_jax.tasks.local_builder import SPLIT_FILES

_References = Literal["all", "fullest"]
_UNSHARDED = "-00000-of-00001"


def absolute(path: str) -> str:
    """Orbax refuses relative paths."""
    return str(epath.Path(path).resolve())


def vocabulary(folder: str) -> seqio.Vocabulary:
    return LazyVocabulary(lambda: t5x_folder.read(folder).vocabulary)


def pieces(folder: str) -> int:
    return len(t5x_folder.read(folder).vocabulary)


def schedule(training: Training) -> Callable[..., Any]:
    return training.schedule()


def data_seed(seed: int | None, model_dir: str) -> int | None:
    """Returns the seed that shuffles the training examples. With None, T5X takes the clock's.

    T5X reads the data from its start when it resumes, so the step at which it resumes is added.
    Otherwise it would train on the same first examples again.
    """
    if seed is None:
        return None
    latest = t5x_checkpoints.latest(model_dir)
    return seed + (t5x_checkpoints.step_of(latest or model_dir) or 0)


def checkpoint(folder: str, config: network.T5Config) -> str:
    """The checkpoint to restore. T5X would find weights of another size only deep in a trace."""
    sizes = t5x_checkpoints.network_settings(t5x_folder.read(folder).settings.network)
    for name, own in sizes.items():
        if (bound := getattr(config, name)) != own:
            raise InputError(
                f"{folder}: its T5 has {name} {own}, and the gin files give {bound}. Add "
                f"--gin_file={t5x_folder.folder_of(folder) / t5x_folder.NETWORK_GIN} last."
            )
    return absolute(str(t5x_folder.checkpoint_of(folder)))


def task(
    name: str,
    data_dir: str,
    folder: str,
    first_parts: str | None,
    style: Style | None,
    lengths: Mapping[str, int],
    split: str,
    references: _References = "all",
) -> str:
    """Registers the corpus's tasks over `data_dir`, and gives the name of the one to read."""
    if first_parts is not None:
        name = name.replace("_repeated", "_proedit")
    style = style or t5x_folder.read(folder).settings.encoding.style
    for corpus in get_args(Corpus):
        if name.startswith(f"{corpus}_"):
            _register(corpus, data_dir, folder, first_parts, style, references)
            _report_cuts(name, split, tuple(lengths.items()))
    return name


def describe_run(
    model_dir: str,
    summary_writer: Any,
    step: int,
    *,
    folder: str,
    style: Style | None,
    lengths: Mapping[str, int],
    search: Search,
) -> None:
    """Beside T5X's record of its settings, leaves what makes `model_dir` a T5X folder."""
    gin_utils.summarize_gin_config(model_dir, summary_writer, step)
    if jax.process_index() == 0:
        t5x_folder.read(folder).tuned(style, lengths, search).write(model_dir)


def unused_folder(path: str) -> str:
    """T5X would keep finished predictions, whichever checkpoint or split they came from."""
    if any(epath.Path(path).glob(f"*{_UNSHARDED}.COMPLETED")):
        raise InputError(f"{path}: already holds predictions. Choose another INFER_OUTPUT_DIR.")
    return path


def merge_with_first_parts(
    output_dir: str, output_fname: str, tmp_dir: str, step: int | None, *, split: str
) -> None:
    """After T5X's own file of predictions, writes their first parts, one a line."""
    infer.merge_chunks_to_file(output_dir, output_fname, tmp_dir, step)
    if not output_fname.endswith(_UNSHARDED):
        logging.warning("A shard has only some tables, so no first parts are written.")
        return
    folder = epath.Path(output_dir)
    with (folder / output_fname).open("rb") as rows:
        texts = (" ".join(json.loads(row)["prediction"].split()) for row in rows)
        lines = "".join(parts.split(text).first + "\n" for text in texts)
    (folder / f"{SPLIT_FILES[split]}.txt").write_bytes(lines.encode())


@functools.cache
def _register(
    corpus: Corpus,
    data_dir: str,
    folder: str,
    first_parts: str | None,
    style: Style,
    references: _References,
) -> None:
    register_tables(
        corpus,
        corpus=corpus,
        data_dir=data_dir,
        first_parts=first_parts,
        pretrained=folder,
        style=style,
        references=references,
    )


@functools.cache
def _report_cuts(name: str, split: str, limits: tuple[tuple[str, int], ...]) -> None:
    """seqio cuts what is too long without a word."""
    for each in seqio.get_subtasks(seqio.get_mixture_or_task(name)):
        examples = each.get_dataset(None, split, shuffle=False).as_numpy_iterator()
        over = [[len(x[side]) > limit for side, limit in limits] for x in examples]
        for (side, limit), flags in zip(limits, zip(*over, strict=True), strict=False):
            if count := sum(flags):
                message = "%s, %s: %d of %d %s are cut at %d tokens."
                logging.warning(message, each.name, split, count, len(flags), side, limit)
