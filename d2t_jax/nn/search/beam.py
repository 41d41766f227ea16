"""Batched beam search in one `lax.while_loop`. It knows a model only as a step function."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Float, Int

from d2t_jax.nn.search.constraints import LogProbs, block_ngrams, cap_repeats

Step = Callable[[Any, Int[Array, "batch beam"]], tuple[LogProbs, Any]]


@dataclass(frozen=True, kw_only=True)
class Search:
    """How to search. Lengths count tokens before the end symbol.

    Attributes:
        length_penalty: A hypothesis scores its log-probability over (length + 1) to this power.
        block_ngrams: No n-gram of this size occurs twice. 0 allows all.
        max_repeats: No token occurs more often than this. 0 allows all.
        stop_early: Judge a live hypothesis at its present length. Otherwise go on while it could
            still place at the maximum length, which is exact but slow under a length penalty.
        stop_when_full: Stop once `beam_size` hypotheses have ended, whatever the live ones score.
            This is `early_stopping=True` in Transformers.
        ends_among_best: A hypothesis may end only while it is among the `beam_size` best, as in
            the search of the macro-planning paper. Otherwise it may end while it is among twice as
            many, as in T5X, and long texts then stop early.
        as_transformers: Follow its `generate`, where a hypothesis ends only among the best, and
            one that reaches `max_length` ends there at no cost.
    """

    beam_size: int = 5
    min_length: int = 0
    max_length: int = 100
    length_penalty: float = 0.0
    block_ngrams: int = 0
    max_repeats: int = 0
    stop_early: bool = True
    stop_when_full: bool = False
    ends_among_best: bool = True
    as_transformers: bool = False

    def __post_init__(self) -> None:
        if self.beam_size < 1 or not 0 <= self.min_length <= self.max_length:
            raise ValueError("beam_size must be positive, and min_length from 0 to max_length")
        if min(self.length_penalty, self.block_ngrams, self.max_repeats) < 0:
            raise ValueError("length_penalty, block_ngrams and max_repeats cannot be negative")


class Hypotheses(NamedTuple):
    """Best first. A place that no hypothesis fills scores minus infinity."""

    tokens: Int[Array, "batch beam time"]  # The end symbol, then zeros, follow each one's tokens.
    scores: Float[Array, "batch beam"]


class InPlace(NamedTuple):
    """A part of the carry that the search neither copies nor reorders, such as a large cache."""

    value: Any


class _Loop(NamedTuple):
    length: Array
    previous: Int[Array, "batch beam"]
    carry: Any
    live: Hypotheses  # Scored by plain log-probability.
    finished: Hypotheses
    done: Bool[Array, " batch"]


def beam_search(step: Step, carry: Any, search: Search, *, start: int, end: int) -> Hypotheses:
    """Returns the best finished hypotheses of each row. Rows never affect one another.

    Args:
        step: Takes the carry and each beam's last token; gives log-probabilities and a new carry.
        carry: A pytree whose leaves, the first always, are shaped `[batch, 1, ...]` or are
            `InPlace`. Only the former are copied to each beam and reordered. Whatever the beams
            share and never change belongs in `step`'s closure.
        search: The settings.
        start: The token that `step` is given first.
        end: The end symbol.
    """
    batch, beams = len(jax.tree.leaves(carry)[0]), search.beam_size
    nothing = Hypotheses(
        jnp.zeros((batch, beams, search.max_length + 1), jnp.int32),
        jnp.full((batch, beams), -jnp.inf, jnp.float32),
    )

    def extend(loop: _Loop) -> _Loop:
        log_probs, carry = step(loop.carry, loop.previous)
        log_probs = constrain(log_probs, loop.live.tokens, loop.length, search, end)
        # Each beam can end in one way only, so twice the width leaves enough to go on with.
        only = jnp.where(loop.length >= search.max_length, end, -1)
        scores, parents, tokens = _best(log_probs, loop.live.scores, 2 * beams, only)
        grown = _select(loop.live.tokens, parents).at[:, :, loop.length].set(tokens)

        ended = tokens == end
        if search.as_transformers:
            cut = ~ended & (loop.length == search.max_length - 1)
            ended |= cut
            grown = grown.at[..., -1].set(jnp.where(cut, end, grown[..., -1]))
        if search.ends_among_best or search.as_transformers:
            ended &= jnp.arange(tokens.shape[1]) < beams
        ended &= ~loop.done[:, None]
        normalised = jnp.where(ended, scores / (loop.length + 1) ** search.length_penalty, -jnp.inf)
        pool = jax.tree.map(
            lambda *parts: jnp.concatenate(parts, 1), loop.finished, Hypotheses(grown, normalised)
        )
        finished = _select(pool, lax.top_k(pool.scores, beams)[1])

        scores, kept = lax.top_k(jnp.where(tokens == end, -jnp.inf, scores), beams)
        grown, parents, tokens = _select((grown, parents, tokens), kept)
        horizon = loop.length + 1 if search.stop_early else search.max_length + 1
        hopeless = scores[:, 0] / horizon**search.length_penalty <= finished.scores[:, -1]
        if search.stop_when_full:
            hopeless |= jnp.isfinite(finished.scores[:, -1])
        live = Hypotheses(grown, scores)
        return _Loop(
            loop.length + 1, tokens, _select(carry, parents), live, finished, loop.done | hopeless
        )

    first = _Loop(
        length=jnp.int32(0),
        previous=jnp.full((batch, beams), start, jnp.int32),
        carry=for_each_beam(carry, beams),
        live=nothing._replace(scores=nothing.scores.at[:, 0].set(0.0)),
        finished=nothing,
        done=jnp.zeros(batch, bool),
    )
    steps = max(1, search.max_length) if search.as_transformers else search.max_length + 1
    return lax.while_loop(
        lambda loop: (loop.length < steps) & ~loop.done.all(), extend, first
    ).finished


def for_each_beam(carry: Any, beams: int) -> Any:
    """Returns the carry of a single beam, copied to `beams` of them."""
    return _each_moved(lambda leaf: jnp.repeat(leaf, beams, 1), carry)


def constrain(
    log_probs: LogProbs, prefixes: Array, length: Array, search: Search, end: int
) -> LogProbs:
    """Returns the log-probabilities with minus infinity for each token that `search` forbids."""
    is_early = (jnp.arange(log_probs.shape[-1]) == end) & (length < search.min_length)
    log_probs = jnp.where(is_early, -jnp.inf, log_probs)
    if search.block_ngrams:
        log_probs = block_ngrams(log_probs, prefixes, length, search.block_ngrams)
    if search.max_repeats:
        log_probs = cap_repeats(log_probs, prefixes, length, search.max_repeats)
    return log_probs


def _best(
    log_probs: LogProbs, scores: Float[Array, "batch beam"], count: int, only: Array
) -> tuple[Array, Array, Array]:
    """Returns the totals, the beams and the tokens of the best extensions.

    If `only` is a token, no other is allowed. The best lie in the blocks of the vocabulary that
    have the highest peaks, so only those blocks are sorted.
    """
    batch, beams, size = log_probs.shape
    width = 128 if size > 8192 else 32
    if spare := -size % width:
        # XLA would fuse `pad` with what comes before, and then vectorise neither.
        parts = lax.optimization_barrier((log_probs, jnp.full((batch, beams, spare), -jnp.inf)))
        log_probs = lax.optimization_barrier(jnp.concatenate(parts, -1))
    blocks = log_probs.reshape(batch, beams, -1, width)
    is_open = (only < 0) | (jnp.arange(blocks.shape[2]) == only // width)
    peaks = jnp.where(is_open, scores[..., None] + blocks.max(-1), -jnp.inf).reshape(batch, -1)
    chosen = lax.top_k(peaks, min(count, peaks.shape[1]))[1]
    rows, (parents, numbers) = jnp.arange(batch)[:, None], jnp.divmod(chosen, blocks.shape[2])
    tokens = numbers[..., None] * width + jnp.arange(width)
    totals = scores[rows, parents][..., None] + blocks[rows, parents, numbers]
    totals = jnp.where((only < 0) | (tokens == only), totals, -jnp.inf)
    totals, places = lax.top_k(totals.reshape(batch, -1), count)
    tokens = jnp.minimum(tokens.reshape(batch, -1)[rows, places], size - 1)
    return totals, parents[rows, places // width], tokens


def _select(tree: Any, beams: Int[Array, "batch chosen"]) -> Any:
    return _each_moved(lambda leaf: leaf[jnp.arange(len(beams))[:, None], beams], tree)


def _each_moved(function: Callable[[Array], Array], tree: Any) -> Any:
    return jax.tree.map(
        lambda leaf: leaf if isinstance(leaf, InPlace) else function(leaf),
        tree,
        is_leaf=lambda node: isinstance(node, InPlace),
    )
