"""Searching, comparing and hashing bytes inside kernels, many bytes at a time.

Functions take the address of an array's first byte: passing the array itself would count
references on every call. numba's cache does not notice a change here; delete it after one.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from footpath.algorithms.compiled import kernel

U = np.uint64

_memchr = types.ExternalFunction("memchr", types.intp(types.intp, types.int32, types.intp))
_memcmp = types.ExternalFunction("memcmp", types.int32(types.intp, types.intp, types.intp))


def _load(bits: int) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = builder.inttoptr(builder.add(*arguments), ir.IntType(bits).as_pointer())
        value = builder.load(pointer, align=1)
        return value if bits == 64 else builder.zext(value, ir.IntType(64))

    return generate


@intrinsic
def byte_at(context: Any, base: Any, place: Any) -> Any:
    return types.int64(types.int64, types.int64), _load(8)


@intrinsic
def word_at(context: Any, base: Any, place: Any) -> Any:
    return types.uint64(types.int64, types.int64), _load(64)


@kernel
def find(base: int, byte: int, start: int, end: int) -> int:
    """The first place of a byte, or `end`."""
    found = _memchr(base + start, np.int32(byte), end - start) if start < end else 0
    return found - base if found else end


@kernel
def same(first: int, second: int, length: int) -> bool:
    """Whether the bytes at two addresses are equal."""
    return _memcmp(first, second, length) == 0


@kernel
def digest(base: int, start: int, end: int, seed: U) -> U:
    """A quick hash, for tables and fingerprints. It is no defence for secrets."""
    state = seed + U(end - start)
    while start + 8 <= end:
        state = (state ^ word_at(base, start)) * U(0x9E3779B97F4A7C15)
        state ^= state >> U(29)
        start += 8
    rest = U(0)
    for place in range(start, end):
        rest = (rest << U(8)) | U(byte_at(base, place))
    state = (state ^ rest) * U(0xBF58476D1CE4E5B9)
    return state ^ (state >> U(32))


def address_of(data: np.ndarray) -> int:
    """Valid for as long as the caller keeps `data`."""
    return int(data.ctypes.data)
