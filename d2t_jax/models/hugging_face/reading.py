"""Opens a Hugging Face T5 or GPT-2 by its name on the Hub, or by its folder."""

from pathlib import Path
from typing import Any, Literal

import huggingface_hub
import ml_dtypes  # noqa: F401  (It teaches NumPy bfloat16.)
import numpy as np
import pydantic
import safetensors.numpy
from flax import traverse_util
from huggingface_hub.utils import disable_progress_bars

from d2t_jax.corpora.json_records import validate
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike
from d2t_jax.models.folder import CONFIG, read_json
from d2t_jax.models.gpt2 import Gpt2Config
from d2t_jax.models.hugging_face.names import SIZES, VOCABULARY_FILES, is_transposed, their_name
from d2t_jax.models.pretrained import VOCABULARIES, Config, Network, parameter_shapes
from d2t_jax.models.subwords import Subwords
from d2t_jax.models.t5 import T5Config

_WEIGHTS = "model*.safetensors"  # One file, or shards.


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
    """The model as it was published."""
    folder = _folder(source, _WEIGHTS)
    config = _config(folder)
    tensors: dict[str, np.ndarray] = {}
    for path in sorted(folder.glob(_WEIGHTS)):
        try:
            tensors |= safetensors.numpy.load_file(path)
        except (OSError, safetensors.SafetensorError) as error:
            raise InputError(f"{path}: cannot be read ({error}). Copy it again.") from error
    if not tensors:
        raise InputError(f"{source}: has no model.safetensors. Save the model in that format.")
    params = {}
    for name, wanted in traverse_util.flatten_dict(parameter_shapes(config), sep=".").items():
        theirs = their_name(config, name)
        array = tensors.get(theirs, tensors.get(theirs.removeprefix("transformer.")))
        array = array.T if array is not None and is_transposed(config, name) else array
        if array is None or array.shape != wanted.shape:
            raise InputError(
                f"{source}: field {theirs}: missing, or not of the size that {CONFIG} gives. "
                "Give a whole T5 or GPT-2."
            )
        params[name] = np.ascontiguousarray(array, np.float32)
    return Network(config, traverse_util.unflatten_dict(params, sep="."), _vocabulary(folder))


def read_vocabulary(source: PathLike) -> Subwords:
    """The model's vocabulary, without fetching its weights."""
    return _vocabulary(_folder(source))


def _folder(source: PathLike, *more: str) -> Path:
    if Path(source).is_dir():
        return Path(source)
    files = [CONFIG, *VOCABULARY_FILES.values(), *more]
    try:
        with disable_progress_bars():
            return Path(huggingface_hub.snapshot_download(str(source), allow_patterns=files))
    except Exception as error:  # Its HTTP client's errors share no narrower class.
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"{source}: not a folder, and not fetched from Hugging Face ({cause}). Check the name "
            "and the connection, or give the model's folder."
        ) from error


def _config(folder: Path) -> Config:
    path = folder / CONFIG
    theirs = validate(_Theirs, read_json(path), str(path))
    family, given = theirs.model_type, theirs.model_dump(exclude_none=True)
    fields: dict[str, Any] = {ours: given[n] for ours, n in SIZES[family].items() if n in given}
    if family == "t5":
        fields.setdefault("layers", fields.get("encoder_layers", T5Config.layers))
        fields["gated"] = theirs.feed_forward_proj == "gated-gelu"
        fields["tied"] = given.get("scale_decoder_outputs", theirs.tie_word_embeddings)
    else:
        fields.setdefault("inner", 4 * fields.get("width", Gpt2Config.width))
    return validate(_Ours, {"config": {"family": family, **fields}}, str(path)).config


def _vocabulary(folder: Path) -> Subwords:
    family = _config(folder).family
    path = folder / VOCABULARY_FILES[family]
    try:
        return VOCABULARIES[family](path.read_bytes())
    except (OSError, RuntimeError, ValueError) as error:
        raise InputError(
            f"{path}: missing or damaged. Copy it from the model that this one was tuned from."
        ) from error
