"""The settings of one training stage, and the optimiser that they describe."""

from dataclasses import dataclass
from typing import Literal, get_args

import optax

Optimizer = Literal["adagrad", "adam", "adamw", "adafactor"]


@dataclass(frozen=True, kw_only=True)
class Training:
    """The defaults are the paper's.

    Attributes:
        shape_groups: See `padded`. More groups waste less on padding and compile more often.
        patience: Stop after this many validations in a row without a new lowest loss.
        decay_rate: Adagrad's rate is multiplied by this at `decay_start`, and every `decay_every`
            steps after. AdamW's rises over the first 3% of the steps, then falls along a cosine,
            and so does Adafactor's, which is relative to the size of each parameter. Adam's is
            constant.
        weight_decay: AdamW's.
        init_range: If above 0, every parameter starts uniform within plus or minus this.
        per_token: Average the loss over tokens. Otherwise, as in the paper, over examples.
        precision: What training computes in. Parameters, the optimiser's state, softmax
            and the loss are float32 either way. A CPU rounds only the factors of large products,
            and only if it has instructions for bfloat16.
        microbatches: Accumulate a batch's gradient over this many parts, to save memory.
        remat: Compute activations again for the gradient, and do not keep them.
    """

    steps: int = 30_000
    batch_size: int = 5
    shape_groups: int = 2
    validate_every: int = 400
    patience: int = 10
    optimizer: Optimizer = "adagrad"
    learning_rate: float = 0.15
    decay_rate: float = 1.0
    decay_start: int = 0
    decay_every: int = 1
    weight_decay: float = 0.0
    clip_norm: float = 5.0
    init_range: float = 0.1
    per_token: bool = False
    seed: int = 1234
    precision: Literal["float32", "bfloat16"] = "float32"
    microbatches: int = 1
    remat: bool = False

    def __post_init__(self) -> None:
        counts = (
            "steps",
            "batch_size",
            "shape_groups",
            "validate_every",
            "patience",
            "decay_every",
            "microbatches",
        )
        for name in (*counts, "learning_rate", "decay_rate", "clip_norm"):
            value = getattr(self, name)
            if not isinstance(value, int if name in counts else int | float) or value <= 0:
                kind = "whole number" if name in counts else "number"
                raise ValueError(f"{name} must be a positive {kind}, not {value!r}")
        if self.optimizer not in (names := get_args(Optimizer)):
            raise ValueError(f"optimizer must be one of {names}, not {self.optimizer!r}")

    def schedule(self) -> optax.Schedule:
        if self.optimizer == "adam":
            return optax.constant_schedule(self.learning_rate)
        if self.optimizer != "adagrad":
            warmup = self.steps * 3 // 100
            return optax.warmup_cosine_decay_schedule(0.0, self.learning_rate, warmup, self.steps)
        decaying = optax.exponential_decay(
            self.learning_rate * self.decay_rate, self.decay_every, self.decay_rate, staircase=True
        )
        constant = optax.constant_schedule(self.learning_rate)
        return optax.join_schedules([constant, decaying], [self.decay_start])

    def transformation(self) -> optax.GradientTransformation:
        if self.optimizer == "adafactor":
            return optax.adafactor(self.schedule())  # It clips its own updates.
        if self.optimizer == "adamw":
            update = optax.adamw(self.schedule(), b2=0.98, weight_decay=self.weight_decay)
        elif self.optimizer == "adam":
            update = optax.adam(self.schedule())
        else:
            update = optax.adagrad(self.schedule(), initial_accumulator_value=0.1)
        return optax.chain(optax.clip_by_global_norm(self.clip_norm), update)
