"""The folder of one training run, which only the same settings and data may continue."""

import contextlib
import hashlib
import importlib.metadata
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import filelock
import gin
import jax
import numpy as np
import pydantic
from flax import traverse_util

from d2t_jax.errors import InputError
from d2t_jax.files import write_whole
from d2t_jax.migrations import FORMAT_VERSION
from d2t_jax.nn import processes
from d2t_jax.nn.folder import RUN, read_config
from d2t_jax.nn.training.observer import Observer

_LOCK, _WEIGHTS = "run.lock", "pretrained.sha256"
_GIN = "config.gin"
_IN_EVERY_RUN = ("model", "model.partial", "tensorflow.log", _GIN, _WEIGHTS)
# These settings trade time for memory, so they may change with the devices.
_MEMORY_SETTINGS = (".microbatches", ".remat")
# The rates of these do not depend on the count of steps, so an unfinished macro run may change it.
_UNSCHEDULED = ("adagrad", "adam")


class _Run(pydantic.BaseModel):
    format_version: int
    identity: dict[str, Any]


def has_begun(folder: Path) -> bool:
    return (folder / RUN).exists()


def format_of(folder: Path) -> int:
    """Returns the format in which a run began. A new run has the current one."""
    return read_config(folder / RUN, _Run).format_version if has_begun(folder) else FORMAT_VERSION


def finish(
    folder: Path,
    settings: Mapping[str, Any],
    data_sha256: Mapping[str, str],
    parts: Sequence[str],
    observer: Observer,
    train: Callable[[Path, dict[str, Any]], None],
    free: Sequence[str] = (),
) -> Path:
    """Starts or resumes the run in `folder`, which it holds meanwhile. Returns the model's folder.

    Args:
        folder: A new run's, or that of a run with the same settings and data.
        settings: The recipe's.
        data_sha256: The digest of each training file.
        parts: Patterns for what the run will write, which a new run must not find there.
        observer: Is told if nothing is left to do.
        train: Is given the model folder to write, and the start of its provenance.
        free: The settings, or groups of them, that may change while the run is unfinished.
    """
    identity, model = {"settings": settings, "data_sha256": data_sha256}, folder / "model"
    with contextlib.ExitStack() as held:
        processes.once(lambda: held.enter_context(_claimed(folder, identity, parts)))
        if not has_begun(folder):
            raise InputError(f"{folder}: is not the first process's. Give an --out that all share.")
        _require_same(folder, read_config(folder / RUN, _Run).identity, identity, free)
        if model.exists():
            observer.note("This run has already finished.")
            return model
        processes.once(_record, folder, format_of(folder), identity)
        processes.once(write_whole, folder / _GIN, gin.config_str().encode())
        release = importlib.metadata.version("d2t-jax")
        train(model, {"release": release, "data_sha256": identity["data_sha256"]})
    return model


def require_same_weights(folder: Path, source: str, params: Any) -> None:
    """A name or a folder may come to hold other weights than those that the run began with."""
    digest = hashlib.sha256()
    for leaf in jax.tree.leaves(params):
        digest.update(np.ascontiguousarray(leaf).data)
    with processes.first_ahead():
        if not (path := folder / _WEIGHTS).exists():
            write_whole(path, digest.hexdigest().encode())
    if path.read_text().strip() != digest.hexdigest():
        raise InputError(
            f"{source}: has other weights than when the run in {folder} began. Restore them, or "
            "choose another --out."
        )


@contextlib.contextmanager
def _claimed(folder: Path, identity: Mapping[str, Any], parts: Sequence[str]) -> Iterator[None]:
    """Locks the folder, and records a new run in it."""
    if has_begun(folder):
        read_config(folder / RUN, _Run)  # It refuses another program's file of that name.
    else:
        _require_unused(folder, parts)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(folder / _LOCK).acquire(blocking=False)
    except filelock.Timeout as error:
        raise InputError(
            f"{folder}: another run is using it. Wait, or choose another --out."
        ) from error
    except OSError as error:
        raise InputError(
            f"{folder}: cannot be written ({error.strerror}). Choose another --out."
        ) from error
    with lock:
        if not has_begun(folder):
            _record(folder, FORMAT_VERSION, identity)
        yield


def _require_unused(folder: Path, parts: Sequence[str]) -> None:
    """Refuses a folder in which a new run would replace something."""
    taken = [path for part in (*_IN_EVERY_RUN, *parts) for path in folder.glob(part)]
    taken += [path for path in folder.glob(_LOCK) if path.stat().st_size]  # Ours is empty.
    if taken:
        raise InputError(f"{taken[0]}: exists, but is no run's. Choose another --out.")


def _record(folder: Path, format_version: int, identity: Mapping[str, Any]) -> None:
    record = {"format_version": format_version, "identity": identity}
    write_whole(folder / RUN, json.dumps(record, indent=2).encode())


def _require_same(
    folder: Path, earlier: Mapping[str, Any], now: Mapping[str, Any], free: Sequence[str]
) -> None:
    """Compares what the run recorded. A setting that a later release adds does not count."""
    is_open = not (folder / "model").exists()
    before, after = (traverse_util.flatten_dict(dict(x), sep=".") for x in (earlier, now))
    for name, value in before.items():
        # A setting that was None may now have parts. The first of them then stands for it.
        parts = (part for key, part in after.items() if key.startswith(f"{name}."))
        now_has = after[name] if name in after else next(parts, None)
        stage = name.rpartition(".")[0]
        is_budget = (
            name.endswith(".training.steps") and before.get(f"{stage}.optimizer") in _UNSCHEDULED
        )
        is_free = any(f"{name}.".startswith(f"settings.{group}.") for group in free)
        may_change = name.endswith(_MEMORY_SETTINGS) or (is_open and (is_budget or is_free))
        if now_has != value and not may_change:
            raise InputError(
                f"{folder / RUN}: field {name}: this run began with {value!r}, not "
                f"{now_has!r}. Restore that, or choose another --out."
            )
