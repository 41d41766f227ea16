"""Opens a Hugging Face T5 or GPT-2 by its folder, or by `NAME` or `NAME@REVISION` on the Hub."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any, Literal

import huggingface_hub
import ml_dtypes  # noqa: F401  (It teaches NumPy bfloat16.)
import numpy as np
import pydantic
import safetensors
from flax import traverse_util

from d2t_jax.data.json_records import validate
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike
from d2t_jax.nn.folder import CONFIG, read_json
from d2t_jax.nn.hugging_face.names import (
    ADDED_TOKENS,
    HEAD,
    SIZES,
    TOKENIZER,
    VOCABULARY_FILES,
    WEIGHTS,
    is_transposed,
    stored_names,
)
from d2t_jax.nn.hugging_face.shapes import expected_shapes
from d2t_jax.nn.hugging_face.tokenizer_files import read_tokenizer
from d2t_jax.nn.pretrained.gpt2 import Gpt2Config
from d2t_jax.nn.pretrained.model import Config, Network
from d2t_jax.nn.pretrained.subwords import Subwords
from d2t_jax.nn.pretrained.t5 import T5Config

_Part = Literal["config", "vocabulary", "weights"]  # Each part needs those before it.
_COMMIT = re.compile(r"[0-9a-f]{40}")
_SHARD = re.compile(r"model-\d+-of-(\d+)\.safetensors")
_EMBEDDING = "token_embedder.embedding"
_PATIENCE = 5  # The seconds that the Hub has to answer the first request.


class Unreachable(InputError):
    """The model is not in the cache, and there is no connection to the Hub."""


class _Theirs(pydantic.BaseModel, extra="allow"):
    """What may differ between models of a family, with the values that we implement."""

    model_type: Literal["t5", "gpt2"]
    feed_forward_proj: Literal["relu", "gated-gelu"] = "relu"
    tie_word_embeddings: bool = True
    scale_decoder_outputs: bool | None = None  # Transformers 5 saves the above under this name.
    activation_function: Literal["gelu_new"] = "gelu_new"
    scale_attn_weights: Literal[True] = True
    scale_attn_by_inverse_layer_idx: Literal[False] = False


class _Ours(pydantic.BaseModel):
    config: Config = pydantic.Field(discriminator="family")


def read_pretrained(source: PathLike) -> Network:
    """Returns the model as it was published, downloading whatever the cache lacks."""
    folder = _folder(source, "weights")
    config, tied = _config(folder), _their_config(folder).tie_word_embeddings
    paths = [folder / WEIGHTS] if (folder / WEIGHTS).exists() else folder.glob("model*.safetensors")
    files = {name: path for path in sorted(paths) for name in tensor_names(path)}
    if not files:
        raise InputError(
            f"{source}: has no {WEIGHTS}. Load the model in Transformers and call "
            "`save_pretrained`, which writes that format."
        )
    params = {}
    for path, shape in expected_shapes(config).items():
        names = stored_names(config, path)
        if tied and path == _EMBEDDING and getattr(config, "tied", True):
            names.append(HEAD)
        elif tied and HEAD in names:  # Transformers 5 may tie a head whose input is not scaled.
            names += stored_names(config, _EMBEDDING)
        array = next((read_tensor(files[name], name) for name in names if name in files), None)
        array = array.T if array is not None and is_transposed(config, path) else array
        if array is None or array.shape != shape:
            raise InputError(
                f"{source}: field {names[0]}: missing, or not of the size that {CONFIG} gives. "
                "Give a whole T5 or GPT-2."
            )
        params[path] = np.ascontiguousarray(array, np.float32)
    if config.family == "gpt2" and not tied:
        head = read_tensor(files[HEAD], HEAD) if HEAD in files else None
        if head is None or not np.array_equal(head, params[_EMBEDDING]):
            raise InputError(
                f"{source}: field tie_word_embeddings: is false, and a GPT-2 with an output layer "
                "of its own is not supported. Give one whose output layer is its embedding."
            )
    tree = traverse_util.unflatten_dict(params, sep=".")
    return Network(config, tree, read_tokenizer(folder, config.family))


def read_vocabulary(source: PathLike) -> Subwords:
    """Returns the model's vocabulary, without downloading its weights."""
    folder = _folder(source, "vocabulary")
    return read_tokenizer(folder, _config(folder).family)


def read_config(source: PathLike) -> Config:
    """Returns the model's sizes, without downloading its vocabulary or weights."""
    return _config(_folder(source, "config"))


def pinned(source: PathLike) -> str:
    """Returns `NAME@commit` for a name on the Hub, and a folder's path as it was given."""
    if Path(source).is_dir():
        return str(source)
    return f"{str(source).partition('@')[0]}@{_folder(source, 'config').name}"


def tensor_names(path: Path) -> list[str]:
    """Returns the names of the tensors in a safetensors file."""
    try:
        with safetensors.safe_open(path, "np") as file:
            return file.keys()
    except (OSError, safetensors.SafetensorError) as error:
        raise InputError(f"{path}: cannot be read ({error}). Copy it again.") from error


def read_tensor(path: Path, name: str) -> np.ndarray:
    """Returns one tensor of a safetensors file.

    The file is opened for each tensor, because every page read stays in memory until it is closed.
    """
    with safetensors.safe_open(path, "np") as file:
        return file.get_tensor(name)


def _folder(source: PathLike, part: _Part) -> Path:
    """Returns a folder that holds `part`: the source itself, or its snapshot in the cache.

    The Hub is asked for a branch's latest commit, and the cache answers if the Hub does not.
    """
    if Path(source).is_dir():
        return Path(source)
    name, _, revision = str(source).partition("@")
    revision, cached = revision or "main", None
    try:
        if (snapshot := _cached(name, revision)) and _holds(snapshot, part):
            cached = snapshot
        if cached and _COMMIT.fullmatch(revision):
            return cached
        return _download(name, revision, part)
    except InputError:
        raise
    except Exception as error:  # The errors of the Hub's HTTP client share no narrower class.
        if cached:
            return cached
        raise _refusal(source, error) from error


def _cached(name: str, revision: str) -> Path | None:
    config = huggingface_hub.try_to_load_from_cache(name, CONFIG, revision=revision)
    return Path(config).parent if isinstance(config, str) else None


def _holds(folder: Path, part: _Part) -> bool:
    """Returns whether a snapshot, which an interrupted download leaves partial, has `part`."""
    files = {path.name for path in folder.iterdir()}
    shards = [int(match[1]) for match in map(_SHARD.fullmatch, files) if match]
    has_weights = WEIGHTS in files or len(shards) in shards
    has_vocabulary = not files.isdisjoint(VOCABULARY_FILES.values())
    return part == "config" or (has_vocabulary and (part == "vocabulary" or has_weights))


def _download(name: str, revision: str, part: _Part) -> Path:
    # A download would retry for half a minute without a connection, and this request does not.
    listing = huggingface_hub.model_info(name, revision=revision, timeout=_PATIENCE)
    folder = _cached(name, revision)
    if folder is None or folder.name != listing.sha:
        folder = Path(huggingface_hub.hf_hub_download(name, CONFIG, revision=revision)).parent
    offered = [file.rfilename for file in listing.siblings or ()]
    for file in _needed(offered, _config(folder).family, part):
        huggingface_hub.hf_hub_download(name, file, revision=folder.name)
    return folder


def _needed(offered: Collection[str], family: str, part: _Part) -> list[str]:
    """Returns the files that `part` is read from, among those that a repository offers."""
    if part == "config":
        return []
    has_pieces = family == "t5" and VOCABULARY_FILES["t5"] in offered
    files = [ADDED_TOKENS, VOCABULARY_FILES["t5"]] if has_pieces else [TOKENIZER]
    if part == "weights":
        files += [WEIGHTS] if WEIGHTS in offered else filter(_SHARD.fullmatch, offered)
    return [file for file in files if file in offered]


def _refusal(source: PathLike, error: Exception) -> InputError:
    cause = str(error).strip().partition("\n")[0]
    if _is_disconnection(error):
        return Unreachable(
            f"{source}: not a folder or a cached model, and there is no connection to Hugging "
            f"Face ({cause}). Check the name and the connection, or give the model's folder."
        )
    return InputError(
        f"{source}: not a folder, and not fetched from Hugging Face ({cause}). Check the name "
        "and any revision, or give the model's folder."
    )


def _is_disconnection(error: BaseException) -> bool:
    """Returns whether the Hub gave no answer, or answered that it is out of service."""
    if (response := getattr(error, "response", None)) is not None:
        return response.status_code >= 500
    # The class is matched by name, as releases of the Hub's library use different HTTP clients.
    in_transport = any(kind.__name__ == "TransportError" for kind in type(error).__mro__)
    if in_transport or isinstance(error, ConnectionError | TimeoutError):
        return True
    return error.__cause__ is not None and _is_disconnection(error.__cause__)


def _their_config(folder: Path) -> _Theirs:
    return validate(_Theirs, read_json(folder / CONFIG), str(folder / CONFIG))


def _config(folder: Path) -> Config:
    theirs, path = _their_config(folder), folder / CONFIG
    family, given = theirs.model_type, theirs.model_dump(exclude_none=True)
    fields: dict[str, Any] = {ours: given[n] for ours, n in SIZES[family].items() if n in given}
    if family == "t5":
        fields.setdefault("layers", fields.get("encoder_layers", T5Config.layers))
        fields["gated"] = theirs.feed_forward_proj == "gated-gelu"
        fields["tied"] = given.get("scale_decoder_outputs", theirs.tie_word_embeddings)
    else:
        fields.setdefault("inner", 4 * fields.get("width", Gpt2Config.width))
    return validate(_Ours, {"config": {"family": family, **fields}}, str(path)).config
