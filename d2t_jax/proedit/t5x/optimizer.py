"""The optimiser that `Training` describes, as T5X takes one."""

from t5x import adafactor, optimizers

from d2t_jax.nn.training.settings import Training


def optimizer_def(settings: Training) -> optimizers.OptimizerDef:
    """T5X cannot partition Optax's Adafactor. Its own takes the rate from the trainer."""
    if settings.optimizer == "adafactor":
        return adafactor.Adafactor(logical_factor_rules=adafactor.standard_logical_factor_rules())
    return optimizers.OptaxWrapper(settings.transformation())
