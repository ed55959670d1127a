"""Single instructions for kernels, in LLVM that any processor's back end can compile."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, NoReturn, cast

from llvmlite import ir

I1, I8, I32, I64 = map(ir.IntType, (1, 8, 32, 64))
Kind = Literal["integer", "vector", "array", "nothing"]
#: An llvmlite builder, and a value in the code that it builds.
Builder = Any
Value = Any


class Elements(NamedTuple):
    """An array as an operand. LLVM's pointers do not say what they point to."""

    first: Value
    kind: Any

    def address(self, builder: Builder, index: Value) -> Value:
        return builder.gep(self.first, [index], source_etype=self.kind)


class Instruction(NamedTuple):
    result: Kind
    operands: tuple[Kind, ...]
    #: Given a builder and the operands, emits the code.
    emit: Callable[..., Value]

    def __call__(self, *_: object) -> NoReturn:
        raise TypeError(f"{self} can only be used inside a kernel")

    def __repr__(self) -> str:
        return self.emit.__name__


def instruction(result: Kind, *operands: Kind) -> Callable[[Any], Callable[..., Any]]:
    return lambda emit: cast("Callable[..., Any]", Instruction(result, operands, emit))


def call(builder: Builder, name: str, result: Any, *values: Value) -> Value:
    kind = ir.FunctionType(result, [value.type for value in values])
    known = builder.module.globals.get(name)
    return builder.call(known or ir.Function(builder.module, kind, name), values)


@instruction("nothing", "array", "integer")
def prefetch(builder: Builder, array: Elements, index: Value) -> None:
    """Start loading an element, counted through the whole array, and do not wait for it."""
    pointer = builder.bitcast(array.address(builder, index), I8.as_pointer())
    call(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, I32(0), I32(3), I32(1))


@instruction("integer", "integer")
def trailing_zeros(builder: Builder, bits: Value) -> Value:
    """64 for zero."""
    return builder.cttz(bits, I1(0))


@instruction("integer", "integer")
def count_ones(builder: Builder, bits: Value) -> Value:
    return builder.ctpop(bits)


@instruction("integer", "integer", "integer")
def smaller(builder: Builder, first: Value, second: Value) -> Value:
    """What `min` is in a kernel."""
    return builder.select(builder.icmp_signed("<", second, first), second, first)


@instruction("integer", "integer", "integer")
def larger(builder: Builder, first: Value, second: Value) -> Value:
    """What `max` is in a kernel."""
    return builder.select(builder.icmp_signed(">", second, first), second, first)


# The rest are for 64-bit integers that threads share. Each returns what was there before.


@instruction("integer", "array", "integer")
def shared_load(builder: Builder, array: Elements, index: Value) -> Value:
    """Unlike a plain load, it is never hoisted out of a loop."""
    return builder.load_atomic(array.address(builder, index), "monotonic", 8, typ=I64)


@instruction("integer", "array", "integer", "integer")
def shared_add(builder: Builder, array: Elements, index: Value, value: Value) -> Value:
    return builder.atomic_rmw("add", array.address(builder, index), value, "monotonic")


@instruction("integer", "array", "integer", "integer")
def shared_min(builder: Builder, array: Elements, index: Value, value: Value) -> Value:
    return builder.atomic_rmw("min", array.address(builder, index), value, "monotonic")


@instruction("integer", "array", "integer", "integer")
def shared_or(builder: Builder, array: Elements, index: Value, value: Value) -> Value:
    return builder.atomic_rmw("or", array.address(builder, index), value, "monotonic")
