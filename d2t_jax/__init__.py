"""Text from tables.

    import d2t_jax as d2t

    games = d2t.read("valid.json")
    outputs = d2t.load("rotowire").generate(games)
    print(d2t.score(games, [output.text for output in outputs]))

Each name is imported on first use, so that importing the package loads no JAX.
"""

import importlib
import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from d2t_jax.api.checking import check
    from d2t_jax.api.loading import load
    from d2t_jax.api.scoring import compare, score
    from d2t_jax.api.writing import summarize, write
    from d2t_jax.checking.claims import Claim
    from d2t_jax.data.games.game import Game
    from d2t_jax.data.tables.table import Cell, Table
    from d2t_jax.errors import InputError, InputWarning
    from d2t_jax.inputs.reading import read
    from d2t_jax.writing.games.summary import Summary
    from d2t_jax.writing.tables.description import Description
    from d2t_jax.writing.tables.summary import Overview

__all__ = [
    "Cell",
    "Claim",
    "Description",
    "Game",
    "InputError",
    "InputWarning",
    "Overview",
    "Summary",
    "Table",
    "check",
    "compare",
    "load",
    "read",
    "score",
    "summarize",
    "write",
]
_MODULES = {
    "Cell": "data.tables.table",
    "Claim": "checking.claims",
    "Description": "writing.tables.description",
    "Game": "data.games.game",
    "InputError": "errors",
    "InputWarning": "errors",
    "Overview": "writing.tables.summary",
    "Summary": "writing.games.summary",
    "Table": "data.tables.table",
    "check": "api.checking",
    "compare": "api.scoring",
    "load": "api.loading",
    "read": "inputs.reading",
    "score": "api.scoring",
    "summarize": "api.writing",
    "write": "api.writing",
}

# TensorFlow and XLA read these as they load. Without them, each greets the user's terminal.
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
