"""Reads and writes a T5's LoRA adapter in the folder format of Hugging Face's PEFT."""

import json
import re
import statistics
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pydantic

from d2t_jax.data.json_records import validate
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike
from d2t_jax.nn import folder as model_folder
from d2t_jax.nn.hugging_face.exporting import write_tensors
from d2t_jax.nn.hugging_face.names import their_name
from d2t_jax.nn.hugging_face.reading import pinned, read_config, read_tensor, tensor_names
from d2t_jax.nn.hugging_face.shapes import expected_shapes
from d2t_jax.nn.pretrained.lora import Adapter, Factors
from d2t_jax.nn.pretrained.model import Config

CONFIG, WEIGHTS = "adapter_config.json", "adapter_model.safetensors"
_FACTOR = re.compile(r"base_model\.model\.(.+)\.lora_[AB]\.weight")
# Options under which a layer is more than `kernel + a @ b`, and what each one asks for.
_UNSUPPORTED = {
    "use_dora": "DoRA",
    "use_qalora": "QA-LoRA",
    "use_bdlora": "block-diagonal LoRA",
    "alora_invocation_tokens": "activated LoRA",
    "arrow_config": "routing between adapters",
    "kasa_config": "KaSA",
    "modules_to_save": "fully trained modules",
    "lora_bias": "trained biases",
    "trainable_token_indices": "trained embeddings",
    "layer_replication": "repeated layers",
    "target_parameters": "adapters on bare parameters",
}
# These only set the factors' first values. Others, such as PiSSA, also change the base model.
_PLAIN_STARTS = (True, False, "gaussian", "eva", "orthogonal", "nora", "mica")
_MERGE = "Merge it in PEFT with `merge_and_unload`, and give the folder of the saved model."


class _Settings(pydantic.BaseModel, extra="allow"):
    """The fields of `adapter_config.json`, with PEFT's defaults."""

    peft_type: str
    base_model_name_or_path: str = pydantic.Field(min_length=1)
    revision: str | None = None
    r: pydantic.PositiveInt = 8
    lora_alpha: pydantic.FiniteFloat = 8
    use_rslora: bool = False
    rank_pattern: dict[re.Pattern[str], pydantic.PositiveInt] | None = None
    alpha_pattern: dict[re.Pattern[str], pydantic.FiniteFloat] | None = None
    bias: str = "none"
    init_lora_weights: bool | str = True

    def rank(self, module: str) -> int:
        return _matching(self.rank_pattern, module, self.r)

    def scale(self, module: str) -> float:
        alpha = _matching(self.alpha_pattern, module, self.lora_alpha)
        return alpha / self.rank(module) ** (0.5 if self.use_rslora else 1)


def is_peft(folder: PathLike) -> bool:
    """Returns whether `folder` holds an adapter that PEFT saved, and no whole model."""
    return Path(folder, CONFIG).is_file() and not Path(folder, model_folder.CONFIG).exists()


def read_adapter(folder: PathLike) -> Adapter:
    """Returns the adapter in `folder`, with its scales folded in and its base model pinned."""
    path = Path(folder, CONFIG)
    settings = validate(_Settings, model_folder.read_json(path), str(path))
    _require_plain_lora(settings, path)
    base = settings.base_model_name_or_path
    if settings.revision and not Path(base).is_dir():
        base = f"{base}@{settings.revision}"
    config = read_config(base := pinned(base))
    if config.family != "t5":
        raise InputError(
            f"{path}: field base_model_name_or_path: names a GPT-2, and only a T5's adapter is "
            f"supported. {_MERGE}"
        )
    return Adapter(base, _read_factors(Path(folder, WEIGHTS), settings, config))


def write_adapter(
    folder: Path, adapter: Adapter, config: Config, files: Mapping[str, bytes] | None = None
) -> None:
    """Writes a folder that PEFT opens.

    Args:
        config: The sizes of the adapter's base model.
        files: Further files for the folder, by name.
    """
    modules = {_module(config, layer): pair for layer, pair in sorted(adapter.factors.items())}
    tensors = {
        name: np.ascontiguousarray(np.transpose(factor), np.float32)
        for module, pair in modules.items()
        for name, factor in zip(_factor_names(module), pair, strict=True)
    }
    ranks = {module: len(pair.b) for module, pair in modules.items()}
    rank = statistics.mode(ranks.values())
    exceptions = {module: own for module, own in ranks.items() if own != rank}
    if Path(adapter.base).is_dir():
        base, revision = str(Path(adapter.base).resolve()), ""
    else:
        base, _, revision = adapter.base.partition("@")
    settings = {
        "peft_type": "LORA",
        "task_type": "SEQ_2_SEQ_LM",
        "base_model_name_or_path": base,
        "revision": revision or None,
        "inference_mode": True,
        # An alpha that equals the rank makes PEFT's scale 1.
        "r": rank,
        "lora_alpha": rank,
        "rank_pattern": exceptions,
        "alpha_pattern": exceptions,
        "target_modules": list(modules),
    }
    with model_folder.writing(folder) as partial:
        write_tensors(partial / WEIGHTS, tensors)
        (partial / CONFIG).write_text(json.dumps(settings, indent=2) + "\n", encoding="utf-8")
        for name, contents in (files or {}).items():
            (partial / name).write_bytes(contents)


def _require_plain_lora(settings: _Settings, path: Path) -> None:
    asked = {name: what for name, what in _UNSUPPORTED.items() if getattr(settings, name, None)}
    if settings.peft_type != "LORA":
        asked = {"peft_type": settings.peft_type}
    if settings.bias != "none":
        asked["bias"] = "trained biases"
    if settings.init_lora_weights not in _PLAIN_STARTS:
        asked["init_lora_weights"] = f"the initialisation {settings.init_lora_weights}"
    if asked:
        name, what = next(iter(asked.items()))
        raise InputError(
            f"{path}: field {name}: asks for {what}, and only plain LoRA is supported. {_MERGE}"
        )


def _read_factors(path: Path, settings: _Settings, config: Config) -> dict[str, Factors]:
    if not path.exists() or not (names := tensor_names(path)):
        raise InputError(f"{path}: missing or empty. Save the adapter in the safetensors format.")
    shapes = expected_shapes(config)
    kernels = (name for name in shapes if re.search(r"\.layers_\d+\..+\.kernel$", name))
    layers = {their_name(config, kernel).removesuffix(".weight"): kernel for kernel in kernels}
    factors = {}
    for name in names:
        if not (match := _FACTOR.fullmatch(name)) or match[1] not in layers:
            raise InputError(
                f"{path}: field {name}: is not a LoRA factor of one of the base model's attention "
                f"or feed-forward matrices, and nothing else may be trained. {_MERGE}"
            )
    for module, kernel in layers.items():
        if not (stored := [name for name in _factor_names(module) if name in names]):
            continue
        pair = [np.ascontiguousarray(read_tensor(path, name).T, np.float32) for name in stored]
        (inputs, outputs), rank = shapes[kernel], settings.rank(module)
        if [factor.shape for factor in pair] != [(inputs, rank), (rank, outputs)]:
            raise InputError(
                f"{path}: field {module}: lacks a factor, or does not fit rank {rank} and the base "
                f"model. Check the rank and the base model in {CONFIG}."
            )
        layer = kernel.removesuffix(".kernel").replace(".", "/")
        factors[layer] = Factors(pair[0], pair[1] * settings.scale(module))
    return factors


def _module(config: Config, layer: str) -> str:
    """Returns Transformers' name for the dense layer that has this slash path in our tree."""
    return their_name(config, f"{layer.replace('/', '.')}.kernel").removesuffix(".weight")


def _factor_names(module: str) -> list[str]:
    return [f"base_model.model.{module}.lora_{side}.weight" for side in "AB"]


def _matching(values: Mapping[re.Pattern[str], Any] | None, module: str, default: Any) -> Any:
    """Returns the value of the first pattern that matches the end of a module's name."""
    for key, value in (values or {}).items():
        if re.fullmatch(rf"(.*\.)?({key.pattern})", module):
            return value
    return default
