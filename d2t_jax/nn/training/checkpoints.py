"""A stage's checkpoints. The last two are kept, so that a damaged one loses little."""

import shutil
from pathlib import Path
from typing import TypeVar

import jax
import orbax.checkpoint as ocp

from d2t_jax.errors import warn
from d2t_jax.nn import processes

_State = TypeVar("_State")


def manager_of(folder: Path) -> ocp.CheckpointManager:
    options = ocp.CheckpointManagerOptions(max_to_keep=2, enable_async_checkpointing=False)
    return ocp.CheckpointManager((folder / "checkpoints").resolve(), options=options)


def save(manager: ocp.CheckpointManager, step: int, state: object) -> None:
    try:
        manager.save(step, args=ocp.args.StandardSave(state), force=True)
    except (OSError, ValueError) as error:  # TensorStore reports a failed write as a ValueError.
        raise OSError(
            f"{manager.directory}: the checkpoint of step {step} cannot be written. Check that "
            "the disk has room"
        ) from error


def resumed(manager: ocp.CheckpointManager, start: _State) -> tuple[int, _State]:
    """Returns the step and the state of the last checkpoint that can be read, or 0 and `start`.

    One that cannot be read is moved aside, not deleted, in case the fault was the machine's.
    """
    folder = Path(manager.directory)
    steps = sorted(manager.all_steps(), reverse=True)
    for step, earlier in zip(steps, [*steps[1:], 0], strict=False):
        try:
            return step, manager.restore(step, args=ocp.args.StandardRestore(start))
        except (MemoryError, jax.errors.JaxRuntimeError):
            raise  # The fault is the machine's.
        except Exception:  # Orbax and TensorStore raise many kinds, the plainest included.
            aside = folder.with_name(f"damaged_checkpoint_{step}")
        processes.once(_move, folder / str(step), aside)
        manager.reload()
        origin = f"the one before, at step {earlier}" if earlier else "its beginning"
        warn(
            f"{folder / str(step)}: this checkpoint is damaged, and was moved to {aside.name}. "
            f"The stage resumes from {origin}."
        )
    return 0, start


def _move(checkpoint: Path, aside: Path) -> None:
    shutil.rmtree(aside, ignore_errors=True)
    checkpoint.rename(aside)
