"""Opens a T5 or GPT-2 wherever it is: a model folder, a T5X or PEFT folder, or Hugging Face."""

import dataclasses
from pathlib import Path

from d2t_jax.errors import InputError
from d2t_jax.files import PathLike
from d2t_jax.nn import folder as model_folder
from d2t_jax.nn.hugging_face.peft import is_peft
from d2t_jax.nn.hugging_face.reading import pinned, read_pretrained, read_vocabulary
from d2t_jax.nn.pretrained import lora, t5x_checkpoints
from d2t_jax.nn.pretrained.subwords import Subwords
from d2t_jax.nn.search.beam import Search
from d2t_jax.proedit import model as table_model
from d2t_jax.proedit import peft_folder, t5x_folder
from d2t_jax.proedit.decoding import Decoding
from d2t_jax.proedit.encoding import SYMBOLS, TableEncoding
from d2t_jax.proedit.model import TableModel

PAPER_SEARCH = Search(
    beam_size=5,
    max_length=511,
    length_penalty=1.0,
    block_ngrams=7,
    stop_when_full=True,
    as_transformers=True,
)


def open_model(source: PathLike, like: PathLike | None = None) -> TableModel:
    """Returns the table model that `source` names.

    One from Hugging Face gains the pieces that tables need, and has the paper's settings.
    With `like`, only the weights come from `source`, a T5X checkpoint, and the rest from `like`.
    """
    if like is not None:
        return _like(source, like)
    if t5x_folder.is_t5x(source):
        return t5x_folder.load_model(source)
    if is_peft(source):
        return peft_folder.load_model(Path(source), Decoding(search=PAPER_SEARCH))
    if own := _own_folder(source):
        return table_model.load_model(own)
    network = read_pretrained(source).extended(SYMBOLS)
    provenance = {"pretrained": Path(source).name}
    return TableModel(network, TableEncoding(), Decoding(search=PAPER_SEARCH), provenance)


def open_adapter(source: str, rank: int) -> lora.Adapter:
    """Returns the adapter that `source` is, or a new one of this rank for a published T5."""
    if _is_published(source):
        params = table_model.base_network(source).params
        return lora.Adapter(pinned(source), lora.initial_factors(params, rank))
    if (adapter := open_model(source).adapter) is None:
        raise InputError(
            f"{source}: is a whole tuned model, and an adapter needs a base in Hugging Face's "
            "form. Make one with `d2t convert --to hf`, or set Tuning.lora_rank = 0."
        )
    return adapter


def open_vocabulary(source: PathLike) -> Subwords:
    """Returns the vocabulary of `open_model(source)`, without fetching Hugging Face's weights."""
    if t5x_folder.is_t5x(source):
        return t5x_folder.read(source).vocabulary
    if is_peft(source):
        return open_model(source).network.vocabulary
    if own := _own_folder(source):
        return table_model.load_model(own).network.vocabulary
    return read_vocabulary(source).extended(SYMBOLS)


def _is_published(source: PathLike) -> bool:
    """Returns whether `source` is a whole model in Hugging Face's form."""
    return not (t5x_folder.is_t5x(source) or is_peft(source) or _own_folder(source))


def _own_folder(source: PathLike) -> Path | None:
    if not (Path(source).is_dir() or (model_folder.BUNDLED / source).is_dir()):
        return None
    folder = model_folder.find(source)
    fields = model_folder.read_json(folder / model_folder.CONFIG)
    if not isinstance(fields, dict) or "format_version" not in fields:
        return None
    if fields.get("kind") == "macro":
        raise InputError(f"{source}: writes about games, not tables. Give a T5 or GPT-2.")
    if (kind := fields.get("kind")) in ("pointer_generator", "plangen"):
        raise InputError(
            f"{source}: is the baseline {kind}, and not one T5 or GPT-2. Use it with "
            "`d2t generate`, and score its texts with `d2t score`."
        )
    return folder


def _like(source: PathLike, like: PathLike) -> TableModel:
    checkpoint, model = t5x_folder.checkpoint_of(source), open_model(like)
    network = model.network
    rows = t5x_checkpoints.shapes(checkpoint).get("token_embedder/embedding", (0,))[0]
    if rows < network.config.vocabulary and _is_published(like):
        network = read_pretrained(like)  # It was tuned with the vocabulary as published.
    network = dataclasses.replace(network, params=t5x_checkpoints.read(checkpoint, network.config))
    return dataclasses.replace(model, network=network.extended(SYMBOLS), adapter=None)
