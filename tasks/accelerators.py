"""Keeps TensorFlow off the accelerators."""

import contextlib

import tensorflow as tf


def hide_accelerators() -> None:
    """Leaves them to JAX. TensorFlow only reads data, but would claim their memory.

    A program that has already run TensorFlow on them keeps that choice.
    """
    for kind in ("GPU", "TPU"):
        with contextlib.suppress(RuntimeError):
            tf.config.set_visible_devices([], kind)
