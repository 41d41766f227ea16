"""T5's weights in T5X's Orbax checkpoints. Neither reading nor writing needs T5X."""

import re
from typing import Any

import jax
import numpy as np
import orbax.checkpoint as ocp
from etils import epath
from flax import traverse_util

from d2t_jax.errors import InputError
from d2t_jax.nn.pretrained.model import Config, parameter_shapes
from d2t_jax.nn.pretrained.t5 import T5Config

_STATE = "state"
_FIXED = ("buckets", "max_distance", "epsilon", "start")  # T5X's network has no setting for these.


def network_settings(config: Config) -> dict[str, Any]:
    """Returns the fields of T5X's `network.T5Config` that describe the same network."""
    if not isinstance(config, T5Config):
        raise InputError("This model is a GPT-2, and T5X's network is a T5. Give a T5.")
    for name in _FIXED:
        if (own := getattr(config, name)) != (fixed := getattr(T5Config, name)):
            raise InputError(f"This T5 has {name} {own}, and T5X's has {fixed}. Give another T5.")
    return {
        "vocab_size": config.vocabulary,
        "emb_dim": config.width,
        "num_heads": config.heads,
        "head_dim": config.head_size,
        "mlp_dim": config.inner,
        "num_encoder_layers": config.encoder_layers,
        "num_decoder_layers": config.layers,
        "mlp_activations": ("gelu", "linear") if config.gated else ("relu",),
        "logits_via_embedding": config.tied,
    }


def step_of(checkpoint: epath.PathLike) -> int | None:
    """Returns the step in a finished checkpoint's name."""
    match = re.fullmatch(r"checkpoint_([0-9]+)", epath.Path(checkpoint).name)
    return int(match[1]) if match else None


def latest(folder: epath.PathLike) -> epath.Path | None:
    found = [path for path in epath.Path(folder).glob("checkpoint_*") if step_of(path) is not None]
    if "://" in str(folder):  # In a bucket, an unfinished checkpoint has its final name.
        found = [path for path in found if (path / "commit_success.txt").exists()]
    return max(found, key=lambda path: step_of(path) or 0, default=None)


def write(folder: epath.PathLike, params: Any) -> None:
    """Writes `checkpoint_0` into the folder, with no optimiser's state."""
    state = {"target": jax.tree.map(np.asarray, params), "state": {"step": np.array(0, np.int32)}}
    path = epath.Path(folder).resolve() / "checkpoint_0" / _STATE
    try:
        ocp.PyTreeCheckpointer().save(path, state, force=True)
    except ValueError as error:  # TensorStore reports a failed write so.
        raise OSError(
            f"{path}: the weights were not saved. Check that the disk has room"
        ) from error


def shapes(checkpoint: epath.PathLike) -> dict[str, tuple[int, ...]]:
    """Returns the shape of each parameter in the checkpoint."""
    try:
        found = ocp.PyTreeCheckpointer().metadata(epath.Path(checkpoint).resolve() / _STATE)
        target = found.item_metadata.tree["target"]
    except (OSError, ValueError, KeyError, AttributeError) as error:
        raise InputError(
            f"{checkpoint}: not a whole T5X checkpoint in Orbax's format. Give one that "
            "t5x/train.py has finished writing."
        ) from error
    return {name: x.shape for name, x in traverse_util.flatten_dict(target, sep="/").items()}


def read(checkpoint: epath.PathLike, config: Config) -> Any:
    """Returns the parameters in float32, whichever devices saved them. Nothing else is read."""
    found, wanted = shapes(checkpoint), {"target": parameter_shapes(config)}
    flat = traverse_util.flatten_dict(wanted["target"], sep="/")
    for name in sorted(found.keys() | flat.keys()):
        if found.get(name) != (shape := getattr(flat.get(name), "shape", None)):
            raise InputError(
                f"{checkpoint}: field {name}: is {found.get(name, 'absent')} here, and "
                f"{shape or 'absent'} in the model. Name the one it was tuned from with --like."
            )
    as_numpy = jax.tree.map(lambda _: ocp.RestoreArgs(np.ndarray, dtype=np.float32), wanted)
    arguments = ocp.args.PyTreeRestore(wanted, restore_args=as_numpy, partial_restore=True)
    try:
        restored = ocp.PyTreeCheckpointer().restore(
            epath.Path(checkpoint).resolve() / _STATE, arguments
        )
    except Exception as error:  # Orbax wraps what TensorStore raises in this very class.
        raise InputError(
            f"{checkpoint}: damaged: its arrays cannot be read. Copy it again."
        ) from error
    return restored["target"]
