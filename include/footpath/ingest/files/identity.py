"""Tells whether a file has been loaded before, by its content alone.

Two files are the same when one's complete lines are a prefix of the other's. A running sum of
the lines' hashes settles that: the ledger keeps a file's final sum, for longer files, and 16 bits
of the sum at each line, its marks, for shorter copies.
"""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import numpy as np

from footpath.algorithms.hashing import mix
from footpath.algorithms.parsing.lines import Lines, split_lines
from footpath.ingest.files.ledger import Entry
from footpath.ingest.files.logfile import LogFile, Piece
from footpath.ingest.files.reading import UnreadableError

MARKS_COMPARED = 8


class Kinship(Enum):
    LONGER = auto()  # The file holds all of the entry's lines, and more.
    EQUAL = auto()
    SHORTER = auto()
    MENDED = auto()  # The entry's last line had no newline, and has grown since.


def seed_of(key: bytes) -> int:
    """Without the key, marks cannot be used to test a guess at a line."""
    return int.from_bytes(hashlib.blake2b(b"lines", key=key, digest_size=8).digest())


def running_sums(digests: np.ndarray, first_line: int, before: int) -> np.ndarray:
    terms = mix(digests.view(np.int64), first_line + np.arange(len(digests)))[: len(digests)]
    return np.cumsum(terms) + np.int64(before)


def marks_of(sums: np.ndarray) -> bytes:
    return (sums >> 48).astype("<i2").tobytes()


@dataclass
class Survey:
    """A file's sums at the places where the entries that it may continue end."""

    lines: int = 0
    last_sums: np.ndarray = field(default_factory=lambda: np.zeros(1, np.int64))
    sums: dict[int, int] = field(default_factory=dict)  # By the number of lines.
    cut_sums: dict[tuple[int, int], int] = field(default_factory=dict)  # And the last one's length.
    has_tail: bool = False
    tail_is_request: bool = False

    @classmethod
    def of(cls, log: LogFile, entries: Sequence[Entry], seed: int) -> "Survey":
        survey, ends = cls(), {(entry.lines, entry.tail_length) for entry in entries}
        for piece, lines, sums in _summed(log.pieces(), seed):
            survey.lines += piece.lines
            sums = np.append(survey.last_sums, sums)
            for count, length in ends:
                if 0 <= (line := count - 1 - piece.first_line) < piece.lines:
                    survey.sums[count] = int(sums[line - piece.lines])
                    cut = split_lines(lines.text(piece.data, line)[:length], seed).digests
                    cut_sum = running_sums(cut, count - 1, sums[line - piece.lines - 1])
                    survey.cut_sums[count, length] = int(cut_sum[0]) if length else 0
            survey.last_sums = sums[-MARKS_COMPARED - 1 :]
            survey.has_tail = piece.tail_length > 0
            survey.tail_is_request = survey.has_tail and len(log.scan(piece.data, piece.header)) > 0
            if survey.lines > max(ends)[0]:
                break
        return survey

    def kinship(
        self, entry: Entry, first_request: int, marks: Callable[[int, int], bytes]
    ) -> Kinship | None:
        """`marks(first, end)` gives the entry's marks for a range of lines."""
        if self.sums.get(entry.lines) == entry.digest:
            return Kinship.EQUAL if self.lines == entry.lines else Kinship.LONGER
        if (
            entry.tail_length
            and self.cut_sums.get((entry.lines, entry.tail_length)) == entry.digest
        ):
            return Kinship.MENDED
        if self.lines - self.has_tail >= entry.lines:
            return None
        # A last line without a newline may be cut short, and then cannot be compared. But one
        # request in common is too little to disregard a second that looks whole.
        ignores_tail = self.has_tail and not (
            self.tail_is_request and self.lines <= first_request + 1
        )
        own = self.last_sums[1 : len(self.last_sums) - ignores_tail]
        end = self.lines - ignores_tail
        return Kinship.SHORTER if len(own) and marks(end - len(own), end) == marks_of(own) else None


def pieces_after(log: LogFile, entry: Entry, seed: int) -> Iterator[Piece]:
    """The pieces that hold the lines which the entry does not have yet."""
    known, digest = entry.lines, entry.digest
    pieces = log.pieces()
    for piece, lines, sums in _summed(pieces, seed) if known else ():
        if (count := known - piece.first_line) <= piece.lines:
            if sums[count - 1] != digest:
                raise UnreadableError("it was replaced while it was read", is_passing=True)
            if count < piece.lines:
                data = piece.data[piece.data.index(b"\n", lines.ends[count - 1]) + 1 :]
                yield replace(piece, data=data, first_line=known, lines=piece.lines - count)
            break
    yield from pieces


def _summed(pieces: Iterator[Piece], seed: int) -> Iterator[tuple[Piece, Lines, np.ndarray]]:
    before = 0
    for piece in pieces:
        lines = split_lines(piece.data, seed)
        sums = running_sums(lines.digests, piece.first_line, before)
        before = sums[-1]
        yield piece, lines, sums
