"""The systems of the paper's Table 1. They differ only in their targets, and each has a module.

A module's `target` gives the text that is trained on, from a reference and an earlier model's first
part. Its class is a `System`, which trains and scores that stage of a run.
"""

from collections.abc import Callable

from d2t_jax.proedit.systems import edited, plain, repeated

# By the name that a kind of target has in `Rates` and in the seqio tasks.
TARGETS: dict[str, Callable[[str, str], str]] = {
    "plain": plain.target,
    "repeated": repeated.target,
    "proedit": edited.target,
}
