"""One update, and one batch's loss, on any layout of devices."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array, lax

from d2t_jax.nn import kernels
from d2t_jax.nn.arrays import Batch, fill_rows
from d2t_jax.nn.devices import DATA, Devices, Split, gather, is_on_cpu
from d2t_jax.nn.training.settings import Training

Params = Any
Total = tuple[Array, Array]  # A summed loss, and what to divide it by.
# Without a key, there is no dropout. A row of zeros must add nothing. `batch[ROW]` numbers the rows
# within the whole batch, of which a call may see only a part.
Loss = Callable[[Params, Batch, Array | None], Total]
ROW = "row"


class Carrying(NamedTuple):
    """A training loss whose steps hand arrays on to the next step, as windows of one text do.

    Attributes:
        loss: Is also given what the last step left for each row of the whole batch. It returns
            its `Total`, and what it leaves: zeros, but for the rows that it was given.
        first: What the first step is given.
    """

    loss: Callable[[Params, Batch, Array, Any], tuple[Total, Any]]
    first: Any


class Progress(NamedTuple):
    """What one update measured."""

    total: Total
    gradient_norm: Array  # Before any clipping.


class Steps:
    """The compiled functions of one training stage.

    With `frozen` parameters, which are not trained, the loss is given the pair `(frozen, params)`.
    With `carrying`, updates follow that loss, and what it carries is kept with the optimiser's
    state, so that a checkpoint holds it.
    """

    def __init__(
        self,
        loss: Loss,
        settings: Training,
        devices: Devices,
        split: Split,
        frozen: Params = None,
        carrying: Carrying | None = None,
    ) -> None:
        self._carrying = carrying
        placed = devices.place(frozen, split)
        self._frozen = gather(placed) if devices.pmap else placed
        self._loss, self._settings, self._devices, self._split = loss, settings, devices, split
        self._optimizer = settings.transformation()
        self._compiled_update: Callable[..., Any]
        self._compiled_total: Callable[..., Total]
        if devices.pmap:
            self._compiled_update = jax.pmap(
                self._update,
                DATA,
                in_axes=(None, None, 0, None, None),
                out_axes=None,
                donate_argnums=(0, 1),
            )
            self._compiled_total = jax.pmap(
                self._total, DATA, in_axes=(None, 0, None), out_axes=None
            )
        else:
            self._compiled_update = jax.jit(self._update, donate_argnums=(0, 1))
            self._compiled_total = jax.jit(self._total)

    def start(self, params: Params) -> tuple[Params, Any]:
        """A copy of the parameters, and the optimiser's first state, each created in its place."""

        def first(params: Params) -> tuple[Params, Any]:
            state = self._optimizer.init(params)
            if self._carrying:
                state = (state, self._carrying.first)
            return jax.tree.map(jnp.copy, params), state

        placed = self._devices.place(params, self._split)
        if self._devices.pmap:
            return gather(jax.jit(first)(placed))
        shardings = self._devices.shardings(jax.eval_shape(first, placed), self._split)
        return jax.jit(first, out_shardings=shardings)(placed)

    def update(
        self, params: Params, state: Any, batch: Batch, step: int
    ) -> tuple[Params, Any, Progress]:
        """Uses up the memory of `params` and `state`. `batch` holds this process's rows."""
        divided = self._divided(batch)
        return self._compiled_update(params, state, divided, np.int32(step), self._frozen)

    def total(self, params: Params, batch: Batch) -> Total:
        return self._compiled_total(params, self._divided(batch), self._frozen)

    def savable(self, tree: Any) -> Any:
        """Orbax takes arrays that span all processes, or NumPy's, and `pmap` gives neither."""
        return gather(tree) if self._devices.pmap else tree

    def _divided(self, batch: Batch) -> Any:
        rows = len(next(iter(batch.values())))
        numbered = {**batch, ROW: jax.process_index() * rows + np.arange(rows, dtype=np.int32)}
        multiple = self._devices.local_data * self._settings.microbatches
        return self._devices.divide(fill_rows(numbered, multiple))

    def _update(self, params: Params, state: Any, batch: Batch, step: Array, frozen: Params) -> Any:
        key = jax.random.fold_in(jax.random.key(self._settings.seed), step)
        state, carried = state if self._carrying else (state, None)

        def loss(params: Params, part: Batch) -> tuple[Array, tuple[Array, Any]]:
            given = self._in_precision(params, frozen)
            if self._carrying:
                (summed, count), left = self._carrying.loss(given, part, key, carried)
                return summed, (count, left)
            summed, count = self._loss(given, part, key)
            return summed, (count, None)

        differentiate = jax.value_and_grad(loss, has_aux=True)
        with self._rounding():
            (summed, (count, left)), gradients = self._summed(
                lambda part: differentiate(params, part), batch
            )
        gradients = jax.tree.map(lambda gradient: gradient / count, gradients)
        updates, state = self._optimizer.update(gradients, state, params)
        new = optax.apply_updates(params, updates), (state, left) if self._carrying else state
        if not self._devices.pmap:
            new = lax.with_sharding_constraint(new, self._devices.shardings(new, self._split))
        return *new, Progress((summed, count), optax.tree.norm(gradients))

    def _total(self, params: Params, batch: Batch, frozen: Params) -> Total:
        given = self._in_precision(params, frozen)
        with self._rounding():
            return self._summed(lambda part: self._loss(given, part, None), batch)

    @property
    def _rounds_only_products(self) -> bool:
        return self._settings.precision == "bfloat16" and is_on_cpu()

    def _rounding(self) -> AbstractContextManager[None]:
        return kernels.rounded_products() if self._rounds_only_products else nullcontext()

    def _in_precision(self, params: Params, frozen: Params) -> Params:
        """A network computes in the type of its parameters. Those that are kept stay float32."""
        given = params if frozen is None else (frozen, params)
        dtype = "float32" if self._rounds_only_products else self._settings.precision
        return jax.tree.map(lambda leaf: leaf.astype(dtype), given)

    def _summed(self, function: Callable[[Batch], Any], batch: Batch) -> Any:
        """The sum of `function` over the microbatches, one after another, and over the devices."""
        if (count := self._settings.microbatches) == 1:
            sums = function(batch)
        else:
            # A microbatch takes every so many rows, and so has some on each device.
            parts = {k: x.reshape(-1, count, *x.shape[1:]).swapaxes(0, 1) for k, x in batch.items()}
            shapes = jax.eval_shape(function, {k: x[0] for k, x in parts.items()})
            sums, _ = lax.scan(
                lambda sums, part: (jax.tree.map(jnp.add, sums, function(part)), None),
                jax.tree.map(jnp.zeros_like, shapes),
                parts,
            )
        return lax.psum(sums, DATA) if self._devices.pmap else sums
