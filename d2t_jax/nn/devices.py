"""Which devices compute, and how rows and parameters are laid out on them."""

import functools
import re
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import jax
import numpy as np
from jax.experimental import multihost_utils
from jax.sharding import AxisType, Mesh, NamedSharding, PartitionSpec

from d2t_jax.errors import InputError
from d2t_jax.nn.arrays import Batch
from d2t_jax.nn.forks import require_unforked

DATA, MODEL = "data", "model"  # The mesh's axes, named as T5X names them.
# Gives the axis along which a matrix may be split, from its path in a tree, as in "a/b/kernel".
Split = Callable[[str], int | None]


def is_on_cpu() -> bool:
    return jax.default_backend() == "cpu"


def unsplit(path: str) -> None:
    """The `Split` of a network that every device holds whole."""


@dataclass(frozen=True, kw_only=True)
class Devices:
    """A batch's rows are divided `data` ways, and a network's matrices `model` ways.

    Attributes:
        pmap: Run under `jax.pmap`, and not under `jax.jit` on a mesh.
        batch_size: The most inputs that a search takes at once on each device, to limit its memory.
        int8: A T5 or GPT-2 searches with its matrices and their inputs rounded to bytes.
    """

    data: int = 1
    model: int = 1
    pmap: bool = False
    batch_size: int | None = None
    int8: bool = False

    def __post_init__(self) -> None:
        size = self.batch_size
        if size is not None and (not isinstance(size, int) or size < 1):
            raise InputError(f"batch_size {size!r}: not a count. Give a whole number from 1.")

    @classmethod
    def named(cls, name: str) -> "Devices":
        """Returns the layout for "all", "pmap", a count such as "4", or a mesh such as "2x2"."""
        require_unforked()
        count, name = jax.device_count(), str(name).strip().lower()
        if name in ("all", "pmap"):
            return cls(data=count, pmap=name == "pmap")
        if not (match := re.fullmatch(r"([1-9][0-9]{0,5})(?: ?x ?([1-9][0-9]{0,5}))?", name)):
            raise InputError(
                f"devices {name!r}: not a layout. Give all, pmap, a count, or DATAxMODEL as in 2x2."
            )
        data, model = int(match[1]), int(match[2] or 1)
        if data * model > count:
            raise InputError(
                f"devices {name!r}: needs {data * model} devices, and JAX finds {count} "
                f"({jax.default_backend()}). Ask for fewer, or install JAX's build for yours."
            )
        if jax.process_count() > 1 and (data * model < count or jax.local_device_count() % model):
            raise InputError(
                f"devices {name!r}: several processes must use all {count} devices, and the model "
                f"axis must divide the {jax.local_device_count()} of each. Give such a layout."
            )
        return cls(data=data, model=model)

    def __str__(self) -> str:
        if self.is_single:
            return f"on one {jax.default_backend()} device"
        how = "under pmap" if self.pmap else f"as a {self.data}x{self.model} mesh"
        return f"on {self.data * self.model} {jax.default_backend()} devices {how}"

    @functools.cached_property
    def mesh(self) -> Mesh:
        """Each process has whole rows of it, in the order of the processes."""
        found = sorted(jax.devices(), key=lambda device: device.process_index)
        grid = np.array(found[: self.data * self.model]).reshape(self.data, self.model)
        return Mesh(grid, (DATA, MODEL), axis_types=(AxisType.Auto,) * 2)

    @property
    def is_single(self) -> bool:
        return self.data == self.model == 1 and not self.pmap

    @property
    def local_data(self) -> int:
        """How many ways this process divides its own rows."""
        return self.data // jax.process_count()

    def shardings(self, tree: Any, split: Split) -> Any:
        """Returns the shardings of parameters, or of an optimiser's state with like paths."""

        def sharding(path: Any, leaf: Any) -> NamedSharding:
            name = jax.tree_util.keystr(path, simple=True, separator="/")
            axis = split(name) if leaf.ndim == 2 and self.model > 1 else None
            if axis is None or leaf.shape[axis] % self.model:
                return NamedSharding(self.mesh, PartitionSpec())
            axes = (MODEL,) if axis == 0 else (None, MODEL)
            return NamedSharding(self.mesh, PartitionSpec(*axes))

        return jax.tree.map_with_path(sharding, tree)

    def place(self, params: Any, split: Split = unsplit) -> Any:
        """Puts parameters on the devices. Every process must hold the same ones."""
        require_unforked()
        if self.pmap:
            return jax.device_put(params, NamedSharding(self.mesh.local_mesh, PartitionSpec()))
        return jax.tree.map(
            lambda x, to: jax.make_array_from_callback(x.shape, to, np.asarray(x).__getitem__),
            params,
            self.shardings(params, split),
        )

    def divide(self, batch: Batch) -> Any:
        """Lays this process's rows, a multiple of `local_data`, out for a compiled function."""
        if self.pmap:
            return {k: x.reshape(self.local_data, -1, *x.shape[1:]) for k, x in batch.items()}
        rows = NamedSharding(self.mesh, PartitionSpec(DATA))
        return {k: jax.make_array_from_process_local_data(rows, x) for k, x in batch.items()}

    def workers(self) -> ThreadPoolExecutor:
        """Returns the threads that run searches: two on a CPU, which one does not keep busy.

        Devices that work together must all take their batches in one order, so they get one.
        """
        require_unforked()
        is_single_cpu = self.is_single and is_on_cpu()
        return ThreadPoolExecutor(2 if is_single_cpu and self.batch_size is None else 1)

    def map_rows(
        self,
        function: Callable[..., Any],
        settings: tuple[Hashable, ...],
        params: Any,
        batch: Batch,
    ) -> Any:
        """Returns `function(*settings, params, batch)` in NumPy. No row may affect another.

        Every process gives the whole batch, with a multiple of `data` rows, and gets all results.
        """
        require_unforked()
        own = {k: np.split(x, jax.process_count())[jax.process_index()] for k, x in batch.items()}
        found = _compiled(function, settings, self)(params, self.divide(own))
        if not self.pmap:
            return gather(found)
        found = jax.tree.map(np.concatenate, jax.device_get(found))
        return multihost_utils.process_allgather(found, tiled=True)


def gather(tree: Any) -> Any:
    """Returns whole NumPy arrays, whichever devices and processes hold their parts."""

    def whole(leaf: Any) -> np.ndarray:
        if getattr(leaf, "is_fully_addressable", True):
            return np.asarray(leaf)
        return multihost_utils.process_allgather(leaf, tiled=True)

    return jax.tree.map(whole, tree)


@functools.cache
def _compiled(
    function: Callable[..., Any], settings: tuple[Hashable, ...], devices: Devices
) -> Callable[..., Any]:
    def bound(params: Any, batch: Batch) -> Any:
        # An accelerator would round float32 factors to fewer bits, and find other texts.
        usual = None if is_on_cpu() else "float32"
        with jax.default_matmul_precision(jax.default_matmul_precision.value or usual):
            return function(*settings, params, batch)

    if devices.pmap:
        return jax.pmap(bound, in_axes=(None, 0), devices=jax.local_devices())
    if devices.data == 1:
        return jax.jit(bound)
    # Each share of the rows runs by itself. The partitioner would exchange rows at every step.
    rows = PartitionSpec(DATA)
    return jax.jit(
        jax.shard_map(
            bound,
            mesh=devices.mesh,
            in_specs=(PartitionSpec(), rows),
            out_specs=rows,
            axis_names={DATA},
            check_vma=False,
        )
    )
