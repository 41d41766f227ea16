"""Finds a model by its bundled name or its folder."""

from typing import Any, Literal

import pydantic

from d2t_jax.devices import Devices
from d2t_jax.files import PathLike
from d2t_jax.macro import folder as macro
from d2t_jax.macro.template import TemplateModel
from d2t_jax.models.folder import CONFIG, find, read_config
from d2t_jax.proedit import model as proedit


class _Kind(pydantic.BaseModel):
    kind: Literal["macro", "recap", "proedit", "adapter"]


def load(model: PathLike, *, devices: str = "1") -> Any:
    """Opens a bundled model or a folder.

    The bundled ones are `"recap"`, `"rotowire"`, `"mlb"`, `"tables"` and `"template"`. A bundled
    name wins over a folder of that name; write `"./rotowire"` for the folder. Only
    `"recap"` and `"tables"` give way to a model folder of that name.

    Args:
        model: The name or folder.
        devices: Where it decodes: a count of devices, "all", "pmap", or a mesh such as "2x2".

    Raises:
        InputError: if the folder is missing, damaged or from a later release.
    """
    layout = Devices.named(devices)
    if model == "template":
        return TemplateModel()
    folder = find(model)
    if (kind := read_config(folder / CONFIG, _Kind).kind) in ("macro", "recap"):
        return (macro.load_model if kind == "macro" else macro.load_recap)(folder, layout)
    return proedit.load_model(folder).on(layout)
