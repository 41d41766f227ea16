"""How a recipe reports its progress without printing."""

from typing import Protocol

from d2t_jax.nn.training.loop import Status


class Observer(Protocol):
    """Is told how a run is going."""

    def note(self, message: str) -> None: ...

    def advance(self, stage: str, status: Status) -> None: ...
