"""The model folder: `config.json`, a SentencePiece model and safetensors weights."""

import contextlib
import hashlib
import json
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pydantic
import safetensors.numpy

from d2t_jax.data.json_records import parse_values, validate
from d2t_jax.errors import InputError, warn
from d2t_jax.files import BUNDLED, PathLike, read_text
from d2t_jax.migrations import FORMAT_VERSION, migrated
from d2t_jax.nn.pretrained.subwords import Subwords
from d2t_jax.nn.vocabulary import Vocabulary

CONFIG, VOCABULARY, WEIGHTS = "config.json", Vocabulary.FILE, "weights.safetensors"
RUN = "run.json"  # It marks the folder of a training run, which writes its model last.
_REMEDY = "Copy the model folder again, or train it again."
_Config = TypeVar("_Config", bound=pydantic.BaseModel)
_Vocabulary = TypeVar("_Vocabulary", bound="Vocabulary | Subwords")


class _Versioned(pydantic.BaseModel):
    format_version: pydantic.PositiveInt


def find(model: PathLike) -> Path:
    """Returns the folder of a bundled name, the model in a run folder, or the folder itself."""
    names = sorted(config.parent.name for config in BUNDLED.glob("*/config.json"))
    if model in names:
        warn_if_hidden(model)
        return BUNDLED / model
    folder = Path(model)
    _refuse_unfinished(folder.parent if folder.name == "model" else folder)
    if not folder.is_dir():
        raise InputError(
            f"{model}: no such model folder. Give a folder, or a bundled name: {', '.join(names)}."
        )
    if not (folder / CONFIG).exists() and (folder / "model").is_dir():
        folder = folder / "model"  # The run folder around it.
    return folder


def _refuse_unfinished(run: Path) -> None:
    if (run / RUN).is_file() and not (run / "model").exists() and not (run / CONFIG).exists():
        raise InputError(
            f"{run}: this run has not finished, so it has no model yet. Wait for it, or resume it "
            "with the `d2t train` command that began it."
        )


def warn_if_hidden(name: PathLike) -> None:
    """Warns if the working folder holds a model with the name of the bundled one being opened."""
    if Path(name, CONFIG).is_file() or Path(name, "model", CONFIG).is_file():
        warn(f"{name}: is the bundled model. For the folder of that name, write ./{name}.")


@contextlib.contextmanager
def writing(folder: Path) -> Iterator[Path]:
    """Yields a folder to fill, which takes the name `folder` only once it is complete."""
    partial = folder.with_name(folder.name + ".partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir(parents=True)
    try:
        yield partial
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def write_config(folder: Path, config: pydantic.BaseModel) -> None:
    (folder / CONFIG).write_bytes(config_json(config))


def config_json(config: pydantic.BaseModel) -> bytes:
    fields = {"format_version": FORMAT_VERSION, **config.model_dump(mode="json")}
    return json.dumps(fields, indent=2).encode() + b"\n"


def read_json(path: Path) -> Any:
    values = parse_values(read_text(path), path)
    return values[0] if len(values) == 1 else values


def read_config(path: Path, schema: type[_Config]) -> _Config:
    return parse_config(read_json(path), str(path), schema)


def parse_config(fields: Any, path: str, schema: type[_Config]) -> _Config:
    """Returns a stored config in the current format. Refuses one from a later release."""
    if (version := validate(_Versioned, fields, path).format_version) > FORMAT_VERSION:
        raise InputError(
            f"{path}: field format_version: has format {version}, and this release "
            f"reads up to {FORMAT_VERSION}. Upgrade d2t-jax."
        )
    return validate(schema, migrated(fields, version), path)


def write_network(folder: Path, vocabulary: Vocabulary | Subwords, params: Any) -> dict[str, str]:
    """Writes a vocabulary and weights. Returns each file's SHA-256, for the config to keep."""
    return write_files(folder, {vocabulary.FILE: vocabulary.proto}) | write_weights(folder, params)


def write_weights(folder: Path, params: Any) -> dict[str, str]:
    """Writes weights alone. Returns their file's SHA-256, for the config to keep."""
    flat = _by_path(params)
    weights = safetensors.numpy.save({name: np.ascontiguousarray(x) for name, x in flat.items()})
    return write_files(folder, {WEIGHTS: weights})


def write_files(folder: Path, files: Mapping[str, bytes]) -> dict[str, str]:
    """Writes some files. Returns each one's SHA-256, for the config to keep."""
    folder.mkdir(exist_ok=True)
    for name, contents in files.items():
        (folder / name).write_bytes(contents)
    return {name: hashlib.sha256(contents).hexdigest() for name, contents in files.items()}


def read_network(
    folder: Path, sha256: Mapping[str, str], kind: type[_Vocabulary]
) -> tuple[_Vocabulary, Any]:
    return kind(read_checked(folder / kind.FILE, sha256)), read_weights(folder, sha256)


def read_weights(folder: Path, sha256: Mapping[str, str]) -> Any:
    from flax import traverse_util

    weights = safetensors.numpy.load(read_checked(folder / WEIGHTS, sha256))
    return traverse_util.unflatten_dict(weights, sep="/")


def _by_path(params: Any) -> dict[str, Any]:
    from flax import traverse_util  # Finding a folder and reading its config need no JAX.

    return traverse_util.flatten_dict(params, sep="/")


def check_shapes(folder: Path, params: Any, expected: Any) -> None:
    """Refuses weights that are not those of the network which the config describes."""
    found, wanted = (
        {name: x.shape for name, x in _by_path(tree).items()} for tree in (params, expected)
    )
    for name in sorted(found.keys() | wanted.keys()):
        if found.get(name) != wanted.get(name):
            raise InputError(
                f"{folder / WEIGHTS}: field {name}: has shape {found.get(name)}, but {CONFIG} "
                f"calls for {wanted.get(name)}. {_REMEDY}"
            )


def read_checked(path: Path, sha256: Mapping[str, str]) -> bytes:
    """Returns a file's contents. Refuses a file that differs from its SHA-256."""
    try:
        contents = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). {_REMEDY}") from error
    if hashlib.sha256(contents).hexdigest() != sha256.get(path.name):
        raise InputError(f"{path}: damaged: it differs from its sha256 in {CONFIG}. {_REMEDY}")
    return contents
