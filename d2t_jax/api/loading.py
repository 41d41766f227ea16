"""Opens a model by its bundled name or its folder."""

import dataclasses
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypedDict, Unpack, overload

import pydantic

from d2t_jax.api.models import ModelOfGames, ModelOfTables
from d2t_jax.api.template import TemplateModel
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike
from d2t_jax.nn.folder import CONFIG, find, read_config, warn_if_hidden
from d2t_jax.sports.recaps import RecapModel

if TYPE_CHECKING:
    from d2t_jax.data.tables.table import Table
    from d2t_jax.macro.model import MacroModel
    from d2t_jax.nn.devices import Devices
    from d2t_jax.proedit.model import TableModel

# These models are code alone. They have no folder, and opening one loads no JAX.
WITHOUT_NETWORK = ("recap", "template")
_KINDS_FOR_GAMES = ("macro", "recap")


class _Kind(pydantic.BaseModel):
    kind: Literal["macro", "recap", "proedit", "adapter", "pointer_generator", "plangen"]


class Running(TypedDict, total=False):
    """Where and how a network decodes. `load` describes each option."""

    devices: str
    batch_size: int | None
    int8: bool


@overload
def load(model: Literal["template"], **running: Unpack[Running]) -> TemplateModel: ...
@overload
def load(model: Literal["recap"], **running: Unpack[Running]) -> RecapModel: ...
@overload
def load(
    model: Literal["macro", "rotowire", "mlb"], **running: Unpack[Running]
) -> "MacroModel": ...
@overload
def load(model: Literal["tables"], **running: Unpack[Running]) -> "TableModel": ...
@overload
def load(model: PathLike, **running: Unpack[Running]) -> ModelOfGames | ModelOfTables: ...
def load(  # type: ignore[misc]
    model: PathLike, *, devices: str = "1", batch_size: int | None = None, int8: bool = False
) -> ModelOfGames | ModelOfTables:
    """Opens a bundled model or a folder.

    The bundled ones are `"recap"`, `"macro"`, `"rotowire"`, `"mlb"`, `"tables"` and `"template"`.
    `"macro"` is the paper's system, which has no guard and invents details such as weekdays. For a
    folder with one of these names, write `"./macro"`.

    Args:
        model: The name or folder.
        devices: Where it decodes: a count of devices, "all", "pmap", or a mesh such as "2x2".
        batch_size: The most inputs that a device decodes at once. A lower one needs less memory.
        int8: A table model decodes with its matrices rounded to bytes. On a CPU that is faster,
            and some texts come out differently.

    Raises:
        InputError: if the folder is missing, damaged or from a later release.
    """
    source = _located(model)
    if source in WITHOUT_NETWORK or _kind_of(source) in _KINDS_FOR_GAMES:
        return _of_games(model, source, devices, batch_size, int8)
    return _of_tables(source, devices, batch_size, int8)


def load_for_games(
    model: PathLike, *, devices: str = "1", batch_size: int | None = None, int8: bool = False
) -> ModelOfGames:
    """Opens a model as `load` does, and refuses one that describes tables."""
    source = _located(model)
    if source not in WITHOUT_NETWORK and _kind_of(source) not in _KINDS_FOR_GAMES:
        raise InputError(
            f"{model}: describes tables, and the input holds games. Leave out --model."
        )
    return _of_games(model, source, devices, batch_size, int8)


def default_for(table: "Table", *, needs_a_network: bool = False) -> str:
    """Returns the model for a table, if none is named.

    A blind reading by a language model did not favour `tables` (docs/results/tables.md).
    """
    return "template" if table.is_row and not needs_a_network else "tables"


def load_for_tables(
    model: PathLike, *, devices: str = "1", batch_size: int | None = None, int8: bool = False
) -> ModelOfTables:
    """Opens a model as `load` does, and refuses one that writes about games."""
    if model == "template":
        return load("template", devices=devices, batch_size=batch_size, int8=int8)
    source = _located(model)
    if source in WITHOUT_NETWORK or _kind_of(source) in _KINDS_FOR_GAMES:
        raise InputError(
            f"{model}: writes about games, not tables. Leave out --model, or give one that a "
            "ProEdit recipe trained."
        )
    return _of_tables(source, devices, batch_size, int8)


def _located(model: PathLike) -> PathLike:
    """Returns the model's folder, or its name if it has none."""
    if model in WITHOUT_NETWORK:
        warn_if_hidden(model)
        return model
    return find(model)


def _kind_of(folder: PathLike) -> str:
    return read_config(Path(folder, CONFIG), _Kind).kind


def _of_games(
    name: PathLike, source: PathLike, devices: str, batch_size: int | None, int8: bool
) -> ModelOfGames:
    if int8:
        raise InputError(f"{name}: writes about games, and int8 is for tables. Leave it out.")
    if source in WITHOUT_NETWORK and devices != "1":
        _layout(devices, batch_size)  # A wrong layout is refused, although nothing uses it.
    if source == "template":
        return TemplateModel()
    if source == "recap":
        return RecapModel()
    from d2t_jax.macro.folder import load_model, load_recap

    if _kind_of(source) == "recap":
        return load_recap(Path(source), _layout(devices, batch_size))
    return load_model(Path(source), _layout(devices, batch_size))


def _of_tables(folder: PathLike, devices: str, batch_size: int | None, int8: bool) -> ModelOfTables:
    layout, kind = _layout(devices, batch_size, int8=int8), _kind_of(folder)
    if kind == "pointer_generator":
        from d2t_jax.proedit.baselines import pointer_generator

        if int8:
            raise InputError(f"{folder}: is an LSTM, and int8 is for T5 and GPT-2. Leave it out.")
        return pointer_generator.load_model(Path(folder), layout)
    if kind == "plangen":
        from d2t_jax.proedit.baselines import plangen

        return plangen.load_model(Path(folder), layout)
    from d2t_jax.proedit.model import load_model

    return load_model(Path(folder)).on(layout)


def _layout(devices: str, batch_size: int | None, *, int8: bool = False) -> "Devices":
    from d2t_jax.nn.devices import Devices

    return dataclasses.replace(Devices.named(devices), batch_size=batch_size, int8=int8)
