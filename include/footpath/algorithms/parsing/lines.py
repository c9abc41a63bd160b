"""Finds the lines of a block of bytes, and fingerprints them."""

from dataclasses import dataclass

import numpy as np

from footpath.algorithms.compiled import kernel
from footpath.algorithms.parsing.fields import LONGEST_LINE, Fate
from footpath.algorithms.parsing.memory import U, address_of, byte_at, digest, find, subroutine

NEWLINE, SPACE, HASH = b"\n #"


@dataclass(frozen=True)
class Lines:
    """Each line without the white space around it; UNMATCHED until a scan reads it."""

    starts: np.ndarray
    ends: np.ndarray
    fates: np.ndarray
    digests: np.ndarray

    def text(self, block: bytes, line: int) -> bytes:
        return block[self.starts[line] : self.ends[line]]


def count_lines(block: bytes) -> tuple[int, bool]:
    """A last line counts with or without its newline. Also says if any may be a comment."""
    data = np.frombuffer(block, np.uint8)
    return _count(address_of(data), len(data))


def split_lines(block: bytes, seed: int = 0) -> Lines:
    count, _ = count_lines(block)
    starts, ends = np.empty(count, np.int32), np.empty(count, np.int32)
    lines = Lines(starts, ends, np.empty(count, np.uint8), np.empty(count, U))
    data = np.frombuffer(block, np.uint8)
    _split(address_of(data), len(data), U(seed), starts, ends, lines.fates, lines.digests)
    return lines


@kernel
def _count(base: int, size: int) -> tuple[int, bool]:
    count, place, odd = 0, 0, False
    while place < size:
        odd |= byte_at(base, place) in (HASH, SPACE, 0xEF)
        place = find(base, NEWLINE, place, size) + 1
        count += 1
    return count, odd


@subroutine
def _has_byte_order_mark(line: int) -> bool:
    return byte_at(line, 0) == 0xEF and byte_at(line, 1) == 0xBB and byte_at(line, 2) == 0xBF


@kernel
def _split(
    base: int,
    size: int,
    seed: U,
    starts: np.ndarray,
    ends: np.ndarray,
    fates: np.ndarray,
    digests: np.ndarray,
) -> None:
    place = 0
    for line in range(len(starts)):
        start, end = place, find(base, NEWLINE, place, size)
        place = end + 1
        if end - start > LONGEST_LINE:
            # Readers keep no more of it than this.
            end, fates[line] = start + LONGEST_LINE + 1, Fate.TOO_LONG
        else:
            while start < end and byte_at(base, end - 1) <= SPACE:
                end -= 1
            if end - start >= 3 and _has_byte_order_mark(base + start):
                start += 3
            while start < end and byte_at(base, start) <= SPACE:
                start += 1
            if start == end:
                fates[line] = Fate.BLANK
            else:
                fates[line] = Fate.COMMENT if byte_at(base, start) == HASH else Fate.UNMATCHED
        starts[line], ends[line], digests[line] = start, end, digest(base, start, end, seed)
