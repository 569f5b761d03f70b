"""Loops over integer arrays, as machine code where that pays and as plain Python where it does not.

numba compiles each loop once on a machine. The object code is then cached, and llvmlite alone loads it: that
takes 0.04 s, where importing numba and reading its own cache takes 0.57 s and 70 MB, more than most jobs do.
"""

from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import inspect
import logging
import os
import pkgutil
import tempfile
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from contraction.cache import cache_folder

Ints: TypeAlias = NDArray[np.int64]
#: Within a loop: a pointer, or else a memoryview. Only `[k]` works on both.
Pointer: TypeAlias = Any
#: The same, of bytes.
Bytes: TypeAlias = Any

#: A process turns to machine code once it has met so many words or steps, or about 150 sentences.
WORTH_COMPILING = 2_000

# The modules whose text decides the code, beside that of the loop itself.
_SHARED_SOURCES = ("compiled", "planning/loops", "backends/arithmetic", "backends/simd", "backends/loops")
# In NumPy's C interface, an array's first field is the address of its numbers. That takes 0.1 µs to read, and
# `array.ctypes.data` 0.8, for each argument of the dozens of loops that a lone sentence goes through.
_address_at, _DATA = ctypes.c_void_p.from_address, object.__basicsize__
_lock = threading.Lock()
_functions: dict[object, Callable[..., int]] = {}
_met = 0
_is_on = False


def is_enabled() -> bool:
    return os.environ.get("NUMBA_DISABLE_JIT", "0") in ("", "0")


def count(work: int) -> None:
    """Counts some work towards machine code. With nowhere to cache that, it must repay its compiling too."""
    global _met, _is_on
    _met += work
    if not _is_on and _met >= WORTH_COMPILING:
        _is_on = is_enabled() and (_folder() is not None or _met >= 250 * WORTH_COMPILING)


def is_on() -> bool:
    return _is_on


def run(loop: Callable[..., int], *arguments: NDArray | int) -> int:
    """Calls a function whose parameters are all annotated `int`, `Pointer` or `Bytes`."""
    if _is_on:
        return call(loop, *arguments)
    return loop(*[each.reshape(-1).data if isinstance(each, np.ndarray) else each for each in arguments])


def address(array: NDArray) -> int:
    """Where an array's numbers start."""
    return _address_at(id(array) + _DATA).value or 0


def call(loop: str | Callable[..., int], *arguments: NDArray | int) -> int:
    """Calls a function, or "module:function", as machine code, without the GIL. Arrays must be contiguous."""
    if (function := _functions.get(loop)) is None:
        name = loop if isinstance(loop, str) else f"{loop.__module__}:{loop.__name__}"
        with _lock:
            function = _functions[loop] = _loaded(name, len(arguments))[0]
    return function(
        *[_address_at(id(each) + _DATA) if type(each) is np.ndarray else each for each in arguments]
    )


@cache
def _loaded(name: str, arity: int) -> tuple[Callable[..., int], object]:
    """The function, and what keeps its code in memory."""
    import llvmlite
    from llvmlite import binding as llvm

    prototype = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * arity)
    machine, processor = _machine()
    key = hashlib.sha256(
        f"{llvmlite.__version__} {processor}".encode() + _sources(name.partition(":")[0])
    ).hexdigest()[:24]
    folder = _folder()
    path = folder and folder / f"{name.partition(':')[2]}-{key}.o"
    code = path and _read(path)
    if not code:
        compiled = _compiled(pkgutil.resolve_name(name))
        module = llvm.parse_assembly(compiled.inspect_llvm())
        if any(each.is_declaration and not each.name.startswith("llvm.") for each in module.functions):
            return prototype(
                compiled.address
            ), compiled  # It calls numba's runtime, so it cannot stand alone.
        module.get_function(compiled.native_name).name = "entry"
        code = machine.emit_object(module)
        if path:
            _write(path, code)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return prototype(engine.get_function_address("entry")), (engine, code)


def _compiled(function: Any, is_helper: bool = False) -> Any:
    """For numba, with the plain functions of its own module that it calls."""
    from numba import cfunc, njit, types

    kinds = {"int": types.int64, "Pointer": types.CPointer(types.int64), "Bytes": types.CPointer(types.uint8)}
    parameters = tuple([kinds[each.annotation] for each in inspect.signature(function).parameters.values()])
    names = function.__globals__
    helpers = {
        name: _helper(names[name], True)
        for name in function.__code__.co_names
        if inspect.isfunction(names.get(name)) and names[name].__globals__ is names
    }
    whole = FunctionType(function.__code__, names | helpers)
    # Inlined into its caller, a function that cannot raise needs none of numba's handling of errors.
    options = {"error_model": "numpy", "_nrt": False, "forceinline": True}
    if is_helper:
        return njit(parameters, no_cpython_wrapper=True, no_cfunc_wrapper=True, **options)(whole)
    return cfunc(types.int64(*parameters), **options)(whole)


_helper = cache(_compiled)


def _machine() -> tuple[Any, str]:
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target, cpu = llvm.Target.from_default_triple(), llvm.get_host_cpu_name()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot ask every processor.
        features = ""
    machine = target.create_target_machine(cpu, features, opt=3, jit=True)
    return machine, f"{target.triple} {cpu} {features}"


@cache
def _sources(module: str) -> bytes:
    spec, here = importlib.util.find_spec(module), Path(__file__).parent
    paths = [Path((spec and spec.origin) or module), *[here / f"{name}.py" for name in _SHARED_SOURCES]]
    return b"".join([path.read_bytes() for path in paths])


@cache
def _folder() -> Path | None:
    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or cache_folder(), "native")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return folder if os.access(folder, os.W_OK) or any(folder.iterdir()) else None
    except OSError:
        return None


def _read(path: Path) -> bytes | None:
    """The code after its digest. Damaged code would crash the process, so it counts as none."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    return stored[32:] if hashlib.sha256(stored[32:]).digest() == stored[:32] else None


def _write(path: Path, code: bytes) -> None:
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as drafts:
            Path(drafts, path.name).write_bytes(hashlib.sha256(code).digest() + code)
            os.replace(Path(drafts, path.name), path)
    except OSError as error:
        logging.getLogger(__name__).warning(
            "the native code could not be cached in %s (%s)", path.parent, error
        )
