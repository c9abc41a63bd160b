"""Searching, comparing and hashing bytes inside kernels, many bytes at a time.

Functions take the address of an array's first byte: passing the array itself would count
references on every call. numba's cache does not notice a change here; delete it after one.
"""

from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, register_jitable

from footpath.algorithms.compiled import Function, inlined

U = np.uint64

# Typed as Any: inside a kernel these take and give plain integers.
_intrinsic: Any = intrinsic
_int64: Any = np.int64
_memchr: Any = types.ExternalFunction("memchr", types.intp(types.intp, types.int32, types.intp))
_memcmp: Any = types.ExternalFunction("memcmp", types.int32(types.intp, types.intp, types.intp))


def subroutine(function: Function) -> Function:
    """For what only kernels call. It compiles sooner, and once for all constant arguments."""
    return cast(Function, register_jitable(error_model="numpy")(function))


def _load(bits: int) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = builder.inttoptr(builder.add(*arguments), ir.IntType(bits).as_pointer())
        value = builder.load(pointer, align=1)
        return value if bits == 64 else builder.zext(value, ir.IntType(64))

    return generate


@_intrinsic
def byte_at(context: Any, base: Any, place: Any) -> Any:
    return types.int64(types.int64, types.int64), _load(8)


@_intrinsic
def word_at(context: Any, base: Any, place: Any) -> Any:
    return types.uint64(types.int64, types.int64), _load(64)


@_intrinsic
def _prefetch(context: Any, place: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, flag = builder.inttoptr(arguments[0], cgutils.voidptr_t), cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [pointer.type, flag, flag, flag])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [pointer, flag(0), flag(3), flag(1)])

    return types.void(types.int64), generate


@inlined
def span(spans: np.ndarray, row: int) -> tuple[int, int]:
    """Widened, so that the kernels that take them are compiled for one type only."""
    return _int64(spans[row, 0]), _int64(spans[row, 1])


@inlined
def look_ahead(base: int, spans: np.ndarray, row: int) -> None:
    """A pass over one field jumps from line to line, and would wait for memory at each."""
    ahead = min(row + 12, len(spans) - 1)
    _prefetch(base + spans[ahead, 0])
    _prefetch(base + spans[ahead, 1] - 1)


@subroutine
def find(base: int, byte: int, start: int, end: int) -> int:
    """The first place of a byte, or `end`."""
    found = _memchr(base + start, np.int32(byte), end - start) if start < end else 0
    return found - base if found else end


@subroutine
def same(first: int, second: int, length: int) -> bool:
    """Whether the bytes at two addresses are equal."""
    return _memcmp(first, second, length) == 0


@subroutine
def digest(base: int, start: int, end: int, seed: U) -> U:
    """A quick hash, and no defence for secrets. Files are recognised by it: never change it."""
    state, last = seed + U(end - start), U(0)
    if end - start >= 8:
        last = word_at(base, end - 8)
    else:
        for place in range(start, end):
            last = (last << U(8)) | U(byte_at(base, place))
    for place in range(start, end - 8, 8):
        state = (state ^ word_at(base, place)) * U(0x9E3779B97F4A7C15)
        state ^= state >> U(29)
    state = (state ^ last) * U(0xBF58476D1CE4E5B9)
    return state ^ (state >> U(32))


def address_of(data: np.ndarray) -> int:
    """Valid for as long as the caller keeps `data`."""
    return int(data.ctypes.data)
