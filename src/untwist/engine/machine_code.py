"""Object code for this processor, and how Python calls it: through llvmlite and ctypes alone.

The code has one function, ENTRY. It takes each array's address and shape and then the integers.
It returns twice the kernel's result plus one, which leaves 0 to mean that the kernel raised.
"""

from __future__ import annotations

import ctypes
import os
from collections.abc import Callable, Iterator
from functools import cache
from types import FunctionType
from typing import Any, NamedTuple

import llvmlite.binding as llvm
import numpy as np

from untwist.forking import holding_off_forks

ENTRY = "untwist_entry"
FAILED = 0

#: Code is unmapped when its engine is dropped, and a daemon thread may be running it to the end.
_engines: list[Any] = []


class Parameter(NamedTuple):
    dtype: np.dtype[Any]
    dimensions: int
    is_written: bool


class KernelSource(NamedTuple):
    function: Any
    arrays: tuple[Parameter, ...]

    @property
    def integers(self) -> int:
        return int(self.function.__code__.co_argcount) - len(self.arrays)


def globals_used(function: FunctionType) -> Iterator[tuple[str, Any]]:
    names, known = function.__code__.co_names, function.__globals__
    return ((name, known[name]) for name in names if name in known)


class Processor(NamedTuple):
    triple: str
    name: str
    features: str


@cache
def processor() -> Processor:
    """This one, unless Numba's settings name another."""
    with holding_off_forks():
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        name = os.environ.get("NUMBA_CPU_NAME") or llvm.get_host_cpu_name()
        try:
            features = "" if name == "generic" else llvm.get_host_cpu_features().flatten()
        except RuntimeError:  # LLVM cannot ask on every system, and the name then implies them
            features = ""
        features = os.environ.get("NUMBA_CPU_FEATURES", features)
        return Processor(llvm.get_process_triple(), name, features)


def target_machine() -> Any:
    triple, name, features = processor()
    target = llvm.Target.from_triple(triple)
    return target.create_target_machine(name, features, opt=3, jit=True)


def linked(code: bytes, source: KernelSource) -> Callable[..., int]:
    with holding_off_forks():
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        address = engine.get_function_address(ENTRY)
    _engines.append(engine)
    words = sum(1 + array.dimensions for array in source.arrays) + source.integers
    return ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * words)(address)
