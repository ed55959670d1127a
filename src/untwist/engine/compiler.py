"""From a kernel's Python to object code that needs nothing else. Only this module imports Numba."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import FunctionType
from typing import Any

import llvmlite.binding as llvm
import numba
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from untwist.engine import kernel_files, vectors
from untwist.engine.intrinsics import I64, Elements, Instruction, larger, smaller
from untwist.engine.machine_code import ENTRY, KernelSource, Parameter, globals_used, target_machine

#: LLVM may turn loops into calls of these, which every process has.
_C_LIBRARY = {"memset", "memcpy", "memmove", "memcmp", "bcmp"}

_VectorType = type("VectorType", (types.Type,), {})
register_model(_VectorType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, vectors.BYTES)
)
_KINDS = {"integer": types.int64, "vector": _VectorType("Bytes32"), "nothing": types.void}
#: Kernels raise nothing and allocate nothing, so they need no checks and no reference counts.
_OPTIONS = {"error_model": "numpy", "_nrt": False}

_one_at_a_time = threading.Lock()


def object_code(source: KernelSource) -> bytes:
    """Compile a kernel, and cache it if it stands alone, as it does unless bounds are checked."""
    with _one_at_a_time, _jit_enabled():
        entry = _entry(source)
        module = _standing_alone(entry.inspect_llvm(), entry.native_name)
        code = bytes(target_machine().emit_object(module))
        needed = {value.name for value in module.functions if value.is_declaration}
        if all(name.startswith("llvm.") for name in needed - _C_LIBRARY):
            kernel_files.write(source, code)
        return code


@contextmanager
def _jit_enabled() -> Iterator[None]:
    """NUMBA_DISABLE_JIT is for debugging a program's own code. Kernels cannot run as Python."""
    was_disabled, numba.config.DISABLE_JIT = numba.config.DISABLE_JIT, False
    try:
        yield
    finally:
        numba.config.DISABLE_JIT = was_disabled


def _entry(source: KernelSource) -> Any:
    """A C function that makes arrays of addresses and shapes, and calls the kernel with them."""
    names: list[str] = []
    arguments = []
    known = {
        "__name__": __name__,
        "kernel": numba.njit(inline="always")(_for_numba(source.function)),
    }
    for number, parameter in enumerate(source.arrays):
        shape = [f"size_{number}_{axis}" for axis in range(parameter.dimensions)]
        names += [f"address_{number}", *shape]
        known[f"array_{number}"] = _array_maker(parameter)
        arguments.append(f"array_{number}(address_{number}, ({', '.join(shape)},))")
    integers = [f"integer_{number}" for number in range(source.integers)]
    # Numba reads the arguments from a function's own definition, so one has to be written.
    text = (
        f"lambda {', '.join(names + integers)}: 2 * kernel({', '.join(arguments + integers)}) + 1"
    )
    signature = types.int64(*[types.int64] * len(names + integers))
    return numba.cfunc(signature, **_OPTIONS)(eval(text, known))


def _array_maker(parameter: Parameter) -> Any:
    """Like `numba.carray`, but it is not compiled for each type, and it can be read-only."""
    dtype, dimensions, is_written = parameter
    kind = types.Array(numba.from_dtype(dtype), dimensions, "C", readonly=not is_written)

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        (address, shape), item_size, count = values, I64(dtype.itemsize), I64(1)
        strides = shape
        for axis in reversed(range(dimensions)):
            strides = builder.insert_value(strides, builder.mul(count, item_size), axis)
            count = builder.mul(count, builder.extract_value(shape, axis))
        fields = context.get_value_type(kind)
        place = cgutils.alloca_once(builder, fields, zfill=True)
        array = cgutils.create_struct_proxy(kind)(context, builder, ref=place)
        array.data = builder.inttoptr(address, array.data.type)
        array.shape, array.strides, array.itemsize, array.nitems = shape, strides, item_size, count
        return builder.load(place, typ=fields)

    return intrinsic(lambda _, address, shape: (kind(address, shape), emit))


def _for_numba(function: FunctionType) -> FunctionType:
    """A copy of the function, in which helpers and instructions are Numba's."""
    # Numba would compile its own `min` and `max` again for each mix of integer types.
    known = {"__name__": function.__module__, "min": _intrinsic(smaller), "max": _intrinsic(larger)}
    for name, value in globals_used(function):
        if isinstance(value, FunctionType):
            value = _helper(value)
        known[name] = _intrinsic(value) if isinstance(value, Instruction) else value
    return FunctionType(function.__code__, known)


@cache
def _helper(function: FunctionType) -> Any:
    """LLVM inlines it, which compiles faster than Numba's own inlining."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(**_OPTIONS, **options)(_for_numba(function))


@cache
def _intrinsic(instruction: Instruction) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def operand(kind: Any, value: Any) -> Any:
            if isinstance(kind, types.Buffer):
                array = cgutils.create_struct_proxy(kind)(context, builder, value=value)
                return Elements(array.data, context.get_data_type(kind.dtype))
            return value

        return instruction.emit(builder, *map(operand, signature.args, values))

    def typed(*given: Any) -> Any:
        pairs = zip(instruction.operands, given, strict=True)
        kinds = [kind if wanted == "array" else _KINDS[wanted] for wanted, kind in pairs]
        return _KINDS[instruction.result](*kinds), emit

    by_count: dict[int, Any] = {
        1: lambda _, a: typed(a),
        2: lambda _, a, b: typed(a, b),
        3: lambda _, a, b, c: typed(a, b, c),
    }
    definition = by_count[len(instruction.operands)]
    definition.__name__ = definition.__qualname__ = repr(instruction)
    return intrinsic(definition)


def _standing_alone(assembly: str, entry: str) -> Any:
    """The module with all but its entry made private, so that Numba's runtime is dropped."""
    module = llvm.parse_assembly(assembly)
    module.get_function(entry).name = ENTRY
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != ENTRY:
            value.linkage = "internal"
    passes = llvm.create_new_module_pass_manager()
    passes.add_ipsccp_pass()  # which finds that the kernel never raises
    passes.add_simplify_cfg_pass()
    passes.add_global_dead_code_eliminate_pass()
    options = llvm.create_pipeline_tuning_options()
    passes.run(module, llvm.create_pass_builder(target_machine(), options))
    return module
