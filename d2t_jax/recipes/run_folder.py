"""The folder of one training run, which only the same settings and data may continue."""

import contextlib
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import filelock
import pydantic
from flax import traverse_util

from d2t_jax.errors import InputError
from d2t_jax.files import write_whole
from d2t_jax.models.folder import FORMAT_VERSION, read_config

_RUN, _LOCK = "run.json", "run.lock"


class _Run(pydantic.BaseModel):
    identity: dict[str, Any]


def has_begun(folder: Path) -> bool:
    return (folder / _RUN).exists()


@contextlib.contextmanager
def claimed(folder: Path, identity: Mapping[str, Any], parts: Sequence[str]) -> Iterator[None]:
    """Holds `folder` for the run that `identity` describes: a new one, or the one already there.

    `parts` are patterns for what the run will write, which a new run must not find there.
    """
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
        if has_begun(folder):
            _require_same(folder, read_config(folder / _RUN, _Run).identity, identity)
        elif taken := [path.name for part in parts for path in folder.glob(part)]:
            raise InputError(f"{folder / taken[0]}: exists, but is no run's. Choose another --out.")
        else:
            record = {"format_version": FORMAT_VERSION, "identity": identity}
            write_whole(folder / _RUN, json.dumps(record, indent=2).encode())
        yield


def _require_same(folder: Path, earlier: Mapping[str, Any], now: Mapping[str, Any]) -> None:
    """Compares what the run recorded. A setting that a later release adds does not count."""
    before, after = (traverse_util.flatten_dict(dict(x), sep=".") for x in (earlier, now))
    for name, value in before.items():
        if after.get(name) != value:
            raise InputError(
                f"{folder / _RUN}: field {name}: this run began with {value!r}, not "
                f"{after.get(name)!r}. Restore that, or choose another --out."
            )
