"""Ids that follow from content, so that no result depends on the order of loading."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from footpath.algorithms.compiled import inlined, kernel

PUBLIC_KEY = bytes(16)
U = np.uint64


def text_bytes(texts: pa.Array | pa.ChunkedArray | Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The texts' offsets and their UTF-8 bytes, end to end. A null counts as empty."""
    if isinstance(texts, pa.ChunkedArray):
        texts = texts.cast(pa.large_binary()).combine_chunks()
    array = texts if isinstance(texts, pa.Array) else pa.array(texts, pa.large_binary())
    array = array.cast(pa.large_binary())
    if array.null_count:
        array = array.fill_null(b"")
    _, offsets, data = array.buffers()
    return (
        np.frombuffer(offsets, np.int64, len(array) + 1, array.offset * 8).copy(),
        np.frombuffer(data or b"", np.uint8).copy(),
    )


def text_ids(
    texts: pa.Array | pa.ChunkedArray | Sequence[str], key: bytes = PUBLIC_KEY
) -> np.ndarray:
    """Each text's SipHash-2-4 as an int64; 0 for the empty text."""
    offsets, data = text_bytes(texts)
    return span_ids(data, offsets[:-1], offsets[1:], key)


def span_ids(
    data: np.ndarray, starts: np.ndarray, ends: np.ndarray, key: bytes = PUBLIC_KEY
) -> np.ndarray:
    """`text_ids` of the texts that lie at these places in an array of bytes."""
    ids = np.empty(len(starts), U)
    k0, k1 = np.frombuffer(key, "<u8")
    _hash_spans(data, starts, ends, k0, k1, ids)
    return ids.view(np.int64)


def mix(*columns: np.ndarray | int) -> np.ndarray:
    """Combine integers into evenly spread int64s, with SplitMix64's finaliser. Not secret."""
    state = np.zeros(np.broadcast_shapes((1,), *map(np.shape, columns)), U)
    for column in columns:
        state += np.asarray(column).astype(np.int64, copy=False).view(U)
        _stir(state.ravel())
    return state.view(np.int64)


@kernel
def _stir(states: np.ndarray) -> None:
    for row in range(len(states)):
        state = states[row] + U(0x9E3779B97F4A7C15)
        state = (state ^ state >> U(30)) * U(0xBF58476D1CE4E5B9)
        state = (state ^ state >> U(27)) * U(0x94D049BB133111EB)
        states[row] = state ^ state >> U(31)


@inlined
def _rotate(word: U, bits: int) -> U:
    return (word << U(bits)) | (word >> U(64 - bits))


@kernel
def _sip_rounds(v0: U, v1: U, v2: U, v3: U, rounds: int) -> tuple[U, U, U, U]:
    for _ in range(rounds):
        v0 += v1
        v2 += v3
        v1 = _rotate(v1, 13) ^ v0
        v3 = _rotate(v3, 16) ^ v2
        v2 += v1
        v0 = _rotate(v0, 32) + v3
        v1 = _rotate(v1, 17) ^ v2
        v3 = _rotate(v3, 21) ^ v0
        v2 = _rotate(v2, 32)
    return v0, v1, v2, v3


@kernel
def _hash_spans(
    data: np.ndarray, starts: np.ndarray, ends: np.ndarray, k0: U, k1: U, ids: np.ndarray
) -> None:
    for row in range(len(starts)):
        start, end = starts[row], ends[row]
        v0, v1 = k0 ^ U(0x736F6D6570736575), k1 ^ U(0x646F72616E646F6D)
        v2, v3 = k0 ^ U(0x6C7967656E657261), k1 ^ U(0x7465646279746573)
        for place in range(start, end + 1, 8):
            word = U(0)
            if place + 8 <= end:
                for byte in range(8):
                    word |= U(data[U(place + byte)]) << U(8 * byte)
            else:
                word = U(end - start) << U(56)
                for byte in range(end - place):
                    word |= U(data[place + byte]) << U(8 * byte)
            v0, v1, v2, v3 = _sip_rounds(v0, v1, v2, v3 ^ word, 2)
            v0 ^= word
        v0, v1, v2, v3 = _sip_rounds(v0, v1, v2 ^ U(0xFF), v3, 4)
        ids[row] = v0 ^ v1 ^ v2 ^ v3 if end > start else U(0)
