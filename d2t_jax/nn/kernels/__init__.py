"""Matrix products for CPUs, with weights that are laid out once instead of at every product.

    ready = kernels.pack(matrix)  # Before a loop.
    rows @ ready                  # In it.

Wherever the kernels cannot run, `pack` returns the matrix as it is, and `why_off` says why.
"""

from d2t_jax.nn.kernels.native import why_off
from d2t_jax.nn.kernels.packed import Matrix, Packed, pack
from d2t_jax.nn.kernels.rounding import rounded_products, times

__all__ = ["Matrix", "Packed", "pack", "rounded_products", "times", "why_off"]
