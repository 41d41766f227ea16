"""Finds a model by its bundled name or its folder."""

import dataclasses
from typing import Any, Literal

import pydantic

from d2t_jax.api.template import TemplateModel
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike
from d2t_jax.nn.folder import CONFIG, find, read_config


class _Kind(pydantic.BaseModel):
    kind: Literal["macro", "recap", "proedit", "adapter"]


def load(
    model: PathLike, *, devices: str = "1", batch_size: int | None = None, int8: bool = False
) -> Any:
    """Opens a bundled model or a folder.

    The bundled ones are `"recap"`, `"macro"`, `"rotowire"`, `"mlb"`, `"tables"` and `"template"`.
    `"macro"` is the paper's system, which has no guard and invents details such as weekdays. A
    model folder named `macro`, `recap` or `tables` is opened in place of the bundled one. For a
    folder with another of these names, write `"./rotowire"`.

    Args:
        model: The name or folder.
        devices: Where it decodes: a count of devices, "all", "pmap", or a mesh such as "2x2".
        batch_size: The most inputs that a device decodes at once. A lower one needs less memory.
        int8: A table model decodes with its matrices rounded to bytes. On a CPU that is faster,
            and some texts come out differently.

    Raises:
        InputError: if the folder is missing, damaged or from a later release.
    """
    refusal = InputError(f"{model}: writes about games, and int8 is for tables. Leave it out.")
    if model == "template" and int8:
        raise refusal
    if model == "template" and devices == "1":
        return TemplateModel()  # It needs no JAX.
    from d2t_jax.nn.devices import Devices

    layout = dataclasses.replace(Devices.named(devices), batch_size=batch_size, int8=int8)
    if model == "template":
        return TemplateModel()
    folder = find(model)
    if (kind := read_config(folder / CONFIG, _Kind).kind) in ("macro", "recap"):
        from d2t_jax.macro import folder as macro

        if int8:
            raise refusal
        return (macro.load_model if kind == "macro" else macro.load_recap)(folder, layout)
    from d2t_jax.proedit import model as proedit

    return proedit.load_model(folder).on(layout)
