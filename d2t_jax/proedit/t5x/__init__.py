"""The bridge to T5X. Its modules import T5X, which PyPI lacks; this file does not."""

import importlib.util
from importlib.machinery import PathFinder

from d2t_jax.errors import InputError

_CHECKOUTS = ("t5x.train", "airio.core", "jestimator.amos")
_FROM_PYPI = ("cached_property", "fiddle", "grain")


def require_t5x() -> None:
    """Names all that is missing, in one message."""
    remedies = []
    if checkouts := _missing(_CHECKOUTS):
        remedies.append(f"Put a checkout of each of these on PYTHONPATH: {checkouts}.")
    if packages := _missing(_FROM_PYPI):
        remedies.append(f"Install d2t-jax's extra `t5x`, for {packages}.")
    if remedies:
        advice = " ".join(remedies)
        raise InputError(f"T5X cannot be imported. {advice} See docs/how-to/t5x.md.")


def _missing(modules: tuple[str, ...]) -> str:
    return ", ".join(name.partition(".")[0] for name in modules if not _is_found(name))


def _is_found(name: str) -> bool:
    """Imports nothing. A mere folder of the name, such as a checkout's top, lacks `part`."""
    package, _, part = name.partition(".")
    if (spec := importlib.util.find_spec(package)) is None or not part:
        return spec is not None
    return PathFinder.find_spec(part, spec.submodule_search_locations or []) is not None
