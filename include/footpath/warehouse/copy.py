"""Moves arrays in and out of Postgres with binary COPY, with no Python work per row."""

import io
import struct
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from sqlalchemy import Connection

from footpath.algorithms.compiled import kernel
from footpath.algorithms.hashing import text_bytes
from footpath.algorithms.ragged import Ragged, offsets_of
from footpath.warehouse.connection import query

HEADER = b"PGCOPY\n\xff\r\n\0" + bytes(8)
TRAILER = b"\xff\xff"
ARRAY_HEADER_BYTES = 20
POSTGRES_EPOCH = 946_684_800

# Postgres's type: its oid, and its form on the wire.
FIXED = {
    "bool": (16, "?"),
    "int8": (20, ">i8"),
    "int2": (21, ">i2"),
    "int4": (23, ">i4"),
    "float4": (700, ">f4"),
    "float8": (701, ">f8"),
    "date": (1082, ">i4"),
    "timestamptz": (1184, ">i8"),
}
TEXT_OID = 25


class Piece(NamedTuple):
    """Bytes to add to each row: row i gets data[starts[i]:][:lengths[i]]."""

    starts: np.ndarray
    lengths: np.ndarray
    data: np.ndarray


def write(db: Connection, table: str, columns: Mapping[str, Any]) -> None:
    send(db, table, columns, encode(column_types(db, table), columns))


def column_types(db: Connection, table: str) -> dict[str, str]:
    if table not in db.info:
        sql = """SELECT attname, typname FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
                 WHERE attrelid = CAST(:table AS regclass)"""
        db.info[table] = {row.attname: row.typname for row in query(db, sql, table=table)}
    return db.info[table]


def encode(types: Mapping[str, str], columns: Mapping[str, Any]) -> np.ndarray:
    """Rows as COPY takes them, cast to the given types.

    A column is a numpy array, a list, Arrow strings, a `Ragged` for an array or a bit string, or
    one value for all rows. None, NaN and masked values are nulls. Times are in seconds since 1970.
    """
    sizes = {len(column) for column in columns.values() if not _is_single(column)} or {1}
    if len(sizes) > 1:
        raise ValueError(f"Columns differ in length: {sorted(sizes)}")
    rows = sizes.pop()
    pieces = [_repeated(_fixed(np.array([len(columns)], ">i2")), rows)]
    for name, column in columns.items():
        if _is_single(column):
            pieces += [_repeated(piece, rows) for piece in _pieces(types[name], [column])]
        else:
            pieces += _pieces(types[name], column)
    return _interleave(pieces).data


def send(db: Connection, table: str, names: Mapping[str, Any], rows: np.ndarray) -> None:
    """Add encoded rows, in the connection's transaction."""
    listed = ", ".join(f'"{name}"' for name in names)
    with _cursor(db) as cursor:
        stream = io.BytesIO(b"".join((HEADER, rows.data, TRAILER)))
        cursor.copy_expert(f"COPY {table} ({listed}) FROM STDIN (FORMAT binary)", stream, 1 << 18)


def read(db: Connection, sql: str, **parameters: Any) -> Iterator[list[memoryview]]:
    """The raw fields of a query with `%(name)s` parameters: for few, large rows with no nulls."""
    stream = io.BytesIO()
    with _cursor(db) as cursor:
        cursor.copy_expert(
            cursor.mogrify(f"COPY ({sql}) TO STDOUT (FORMAT binary)", parameters), stream
        )
    data, place = stream.getbuffer(), len(HEADER)
    while (fields := struct.unpack_from(">h", data, place)[0]) > 0:
        row, place = [], place + 2
        for _ in range(fields):
            end = place + 4 + struct.unpack_from(">i", data, place)[0]
            row.append(data[place + 4 : end])
            place = end
        yield row


def array_values(field: memoryview, dtype: type) -> np.ndarray:
    """A view of the values in a raw array field."""
    element = [("length", ">i4"), ("value", np.dtype(dtype).newbyteorder(">"))]
    return np.frombuffer(field[ARRAY_HEADER_BYTES:], element)["value"]


def bit_values(field: memoryview, dtype: type) -> np.ndarray:
    """A view of the integers in a raw bit string."""
    return np.frombuffer(field[4:], np.dtype(dtype).newbyteorder(">"))


def _cursor(db: Connection) -> Any:
    # SQLAlchemy commits only a transaction that it knows of.
    if not db.in_transaction():
        db.begin()
    return db.connection.cursor()


def _is_single(column: Any) -> bool:
    return column is None or isinstance(column, date) or np.isscalar(column)


def _pieces(kind: str, column: Any) -> list[Piece]:
    if kind.startswith("_"):
        return _arrays(kind[1:], column)
    if kind == "varbit":
        return _bits(column)
    if kind in FIXED:
        return [_numbers(kind, column)]
    texts = (
        column
        if isinstance(column, pa.Array | pa.ChunkedArray)
        else pa.array(column, pa.large_binary())
    )
    offsets, data = text_bytes(texts)
    lengths = np.diff(offsets)
    prefixes = np.where(np.asarray(texts.is_null()), -1, lengths).astype(">i4")
    return [_fixed(prefixes), Piece(offsets[:-1], lengths, data)]


def _numbers(kind: str, column: Any) -> Piece:
    values, nulls = np.asarray(column), np.ma.getmask(column)
    if kind == "date":
        values = (values.astype("M8[D]") - np.datetime64("2000-01-01")).astype(np.int64)
    elif values.dtype.kind in "Of":
        nulls = nulls | np.isnan(values.astype(float, copy=False))
        values = np.where(nulls, 0, values)
    if kind == "timestamptz":
        values = (values.astype(np.int64) - POSTGRES_EPOCH) * 1_000_000
    fields = np.empty(len(values), [("length", ">i4"), ("value", FIXED[kind][1])])
    fields["length"], fields["value"] = fields.itemsize - 4, values
    piece = _fixed(fields)
    if np.any(nulls):
        fields["length"][nulls], piece.lengths[nulls] = -1, 4
    return piece


def _arrays(kind: str, column: Ragged) -> list[Piece]:
    elements = (
        _numbers(kind, column.values)
        if kind in FIXED
        else _interleave(_pieces(kind, column.values))
    )
    if kind in FIXED and len(elements.data) != elements.lengths.sum():
        elements = _interleave([elements])
    bounds = np.append(elements.starts, len(elements.data))[column.offsets]
    headers = np.empty((len(column), 6), ">i4")
    headers[:] = (0, 1, 0, FIXED[kind][0] if kind in FIXED else TEXT_OID, 0, 1)
    headers[:, 0], headers[:, 4] = ARRAY_HEADER_BYTES + np.diff(bounds), column.lengths
    return [_fixed(headers), Piece(bounds[:-1], np.diff(bounds), elements.data)]


def _bits(column: Ragged) -> list[Piece]:
    values = column.values.astype(column.values.dtype.newbyteorder(">"))
    sizes = column.lengths * values.itemsize
    headers = np.column_stack([4 + sizes, 8 * sizes]).astype(">i4")
    return [_fixed(headers), Piece(column.offsets[:-1] * values.itemsize, sizes, values.view("u1"))]


def _fixed(rows: np.ndarray) -> Piece:
    width = rows.nbytes // max(len(rows), 1)
    return Piece(np.arange(len(rows)) * width, np.full(len(rows), width), rows.ravel().view("u1"))


def _repeated(piece: Piece, rows: int) -> Piece:
    return Piece(np.repeat(piece.starts, rows), np.repeat(piece.lengths, rows), piece.data)


def _interleave(pieces: list[Piece]) -> Piece:
    offsets = offsets_of(sum((piece.lengths for piece in pieces[1:]), pieces[0].lengths))
    data, ends = np.empty(offsets[-1], np.uint8), offsets[:-1].copy()
    for piece in pieces:
        _append(data, ends, *piece)
    return Piece(offsets[:-1], np.diff(offsets), data)


@kernel
def _append(
    out: np.ndarray, ends: np.ndarray, starts: np.ndarray, lengths: np.ndarray, data: np.ndarray
) -> None:
    for row in range(len(ends)):
        # Unsigned indexes spare the check for negative ones, and let the copy be vectorised.
        source, target = np.uint64(starts[row]), np.uint64(ends[row])
        for byte in range(np.uint64(lengths[row])):
            out[target + byte] = data[source + byte]
        ends[row] += lengths[row]
