"""A PEFT folder as a table model: the adapter, beside the settings that PEFT has no place for."""

from pathlib import Path
from typing import Any

import pydantic

from d2t_jax.errors import InputError
from d2t_jax.nn import folder as model_folder
from d2t_jax.nn.hugging_face.peft import read_adapter, write_adapter
from d2t_jax.proedit.decoding import Decoding
from d2t_jax.proedit.encoding import TableEncoding
from d2t_jax.proedit.model import TableModel, adapted

SETTINGS = "d2t_settings.json"


class _Settings(pydantic.BaseModel):
    encoding: TableEncoding
    decoding: Decoding
    provenance: dict[str, Any]


def load_model(folder: Path, decoding: Decoding) -> TableModel:
    """Returns the adapted model, which uses `decoding` if the folder has no settings of ours."""
    adapter = read_adapter(folder)
    if not (folder / SETTINGS).exists():
        return adapted(adapter, TableEncoding(), decoding, {"pretrained": folder.name})
    settings = model_folder.read_config(folder / SETTINGS, _Settings)
    return adapted(adapter, settings.encoding, settings.decoding, settings.provenance)


def save_model(folder: Path, model: TableModel) -> None:
    """Writes the model's adapter for PEFT, and its settings for `load_model`."""
    if model.adapter is None:
        raise InputError(
            "This model has no LoRA adapter to write for PEFT. Convert it with --to hf, or train "
            "an adapter by setting Tuning.lora_rank."
        )
    settings = _Settings(
        encoding=model.encoding, decoding=model.decoding, provenance=model.provenance
    )
    files = {SETTINGS: model_folder.config_json(settings)}
    write_adapter(folder, model.adapter, model.network.config, files)
