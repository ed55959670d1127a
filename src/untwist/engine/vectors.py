"""Thirty-two bytes in a register, as two halves of sixteen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from llvmlite import ir

from untwist.engine.intrinsics import I8, I32, I64, Builder, Elements, Value, call, instruction
from untwist.engine.machine_code import processor

#: Inside a kernel.
Vector = Any

WIDTH = 32
#: As an order for `picked_into`.
NO_PICK = 128
BYTES = ir.VectorType(I8, WIDTH)
_HALF = WIDTH // 2


def _pointer(builder: Builder, array: Elements, offset: Value, kind: Any = BYTES) -> Value:
    return builder.bitcast(array.address(builder, offset), kind.as_pointer())


def _loaded(builder: Builder, array: Elements, offset: Value, kind: Any = BYTES) -> Value:
    return builder.load(_pointer(builder, array, offset, kind), align=1, typ=kind)


def _lanes(indices: Sequence[int]) -> Value:
    return ir.Constant(ir.VectorType(I32, len(indices)), list(indices))


def _everywhere(builder: Builder, value: Value) -> Value:
    first = builder.insert_element(BYTES(None), builder.trunc(value, I8), I32(0))
    return builder.shuffle_vector(first, first, _lanes([0] * WIDTH))


def _is_negative(builder: Builder, vector: Value) -> Value:
    return builder.icmp_signed("<", vector, BYTES(None))


def _as_bits(builder: Builder, flags: Value) -> Value:
    return builder.zext(builder.bitcast(flags, I32), I64)


def _has_avx2() -> bool:
    return "+avx2" in processor().features


def _shuffled(builder: Builder, source: Value, order: Value) -> Value:
    if _has_avx2():
        return call(builder, "llvm.x86.avx2.pshuf.b", BYTES, source, order)
    order = builder.and_(order, BYTES([_HALF - 1] * WIDTH))
    halves = []
    for start in (0, _HALF):
        lanes = _lanes(range(start, start + _HALF))
        table, picks = (builder.shuffle_vector(whole, whole, lanes) for whole in (source, order))
        half = ir.Constant(table.type, None)
        for lane in map(I32, range(_HALF)):
            picked = builder.extract_element(table, builder.extract_element(picks, lane))
            half = builder.insert_element(half, picked, lane)
        halves.append(half)
    return builder.shuffle_vector(*halves, _lanes(range(WIDTH)))


@instruction("vector", "array")
def load(builder: Builder, array: Elements) -> Value:
    """The first 32 bytes of an array."""
    return _loaded(builder, array, I64(0))


@instruction("nothing", "array", "vector")
def store(builder: Builder, array: Elements, vector: Value) -> None:
    builder.store(vector, _pointer(builder, array, I64(0)), align=1)


@instruction("vector", "array", "integer")
def load_at(builder: Builder, array: Elements, offset: Value) -> Value:
    return _loaded(builder, array, offset)


@instruction("nothing", "array", "integer", "vector")
def store_at(builder: Builder, array: Elements, offset: Value, vector: Value) -> None:
    builder.store(vector, _pointer(builder, array, offset), align=1)


@instruction("vector", "array", "integer")
def half_at(builder: Builder, array: Elements, offset: Value) -> Value:
    """Sixteen bytes, in both halves."""
    half = _loaded(builder, array, offset, ir.VectorType(I8, _HALF))
    return builder.shuffle_vector(half, half, _lanes([*range(_HALF)] * 2))


@instruction("vector", "integer")
def filled(builder: Builder, byte: Value) -> Value:
    return _everywhere(builder, byte)


@instruction("vector", "vector", "vector")
def shuffle(builder: Builder, source: Value, order: Value) -> Value:
    """Within each half. Orders are below 128, and their low four bits count."""
    return _shuffled(builder, source, order)


@instruction("vector", "vector", "vector", "vector")
def picked_into(builder: Builder, result: Value, source: Value, order: Value) -> Value:
    """OR a shuffle into the result, but nothing where an order is NO_PICK."""
    picked = _shuffled(builder, source, order)
    if not _has_avx2():
        picked = builder.select(_is_negative(builder, order), BYTES(None), picked)
    return builder.or_(result, picked)


@instruction("vector", "vector", "integer")
def masked(builder: Builder, vector: Value, mask: Value) -> Value:
    """Each byte ANDed with one mask."""
    return builder.and_(vector, _everywhere(builder, mask))


@instruction("vector", "vector", "vector", "vector")
def add_modulo(builder: Builder, first: Value, second: Value, moduli: Value) -> Value:
    """Byte by byte, for sums below twice the modulus."""
    total = builder.add(first, second)
    reduced = builder.sub(total, moduli)
    return builder.select(builder.icmp_unsigned("<", reduced, total), reduced, total)


@instruction("vector", "vector", "integer", "vector")
def multiply_add(builder: Builder, first: Value, factor: Value, second: Value) -> Value:
    """On eight numbers of 32 bits, which wrap around."""
    kind = ir.VectorType(I32, WIDTH // 4)
    factors = builder.insert_element(kind(None), builder.trunc(factor, I32), I32(0))
    factors = builder.shuffle_vector(factors, factors, _lanes([0] * kind.count))
    product = builder.mul(builder.bitcast(first, kind), factors)
    return builder.bitcast(builder.add(product, builder.bitcast(second, kind)), BYTES)


@instruction("integer", "vector", "integer")
def bit_plane(builder: Builder, vector: Value, bit: Value) -> Value:
    """That bit of each byte, the first byte's lowest."""
    raised = builder.shl(vector, _everywhere(builder, builder.sub(I64(7), bit)))
    return _as_bits(builder, _is_negative(builder, raised))


@instruction("integer", "vector", "integer")
def word(builder: Builder, vector: Value, number: Value) -> Value:
    """One of the four groups of eight bytes."""
    return builder.extract_element(builder.bitcast(vector, ir.VectorType(I64, 4)), number)


@instruction("integer", "vector", "vector")
def differences(builder: Builder, first: Value, second: Value) -> Value:
    """A bit for each byte that differs."""
    return _as_bits(builder, builder.icmp_unsigned("!=", first, second))
