"""The relation classifier: a BiLSTM that reads a sentence once for each name in it.

The authors' classifiers read it once for each pair of name and value, which is several times the
work.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import jax.numpy as jnp
from flax import linen as nn
from jax import Array
from jaxtyping import Float

from d2t_jax.nn.economy import MASKED
from d2t_jax.nn.lstm.embedding import Embedding
from d2t_jax.nn.lstm.layers import BiLSTM
from d2t_jax.nn.lstm.plain_lstm import bilstm
from d2t_jax.nn.vocabulary import PAD

FARTHEST = 4  # `places` counts the names from the chosen one up to this many, on either side.
CHOSEN = 1 + FARTHEST  # The place of the name itself. 0 is padding.


@dataclass(frozen=True, kw_only=True)
class ExtractorConfig:
    """`caution` is added to the log-probability of "no relation" when a type is chosen."""

    embedding: int = 64
    hidden: int = 160
    layers: int = 2
    dropout: float = 0.2
    caution: float = 0.0

    def __post_init__(self) -> None:
        if min(self.embedding, self.hidden, self.layers) < 1 or self.hidden % 2:
            raise ValueError("sizes must be positive, and hidden even")
        if not 0 <= self.dropout < 1:
            raise ValueError("dropout must be in [0, 1)")


class Classifier(nn.Module):
    """Reads a batch of `inputs` and `places`. Class 0 is "no relation"."""

    config: ExtractorConfig
    vocabulary_size: int
    classes: int
    remat: bool = False  # The trainer sets it. A network this small has no use for it.
    plain: bool = False  # Whether to use the textbook LSTM, which gives the same more slowly.

    @nn.compact
    def log_probs(
        self, batch: Mapping[str, Array], train: bool = False
    ) -> Float[Array, "batch time classes"]:
        """Returns the log-probability of each relation between the name and each position."""
        config, tokens, places = self.config, batch["inputs"], batch["places"]
        drop = nn.Dropout(config.dropout)
        states = Embedding(self.vocabulary_size, config.embedding, number_sizes=True)(tokens)
        states += Embedding(CHOSEN + FARTHEST + 1, config.embedding, number_sizes=False)(places)
        for layer in range(config.layers):
            run = bilstm if self.plain else BiLSTM.__call__
            read, _ = run(BiLSTM(config.hidden), drop(states, not train), tokens != PAD)
            states = states + read if layer else read
        name = jnp.sum(states, 1, keepdims=True, where=(places == CHOSEN)[..., None])
        pair = nn.Dense(config.hidden)(drop(states, not train)) + nn.Dense(config.hidden)(name)
        return nn.log_softmax(nn.Dense(self.classes)(nn.relu(pair)).astype(jnp.float32))

    def __call__(
        self, batch: Mapping[str, Array], *, train: bool = False
    ) -> Float[Array, "batch time"]:
        """Returns the log of the probability of each value's `labels`, which are classes plus 1.

        A value often equals several cells, and only the text can say which one is meant.
        """
        labels = batch["labels"]
        chosen = jnp.take_along_axis(self.log_probs(batch, train), jnp.maximum(labels - 1, 0), -1)
        return nn.logsumexp(jnp.where(labels > 0, chosen, MASKED), -1)
