"""Holds SIGTERM back while a network trains, so that the trainer can save before it stops."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator

from d2t_jax.nn import processes


@contextlib.contextmanager
def sigterm_deferred() -> Iterator[Callable[[], bool]]:
    """Yields a function that says whether any process of the run has received SIGTERM.

    All processes must call that function at the same steps. If the block ends normally after a
    signal has come, the signal takes its usual effect then.
    """
    received = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield received.is_set  # Python gives signals to the main thread only.
        return
    usual = signal.signal(signal.SIGTERM, lambda *_: received.set())
    try:
        yield lambda: processes.in_any(received.is_set())
    finally:
        signal.signal(signal.SIGTERM, usual or signal.SIG_DFL)
    if received.is_set():
        signal.raise_signal(signal.SIGTERM)
