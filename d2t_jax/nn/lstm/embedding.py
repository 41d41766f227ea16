"""Token embeddings in which numbers can have a size."""

import jax.numpy as jnp
import numpy as np
from flax import linen as nn
from jax import Array
from jaxtyping import Float, Int

from d2t_jax.nn.vocabulary import FIRST_NUMBER, NUMBERS

_THRESHOLDS = np.array(
    [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 21, 25, 30, 35, 40, 45, 50, 60, 80, 100, 115]
)


class Embedding(nn.Module):
    """With `number_sizes`, a number also gets a learned vector for each threshold that it reaches.

    Near numbers then share most of their embedding, so a rare 47 is known to be large.
    """

    vocabulary_size: int
    width: int
    number_sizes: bool

    @nn.compact
    def __call__(self, tokens: Int[Array, "*shape"]) -> Float[Array, "*shape width"]:
        table = self.param("table", nn.initializers.normal(0.5), (self.vocabulary_size, self.width))
        if self.number_sizes:
            steps = self.param("sizes", nn.initializers.normal(0.2), (len(_THRESHOLDS), self.width))
            reached = (np.arange(NUMBERS)[:, None] >= _THRESHOLDS).astype(table.dtype)
            table = (
                jnp.asarray(table).at[FIRST_NUMBER : FIRST_NUMBER + NUMBERS].add(reached @ steps)
            )
        return jnp.take(table, tokens, axis=0)
