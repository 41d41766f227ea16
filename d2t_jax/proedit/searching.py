"""Beam search with a T5 or a GPT-2."""

from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array

from d2t_jax.nn.arrays import Batch, Example, bucket
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.prepared import PackedLayers, multiplying_by
from d2t_jax.nn.pretrained.attention import Past
from d2t_jax.nn.pretrained.model import Config, Network, module_for
from d2t_jax.nn.search.batched import decode_all
from d2t_jax.nn.search.beam import Hypotheses, Search
from d2t_jax.nn.search.sampling import decode
from d2t_jax.proedit.guidance import guided

_BEAMS_AT_ONCE = 80  # Enough rows for a matrix product to run at full speed.
_LENGTHS = (64, 104, 160, 256, 512)  # Each is compiled for, so each is over half again the last.


def search_all(
    network: Network,
    examples: Sequence[Example],
    search: Search,
    *,
    also_ends: int | None = None,
    reward: float = 0.0,
    devices: Devices = Devices(),
) -> list[list[list[int]]]:
    """Returns each example's finished hypotheses, the best first.

    Args:
        network: The model.
        examples: Each has `inputs` and `input_segments`, and may have the arrays of a `Guide`
            and of `Variety.seeded`.
        search: The settings.
        also_ends: A token that ends a hypothesis as the end symbol does.
        reward: What a guided hypothesis gains by writing the whole of one value.
        devices: Where the network's parameters have been placed.
    """
    pieces, end = len(network.vocabulary), network.vocabulary.end

    def pad_to(size: int) -> int:
        if size == pieces:
            return size
        return next((length for length in _LENGTHS if size <= length), bucket(size))

    settings = (network.config, search, pieces, end, also_ends, reward)
    rows = sorted({1, 4, -(-_BEAMS_AT_ONCE // search.beam_size)})
    weights = network.params, network.packed_for(devices)
    return decode_all(
        search_batch, settings, weights, examples, pad_to, rows, end=end, devices=devices
    )


def search_batch(
    config: Config,
    search: Search,
    pieces: int,
    end: int,
    also_ends: int | None,
    reward: float,
    weights: tuple[Any, PackedLayers],
    batch: Batch,
) -> Hypotheses:
    """Returns the hypotheses of one padded batch. This is the function that is compiled."""
    params, layers = weights
    model, inputs = module_for(config).bind({"params": params}), jnp.asarray(batch["inputs"])
    with multiplying_by(layers):
        sources, mask = model.encode(inputs, jnp.asarray(batch["input_segments"]))
    memory = [source.packed() if layers else source for source in sources], mask
    sizes = (config.layers, config.heads, config.head_size)
    past = Past.empty(len(inputs), search.beam_size, search.max_length + 1, sizes)
    rewards = reward / 100 * batch["percent"][:, None] if "percent" in batch else None

    def step(carry: tuple[Past, Array | None], tokens: Array) -> tuple[Array, Any]:
        past, rewards = carry
        with multiplying_by(layers):
            logits, past = module_for(config).bind({"params": params}).step(memory, past, tokens)
        # `log_softmax` would take one more pass over the vocabulary. Spare rows spell nothing.
        log_probs = logits[..., :pieces] - jax.nn.logsumexp(logits, -1, keepdims=True)
        if also_ends is not None:
            ids, either = jnp.arange(pieces), log_probs[..., jnp.array([end, also_ends])]
            log_probs = jnp.where(ids == end, jax.nn.logsumexp(either, -1)[..., None], log_probs)
            log_probs = jnp.where(ids == also_ends, -jnp.inf, log_probs)
        if rewards is not None:
            wanted = jnp.asarray(batch["wanted"])
            rewards = jnp.where(wanted[:, None] == tokens[..., None], 0.0, rewards)
            log_probs = guided(log_probs, wanted, jnp.asarray(batch["allowed"]) > 0, rewards)
        return log_probs, (past, rewards)

    return decode(step, (past, rewards), search, batch, start=config.start, end=end)
