"""One log file, as numbered pieces that can each be parsed alone."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np

from footpath.algorithms.parsing.fields import Fate, Field
from footpath.algorithms.parsing.lines import count_lines, split_lines
from footpath.errors import FootpathError
from footpath.ingest.files.reading import BLOCK, Block, UnreadableError, read_blocks
from footpath.ingest.files.sources import Source
from footpath.ingest.formats.known import WHAT_TO_PASS, Layout, layouts
from footpath.ingest.formats.scan import Scan, scan
from footpath.ingest.rules import Rules

# No server takes this long to finish a line.
FINISHED_AFTER = 3600
HEADER = b"#Fields:"
HARMLESS = r"\b(?:GET|POST|HEAD) /[\w/-]*|HTTP/[0-9.]+"
REQUEST = re.compile(rb"\b(?:GET|POST|HEAD)\b")


@dataclass(frozen=True)
class Piece:
    data: bytes  # Whole lines, each with its newline.
    header: str | None  # The W3C field names in force.
    first_line: int  # Counted from 0.
    lines: int
    progress: int
    tail_length: int  # Set if this is the file's last line, and it had no newline.


@dataclass(frozen=True)
class Opening:
    line: bytes  # The first line that is not blank or a comment.
    line_number: int
    format: str


class LogFile:
    def __init__(self, source: Source, rules: Rules) -> None:
        self.source, self.rules = source, rules
        self.is_unfinished = False  # Its last line is still being written, and was left out.
        self._stream = self._read()
        self._start: list[Piece] = []
        self._is_spent = False

    def opening(self) -> Opening | None:
        """Its first request line and its format; None while it has no request."""
        first: tuple[bytes, int] | None = None
        for piece in self.first_pieces():
            lines = split_lines(piece.data)
            wanted = np.flatnonzero(lines.fates >= Fate.UNMATCHED)
            if not len(wanted):
                continue
            line = lines.text(piece.data, wanted[0])
            first = first or (line, piece.first_line + int(wanted[0]) + 1)
            for sample in (line, piece.data):
                if len(found := self.scan(sample, piece.header)):
                    return Opening(*first, _format_name(found))
        if first:
            raise self._unknown_format(*first)
        return None

    def size_if_small(self) -> int | None:
        """A small file is held in memory whole, so that reading it can no longer fail."""
        size = sum(len(piece.data) for piece in self.first_pieces())
        return size if self._is_spent else None

    def pieces(self) -> Iterator[Piece]:
        """From the start, as often as asked."""
        if self.size_if_small() is not None:
            return iter(self._start)
        pieces = chain(self._start, self._stream)
        self._start, self._stream = [], self._read()
        return pieces

    def scan(self, data: bytes, header: str | None) -> Scan:
        return scan(data, split_lines(data), self._layouts(header))

    def first_pieces(self) -> Iterator[Piece]:
        """About a block's worth, which is kept in memory for the next reading."""
        size = 0
        for piece in chain(self._start[:], map(self._keep, self._stream)):
            yield piece
            size += len(piece.data)
            if size > BLOCK:
                return
        self._is_spent = True

    def _keep(self, piece: Piece) -> Piece:
        self._start.append(piece)
        return piece

    def _read(self) -> Iterator[Piece]:
        header, first_line, previous = None, 0, b""
        for block in read_blocks(self.source):
            is_tail = not block.data.endswith(b"\n")
            if is_tail and not self._is_finished(block, previous, header):
                self.is_unfinished = True
                return
            for data, lines, header in _by_header(block.data + b"\n" * is_tail, header):  # noqa: B020
                self._layouts(header)  # Here, a bad header stops only this file.
                tail_length = len(split_lines(data).text(data, 0)) if is_tail else 0
                yield Piece(data, header, first_line, lines, block.progress, tail_length)
                first_line, previous = first_line + lines, data

    def _unknown_format(self, line: bytes, number: int) -> UnreadableError:
        has_requests = any(REQUEST.search(piece.data) for piece in self._start)
        return UnreadableError(
            f"no known format fits it. Line {number}, with letters and digits masked, is:\n"
            f"  {_masked(line)}\n{WHAT_TO_PASS}",
            is_other_file=not has_requests or "error" in self.source.name.rpartition("/")[2],
        )

    def _layouts(self, header: str | None) -> list[Layout]:
        try:
            return layouts(self.rules.format, header, self.rules.id_field)
        except FootpathError as error:
            raise UnreadableError(str(error)) from None

    def _is_finished(self, tail: Block, previous: bytes, header: str | None) -> bool:
        """A live file's last line is taken if it has every field of the line before it.

        Should it grow after all, `identity` notices, and the file is loaded again.
        """
        if tail.is_archive or time.time() - self.source.modified > FINISHED_AFTER:
            return True
        lines = split_lines(tail.data)
        found = scan(tail.data, lines, self._layouts(header))
        before = self.scan(previous[previous.rfind(b"\n", 0, -1) + 1 :], header)
        is_whole = tail.data.endswith(b"}") or found.spans.keys() >= before.spans.keys()
        return lines.fates[0] == Fate.NO_REQUEST or (len(found) == 1 and is_whole)


def _by_header(data: bytes, header: str | None) -> Iterator[tuple[bytes, int, str | None]]:
    """Cut a block where a `#Fields` line changes the fields, and count each piece's lines."""
    lines, has_comments = count_lines(data)
    start = place = 0
    while has_comments and (place := data.find(HEADER, place)) >= 0:
        line, end = data.rfind(b"\n", 0, place) + 1, data.index(b"\n", place)
        names = " ".join(data[place + len(HEADER) : end].decode(errors="replace").split())
        if names != header and not data[line:place].strip(b" \t\xef\xbb\xbf"):
            if line > start:
                before = data.count(b"\n", start, line)
                yield data[start:line], before, header
                lines -= before
            start, header = line, names
        place = end
    yield data[start:], lines, header


def _format_name(found: Scan) -> str:
    name = found.layouts[found.layout[0]].name
    if name != "combined":
        return name
    name = name if found.has(Field.REFERRER)[0] else "common"
    return f"vhost_{name}" if found.has(Field.HOST)[0] else name


def _masked(line: bytes) -> str:
    """The line's shape, without the addresses, logins and queries that it may hold."""
    pieces = re.split(f"({HARMLESS})", line[:300].decode("ascii", "replace"))
    for place in range(0, len(pieces), 2):
        pieces[place] = re.sub("[0-9]", "9", re.sub("[A-Za-z]|[^ -~\t]", "x", pieces[place]))
    return "".join(pieces)
