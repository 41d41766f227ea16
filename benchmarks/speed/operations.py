"""The matrix products that each work needs in our code, in floating-point operations.

Padding counts for nothing. A gradient takes two products for each one of the forward pass.
"""

import numpy as np

from d2t_jax.macro.planner import PlannerConfig
from d2t_jax.nn.arrays import Batch
from d2t_jax.nn.lstm.generator import GeneratorConfig
from d2t_jax.nn.pretrained.t5 import T5Config

TRAINING = 3


def generator(config: GeneratorConfig, pieces: int, source: int, written: int) -> float:
    """For one source. `written` counts the tokens of all beams."""
    width, hidden = config.embedding, config.hidden
    read = (width + hidden // 2) * 4 * hidden
    step = (width + 2 * hidden) * 4 * hidden + 3 * hidden**2 + (2 * source + pieces) * hidden
    return 2.0 * (source * read + written * step)


def planner(config: PlannerConfig, pieces: int, batch: Batch) -> float:
    """Shared stems count once. The short decoder is left out."""
    hidden, (games, count) = config.hidden, batch["candidates"].shape
    read = np.count_nonzero(batch["lanes"]) + np.count_nonzero(batch["tails"])
    context = games * count * (2 * hidden + count) * hidden
    return 2.0 * (pieces * config.embedding * 4 * hidden + int(read) * hidden**2 + context)


def t5(config: T5Config, source: int, target: int, beams: int = 1) -> float:
    """For one source."""
    size = config.heads * config.head_size
    projection, mlp = config.width * size, (2 + config.gated) * config.width * config.inner
    read = config.encoder_layers * (4 * projection + mlp + 2 * source * size)
    layer = 6 * projection + mlp + (2 * source + target) * size
    step = config.layers * layer + config.width * config.vocabulary
    return 2.0 * (source * (read + config.layers * 2 * projection) + beams * target * step)
