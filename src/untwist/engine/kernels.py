"""Kernels: hot loops that are written in Python and run as machine code.

A kernel takes C-contiguous arrays and then integers, and returns an integer. It allocates nothing,
raises nothing and never recurses, so its machine code stands alone and can be cached and run
without Numba. Tables and stacks are passed in as records, whose shapes the compiler then knows.
Each call releases the GIL, and returns after a bounded slice of work.
"""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_origin, get_type_hints

import numpy as np
from numpy.typing import DTypeLike, NDArray

from untwist.engine import head_start, kernel_files, machine_code
from untwist.engine.machine_code import KernelSource, Parameter
from untwist.engine.monitor import Monitor
from untwist.engine.workers import aside, result_of
from untwist.forking import cached_property, holding_off_forks

#: Inside a kernel: a structured NumPy record, and a NumPy array.
Record = Any
Array = Any
Function = TypeVar("Function", bound=Callable[..., Any])
#: Mixing unsigned and signed 64-bit integers gives a float, so table entries are made signed.
signed = cast("Callable[[Any], int]", np.int64)
#: An unsigned index skips Numba's check for wrapping around.
unsigned = cast("Callable[[Any], int]", np.uint64)


def reads(dtype: DTypeLike, dimensions: int = 1) -> Parameter:
    return Parameter(np.dtype(dtype), dimensions, is_written=False)


def writes(dtype: DTypeLike, dimensions: int = 1) -> Parameter:
    return Parameter(np.dtype(dtype), dimensions, is_written=True)


def inline(function: Function) -> Function:
    """Marks a helper, which is compiled into each kernel that calls it."""
    return function


class Call(NamedTuple):
    """A kernel's machine code, with some of its arrays given: `call.on(*arrays)(*integers)`."""

    code: Callable[..., int]
    missing: tuple[Parameter, ...]
    #: Each array's address and shape.
    words: tuple[int, ...] = ()
    #: Held so that the addresses stay good.
    arrays: tuple[NDArray[Any], ...] = ()

    def on(self, *arrays: NDArray[Any]) -> Call:
        """Give the next arrays. They are checked here, since machine code checks nothing."""
        words = self.words
        for array, (dtype, dimensions, is_written) in zip(arrays, self.missing, strict=False):
            flags = array.flags
            if not (
                (array.dtype is dtype or array.dtype == dtype)
                and array.ndim == dimensions
                and flags.c_contiguous
                and flags.aligned
                and flags.writeable >= is_written
            ):
                kind = f"{'writable ' * is_written}{dimensions}-dimensional contiguous"
                raise TypeError(f"the kernel needs a {kind} array of {dtype}")
            words += array.ctypes.data, *array.shape
        if len(arrays) > len(self.missing):
            raise TypeError(f"the kernel takes only {len(self.missing)} more arrays")
        return Call(self.code, self.missing[len(arrays) :], words, self.arrays + arrays)

    def __call__(self, *integers: int) -> int:
        if self.missing:
            raise TypeError(f"the kernel needs {len(self.missing)} more arrays")
        result = self.code(*self.words, *integers)
        if result == machine_code.FAILED:
            raise RuntimeError("a kernel raised the exception that is printed above")
        return result >> 1


class Kernel:
    def __init__(self, function: Callable[..., int]) -> None:
        self._function = function
        self._code: bytes | None = None
        self._call: Call | None = None
        self._compiling = threading.Lock()

    @cached_property
    def source(self) -> KernelSource:
        types = get_type_hints(self._function, include_extras=True).values()
        arrays = (each.__metadata__[0] for each in types if get_origin(each) is Annotated)
        return KernelSource(self._function, tuple(arrays))

    def load(self, monitor: Monitor) -> Call:
        """From the cache, or else compiled aside, so that Ctrl-C and cancelling still work."""
        if self._call is None:
            code = self._code or kernel_files.read(self.source)
            if code is None:
                report = partial(monitor.step, "compiling", "Compiling (first use only)")
                report()
                code = result_of(aside(self.compiled), report)
            self._call = Call(machine_code.linked(code, self.source), self.source.arrays)
        return self._call

    def compiled(self, in_child: bool = False) -> bytes:
        """A child leaves the code in the cache. If it cannot, this process does the work."""
        with holding_off_forks(), self._compiling:
            if in_child and not (self._code or kernel_files.read(self.source)):
                module, name = self._function.__module__, self._function.__name__
                head_start.run_in_child(f"from {module} import {name}; {name}.compiled()")
            self._code = self._code or kernel_files.read(self.source)
            if self._code is None:
                from untwist.engine import compiler

                self._code = compiler.object_code(self.source)
            return self._code


def compile_ahead(*kernels: Kernel) -> None:
    """Compile while this thread builds tables. Give the kernels that do that, then the search."""
    if head_start.may_have_children:  # Numba compiles only one function at a time in a process
        aside(partial(kernels[-1].compiled, in_child=True))
    else:
        aside(lambda: [each.compiled() for each in kernels])


def kernel(function: Callable[..., int]) -> Kernel:
    """Declare each array as `Annotated[Array, reads(...)]` or with `writes`. Integers come last."""
    return Kernel(function)
