"""`d2t devices`."""

import click

from d2t_jax.cli.running import emit, start_devices


@click.command()
def devices() -> None:
    """Show what JAX would run on here, and whether the CPU kernels are on."""
    import jax

    from d2t_jax.nn import kernels

    start_devices()
    emit(f"JAX: {jax.__version__}")
    emit(f"Devices: {jax.device_count()} ({jax.devices()[0].device_kind})")
    reason = kernels.why_off()
    emit(f"CPU kernels: off, because {reason}" if reason else "CPU kernels: on")
