"""Finds the distinct texts of a column, so that all later work is done once for each."""

import secrets
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from footpath.algorithms.compiled import kernel
from footpath.algorithms.parsing.memory import (
    U,
    address_of,
    byte_at,
    digest,
    look_ahead,
    same,
    span,
    subroutine,
)

BACKSLASH, PERCENT, DASH, QUOTE, SLASH, X, UNICODE = b'\\%-"/xu'
DIGITS = np.frombuffer(b"0123456789ABCDEF", np.uint8)
HEX = np.array([int(c, 16) if c in "0123456789abcdefABCDEF" else -1 for c in map(chr, range(256))])
CONTROLS = np.array(
    [dict(zip(b"bfnrtv", b"\b\f\n\r\t\v", strict=True)).get(c, 0) for c in range(256)]
)
# Clients choose these texts, and must not be able to choose ones that collide.
SEED = U(secrets.randbits(64))


@dataclass(frozen=True)
class Column:
    codes: np.ndarray  # For each row, the place of its text.
    texts: pa.Array

    def take(self, rows: np.ndarray) -> "Column":
        return Column(self.codes[rows], self.texts)

    def values(self) -> pa.Array:
        return self.texts.take(self.codes)

    def matches(self, pattern: str) -> np.ndarray:
        return np.asarray(pc.match_substring_regex(self.texts, pattern))[self.codes]


def distinct(data: np.ndarray, spans: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each span's code, and one span for each code. Code 0 is for the empty text and `-`."""
    codes, firsts = np.zeros(len(spans), np.intp), np.empty((len(spans) + 1, 2), np.int32)
    slots = np.zeros(2 << len(spans).bit_length(), np.int64)
    count = _distinct(address_of(data), spans, SEED, slots, codes, firsts)
    return codes, firsts[:count]


def decode(data: np.ndarray, spans: np.ndarray, backslashes: bool) -> pa.Array:
    """The spans as valid text: escapes undone, then controls and stray bytes written as %XX."""
    sizes = spans[:, 1] - spans[:, 0]
    offsets, text = np.zeros(len(spans) + 1, np.int32), np.empty(3 * sizes.sum() + 1, np.uint8)
    scratch = np.empty(sizes.max(initial=0) + 4, np.uint8)
    _decode(address_of(data), spans, backslashes, scratch, address_of(scratch), offsets, text)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(text[: offsets[-1]])]
    return pa.Array.from_buffers(pa.string(), len(spans), buffers)


@kernel
def _distinct(
    base: int, spans: np.ndarray, seed: U, slots: np.ndarray, codes: np.ndarray, firsts: np.ndarray
) -> int:
    """A slot holds the upper half of a text's hash, and its code."""
    count, mask = 1, len(slots) - 1
    firsts[0, 0] = firsts[0, 1] = 0
    for row in range(len(spans)):
        look_ahead(base, spans, row)
        start, end = span(spans, row)
        if end == start or (end == start + 1 and byte_at(base, start) == DASH):
            continue
        # A page's assets follow it, so a field often repeats the line before.
        first, last = span(spans, max(row - 1, 0))
        if row and last - first == end - start and same(base + first, base + start, end - start):
            codes[row] = codes[row - 1]
            continue
        hashed = np.int64(digest(base, start, end, seed))
        slot = hashed & mask
        while slots[slot]:
            if slots[slot] >> 32 == hashed >> 32:
                code = slots[slot] & 0xFFFFFFFF
                first, last = span(firsts, code)
                if last - first == end - start and same(base + first, base + start, end - start):
                    break
            slot = (slot + 1) & mask
        if slots[slot] == 0:
            slots[slot] = (hashed >> 32 << 32) | count
            firsts[count, 0], firsts[count, 1] = start, end
            count += 1
        codes[row] = slots[slot] & 0xFFFFFFFF
    return count


@subroutine
def hexadecimal(base: int, start: int, end: int, limit: int) -> int:
    """The value of a run of hexadecimal digits that ends by `limit`, or a negative number."""
    if end > limit:
        return -1
    value = 0
    for place in range(start, end):
        value = (value << 4) | HEX[byte_at(base, place)]
    return value


@subroutine
def _unescape(base: int, place: int, end: int, out: np.ndarray) -> int:
    """Undo the escapes of Apache, nginx and JSON, which don't contradict each other."""
    size = 0
    while place < end:
        byte, place, more = byte_at(base, place), place + 1, 0
        escaped = byte_at(base, place) if byte == BACKSLASH and place < end else 0
        if escaped == X and hexadecimal(base, place + 1, place + 3, end) >= 0:
            byte, place = hexadecimal(base, place + 1, place + 3, end), place + 3
        elif escaped == UNICODE and hexadecimal(base, place + 1, place + 5, end) >= 0:
            byte, place = hexadecimal(base, place + 1, place + 5, end), place + 5
            low = hexadecimal(base, place + 2, place + 6, end)
            if 0xD800 <= byte < 0xDC00 <= low < 0xE000:
                byte, place = 0x10000 + ((byte & 0x3FF) << 10) + (low & 0x3FF), place + 6
            more = (byte >= 0x80) + (byte >= 0x800) + (byte >= 0x10000)
        elif escaped in (QUOTE, BACKSLASH, SLASH):
            byte, place = escaped, place + 1
        elif CONTROLS[escaped]:
            byte, place = CONTROLS[escaped], place + 1
        out[size] = (0xFF80 >> more) & 0xFF | byte >> (6 * more) if more else byte
        for later in range(1, more + 1):
            out[size + later] = 0x80 | (byte >> (6 * (more - later))) & 0x3F
        size += more + 1
    return size


@subroutine
def _character_size(base: int, place: int, end: int) -> int:
    """The length of the UTF-8 character of several bytes that starts here, or 0."""
    lead = byte_at(base, place)
    size = 2 + (lead >= 0xE0) + (lead >= 0xF0)
    if not 0xC2 <= lead <= 0xF4 or place + size > end:
        return 0
    point = lead & (0x7F >> size)
    for later in range(place + 1, place + size):
        if byte_at(base, later) >> 6 != 2:
            return 0
        point = (point << 6) | (byte_at(base, later) & 0x3F)
    needed = 2 + (point >= 0x800) + (point >= 0x10000)
    return size if size == needed and point <= 0x10FFFF and not 0xD800 <= point < 0xE000 else 0


@kernel
def _decode(
    base: int,
    spans: np.ndarray,
    backslashes: bool,
    scratch: np.ndarray,
    scratch_base: int,
    offsets: np.ndarray,
    text: np.ndarray,
) -> None:
    size = 0
    for row in range(len(spans)):
        look_ahead(base, spans, row)
        source = base
        place, end = span(spans, row)
        # Nearly all texts are plain, and this loop copies and checks them many bytes at a time.
        odd = False
        for index in range(end - place):
            byte = np.uint8(byte_at(base, place + index))
            text[U(size + index)] = byte
            odd |= (byte < 0x20) | (byte > 0x7E) | (byte == BACKSLASH)
        if not odd:
            size, place = size + end - place, end
        elif backslashes:
            end = _unescape(base, place, end, scratch)
            source, place = scratch_base, 0
        while place < end:
            byte = byte_at(source, place)
            valid = 1 if 0x20 <= byte <= 0x7E else _character_size(source, place, end)
            for index in range(valid):
                text[size + index] = byte_at(source, place + index)
            if not valid:
                text[size], text[size + 1] = PERCENT, DIGITS[byte >> 4]
                text[size + 2] = DIGITS[byte & 15]
            size, place = size + (valid or 3), place + (valid or 1)
        offsets[row + 1] = size
