"""Shows a run's progress on standard error: a bar on a terminal, and a line at each validation."""

import datetime
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn

from d2t_jax.nn.training.loop import Status

_SMOOTHING = 0.8


class TrainingProgress:
    """A recipe's `Observer`, to be used as a context manager.

    An `opening` line waits for the first note, so that a run which is refused has one message.
    """

    def __init__(self, opening: str = "") -> None:
        self._opening = opening
        console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
        columns = (
            TextColumn("{task.description}"),
            BarColumn(20),
            TextColumn("{task.fields[text]}"),
        )
        self._progress = Progress(*columns, console=console, disable=not console.is_terminal)
        self._bars: dict[str, TaskID] = {}
        self._speeds: dict[str, float] = {}

    def __enter__(self) -> Self:
        self._progress.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._progress.stop()

    def note(self, message: str) -> None:
        self._progress.console.print(f"{self._opening}\n{message}" if self._opening else message)
        self._opening = ""

    def advance(self, stage: str, status: Status) -> None:
        earlier = self._speeds.get(stage, status.steps_per_second)
        speed = self._speeds[stage] = (
            _SMOOTHING * earlier + (1 - _SMOOTHING) * status.steps_per_second
        )
        left = datetime.timedelta(seconds=round((status.steps - status.step) / speed))
        done = f"{status.step}/{status.steps}"
        text = f"{done}  loss {status.loss:.3f}  {speed:.2f} steps/s  {left} left"
        if stage not in self._bars:
            self._bars[stage] = self._progress.add_task(stage, total=status.steps, text=text)
        self._progress.update(self._bars[stage], completed=status.step, text=text)
        if status.valid_loss is not None:
            line = f"{stage}  {text}  valid loss {status.valid_loss:.3f}"
            if status.valid_score is not None:
                line += f"  score {status.valid_score:.2f}"
            self.note(line)
