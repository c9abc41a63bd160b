"""Reads a file as blocks of whole lines, whatever its compression."""

import bz2
import codecs
import errno
import lzma
import re
from collections.abc import Callable, Iterator
from typing import IO, Any, NamedTuple

import pyarrow as pa
from isal import igzip, isal_zlib

from footpath.algorithms.parsing.fields import LONGEST_LINE
from footpath.errors import FootpathError
from footpath.ingest.files.sources import Source

FIRST_BLOCK = 1 << 18  # Enough to tell which file this is.
BLOCK = 1 << 23


def _open_zstd(file: IO[bytes]) -> IO[bytes]:
    return pa.CompressedInputStream(file, "zstd")


# By their first bytes: names don't count.
DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": igzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\0": lzma.open,
    b"\x28\xb5\x2f\xfd": _open_zstd,
    b"\x50\x2a\x4d\x18": _open_zstd,  # From pzstd.
}
READ_ERRORS: tuple[Any, ...] = (OSError, EOFError, lzma.LZMAError, isal_zlib.error)
NULS = re.compile(b"\0+")


class UnreadableError(FootpathError):
    """Something is wrong with one file. The message completes `FILE was not loaded: `."""

    def __init__(self, message: str, is_passing: bool = False, is_other_file: bool = False) -> None:
        super().__init__(message)
        self.is_passing = is_passing
        self.is_other_file = is_other_file  # No access log at all, such as an error log.


class Block(NamedTuple):
    data: bytes  # Ends in a newline, except for a file's last line, which then comes alone.
    progress: int  # How far into the file, as stored, the reading has come.
    is_archive: bool


def read_blocks(source: Source) -> Iterator[Block]:
    """Raises FileNotFoundError if the file has vanished."""
    is_archive = False
    try:
        with source.open() as file:
            start = file.read(6)
            file.seek(0)
            if start.startswith(b"PK\x03\x04"):
                raise UnreadableError("zip archives are not read. Unpack it, or move it away")
            opener = next(
                (o for magic, o in DECOMPRESSORS.items() if start.startswith(magic)), None
            )
            is_archive = opener is not None
            stream = opener(file) if opener else file
            if start.startswith(codecs.BOM_UTF16_LE):
                stream = codecs.EncodedFile(file, "utf-8", "utf-16", "replace")
            for data in _whole_lines(stream):
                yield Block(data, file.tell(), is_archive)
    except FileNotFoundError:
        raise
    except PermissionError:
        raise UnreadableError("it may not be read. Give this user read access to it") from None
    except READ_ERRORS as error:
        # A decompressor's own message may quote the file.
        if is_archive and not getattr(error, "errno", None):
            raise UnreadableError(
                "the archive is cut short or damaged. Replace it with a whole copy, or remove it"
            ) from None
        is_passing = getattr(error, "errno", None) != errno.ELOOP
        raise UnreadableError(f"reading it failed: {error}", is_passing) from None


def _whole_lines(stream: IO[bytes]) -> Iterator[bytes]:
    rest, size = b"", FIRST_BLOCK
    while data := stream.read(size):
        if b"\0" in data:
            rest, data = b"", NULS.sub(_instead_of_nuls, rest + data)
        end, size = data.rfind(b"\n") + 1, BLOCK
        if end:
            yield b"".join((rest, memoryview(data)[:end]))
            rest = b""
        # One byte past the limit is enough to reject the line.
        rest += data[end : end + LONGEST_LINE + 1 - len(rest)]
    if rest.strip():
        yield rest


def _instead_of_nuls(run: re.Match[bytes]) -> bytes:
    """A truncation or a crash leaves a run of NULs, which ends any line that it interrupts."""
    if run.start() == 0 or run.string[run.start() - 1] == ord("\n"):
        return b""
    return b"\n" if len(run[0]) > 1 else run[0]
