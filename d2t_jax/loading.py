"""Finds a model by its bundled name or its folder."""

from pathlib import Path
from typing import Any, Literal

import pydantic

from d2t_jax.errors import InputError
from d2t_jax.files import PathLike
from d2t_jax.macro import model as macro
from d2t_jax.models.folder import BUNDLED, CONFIG, read_config
from d2t_jax.proedit import model as proedit


class _Kind(pydantic.BaseModel):
    kind: Literal["macro", "proedit"]


def load(model: PathLike) -> Any:
    """Opens a bundled model (`"rotowire"`) or a model folder, of games or of tables.

    A bundled name wins over a folder of that name; write `"./rotowire"` for the folder.

    Raises:
        InputError: if the folder is missing, damaged or from a later release.
    """
    names = sorted(config.parent.name for config in BUNDLED.glob("*/config.json"))
    folder = BUNDLED / model if model in names else Path(model)
    if not folder.is_dir():
        raise InputError(
            f"{model}: no such model folder. Give a folder, or a bundled name: {', '.join(names)}."
        )
    if not (folder / CONFIG).exists() and (folder / "model").is_dir():
        folder = folder / "model"  # The run folder around it.
    if read_config(folder / CONFIG, _Kind).kind == "macro":
        return macro.load_model(folder)
    return proedit.load_model(folder)
