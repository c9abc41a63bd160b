"""Packs pieces of files into chunks that are worth sending to a worker."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from footpath.ingest.files.logfile import Piece
from footpath.ingest.files.reading import BLOCK


class Part(NamedTuple):
    """A run of a chunk's lines that come from one file."""

    file: int  # Its place among the files that are loaded together.
    rank: int  # Orders requests of the same second between files.
    first_line: int
    lines: int
    tail_length: int


@dataclass(frozen=True)
class Chunk:
    data: bytes
    header: str | None
    parts: list[Part]


def pack(pieces: Iterable[tuple[int, int, Piece]]) -> Iterator[Chunk]:
    """From each piece with its file's place and rank."""
    blocks: list[bytes] = []
    parts: list[Part] = []
    header, size = None, 0
    for file, rank, piece in pieces:
        if parts and (piece.header != header or size + len(piece.data) > BLOCK):
            yield Chunk(b"".join(blocks), header, parts)
            blocks, parts, size = [], [], 0
        header, size = piece.header, size + len(piece.data)
        blocks.append(piece.data)
        parts.append(Part(file, rank, piece.first_line, piece.lines, piece.tail_length))
    if parts:
        yield Chunk(b"".join(blocks), header, parts)
