"""T5X's trainer, with what the built-in one adds: stopping on SIGTERM, and more for TensorBoard."""

from collections.abc import Callable, Mapping
from typing import Any

import flax
import optax
from t5x import metrics, trainer, utils

from d2t_jax.nn.devices import gather
from d2t_jax.nn.training.board import verbatim
from d2t_jax.nn.training.step import Params


class Trainer(trainer.Trainer):
    """T5X gives it the other settings. It already logs the learning rate."""

    def __init__(
        self,
        *,
        is_terminated: Callable[[], bool],
        sample: Callable[[Params], str] | None,
        **settings: Any,
    ) -> None:
        super().__init__(weight_metrics_computer=_GradientNorm(), **settings)
        self._is_terminated, self._sample = is_terminated, sample

    def train(self, *arguments: Any, **options: Any) -> Any:
        """Takes a few steps. T5X answers a `PreemptionError` by saving a checkpoint."""
        summary = super().train(*arguments, **options)
        if self._is_terminated():
            raise trainer.PreemptionError
        return summary

    def eval(self, batch_iters: Mapping[str, Any]) -> Any:
        if self._sample:
            text = self._sample(gather(flax.core.unfreeze(self.train_state.params)))
            step = int(utils.get_local_data(self.train_state.step))
            self.train_metrics_manager.summary_writer.write_texts(step, {"sample": verbatim(text)})
        return super().eval(batch_iters)


class _GradientNorm(trainer.WeightMetricsComputer):
    """T5X's own would also log five figures for every matrix."""

    def compute_metrics(self, gradients: Params, *states: Any) -> dict[str, Any]:
        norm = optax.tree.norm(gradients)
        return {"gradient_norm": metrics.AveragePerStep.from_model_output(norm)}
