"""Finds a model by its bundled name or its folder."""

from pathlib import Path

from d2t_jax.errors import InputError
from d2t_jax.files import PathLike
from d2t_jax.macro.model import MacroModel, load_model
from d2t_jax.models.folder import BUNDLED


def load(model: PathLike) -> MacroModel:
    """Opens a bundled model (`"rotowire"`) or a model folder.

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
    if not (folder / "config.json").exists() and (folder / "model").is_dir():
        folder = folder / "model"  # The run folder around it.
    return load_model(folder)
