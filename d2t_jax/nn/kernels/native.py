"""Compiles the product for the processor at hand, by the LLVM that llvmlite brings."""

import functools
import importlib.util
import os
import platform
import re
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jax

from d2t_jax.errors import warn

if TYPE_CHECKING:
    from d2t_jax.nn.kernels.tiles import Kind, Tiling

# The versions of XLA's C interface whose structures `handler.py` is known to read correctly.
_OLDEST, _NEWEST = (0, 3), (0, 6)
_lock = threading.Lock()  # Searches are traced on several threads, and LLVM's state is shared.


def why_off() -> str | None:
    """Returns why products run in plain JAX here, or None if the kernels are on."""
    if os.environ.get("D2T_KERNELS") == "0":
        return "D2T_KERNELS is 0"
    if jax.default_backend() != "cpu":
        return f"JAX runs on the {jax.default_backend()}"
    return _what_is_missing()


@functools.cache
def _what_is_missing() -> str | None:
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        return "they need Linux on x86-64"
    if not importlib.util.find_spec("llvmlite"):
        return "llvmlite is not installed"
    if tiling_for("float32") is None:
        return "the processor lacks AVX2"
    if not _OLDEST <= _interface() <= _NEWEST:
        reason = f"they do not know the C interface of JAX {jax.__version__}"
        # Only this cause comes unasked, with an upgrade, so only it is announced.
        warn(
            f"The CPU kernels are off, because {reason}. Models run slower, with the same results."
        )
        return reason
    return None


@functools.cache
def _interface() -> tuple[int, ...]:
    """Returns the version of XLA's C interface, from the header that jaxlib ships."""
    header = Path(jax.ffi.include_dir(), "xla/ffi/api/c_api.h")
    text = header.read_text("utf-8") if header.exists() else ""
    return tuple(map(int, re.findall(r"#define XLA_FFI_API_M(?:AJ|IN)OR (\d+)", text)))


@functools.cache
def tiling_for(kind: "Kind") -> "Tiling | None":
    """Returns what suits this processor, or None if it lacks the instructions."""
    from llvmlite import binding

    from d2t_jax.nn.kernels.tiles import Tiling

    has = binding.get_host_cpu_features()
    if kind == "bfloat16" and not has.get("avx512bf16"):
        return None
    if has.get("avx512bw"):
        # With more rows, those that lie 4 KB apart would evict one another from the first cache.
        return Tiling(16, 7, kind, has_vnni=kind == "int8" and bool(has.get("avx512vnni")))
    if has.get("avx2") and has.get("fma"):
        return Tiling(8, 5, kind)
    return None


def target_of(tiling: "Tiling") -> str:
    """Returns the name under which `jax.ffi` knows the product."""
    with _lock:
        return _registered(tiling)[0]


@functools.cache
def _registered(tiling: "Tiling") -> tuple[str, Any]:
    """Returns the target's name, and the engine that holds its code for as long as it is cached."""
    from llvmlite import binding

    from d2t_jax.nn.kernels import handler

    machine = machine_for(binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten())
    engine = binding.create_mcjit_compiler(optimised(tiling, machine), machine)
    engine.finalize_object()
    name = "d2t_multiply_{}_{}_{}_{}".format(*tiling)
    capsule = jax.ffi.pycapsule(engine.get_function_address(handler.NAME))
    jax.ffi.register_ffi_target(name, capsule, platform="cpu")
    return name, engine


def machine_for(processor: str, features: str = "") -> Any:
    from llvmlite import binding

    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    target = binding.Target.from_triple(binding.get_process_triple())
    return target.create_target_machine(processor, features, jit=True)


def optimised(tiling: "Tiling", machine: Any) -> Any:
    """Returns the handler's module, ready to be compiled for a machine."""
    from llvmlite import binding

    from d2t_jax.nn.kernels import handler

    module = binding.parse_assembly(str(handler.module_of(tiling, _interface())))
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    builder = binding.create_pass_builder(machine, binding.create_pipeline_tuning_options(1))
    builder.getModulePassManager().run(module, builder)
    return module
