"""Stores requests as blocks, reads them back by visitor bucket, and keeps `traffic` in step."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from sqlalchemy import Connection

from footpath.algorithms.hashing import mix
from footpath.algorithms.ragged import Ragged
from footpath.algorithms.requests import DTYPES, Requests
from footpath.warehouse import copy
from footpath.warehouse.connection import query
from footpath.warehouse.traffic import QUARTER, Totals

DAY = 86_400
DAYS = 1 << 16  # Since 1970: more than any request has.
BUCKETS = 1 << 16
BLOCK_REQUESTS = 8192
SLICE_REQUESTS = 1_500_000
BLOCKS_AT_ONCE = 32
COLUMNS = ", ".join(DTYPES)
# A block stays within a day, which bounds the index scan on both sides.
DURING = f"first_at > %(start)s - {DAY} AND first_at < %(end)s AND last_at >= %(start)s"
HOLDS_CLIENT = "position(int8send(%(client)s) IN varbit_send(client)) > 0"


def add(db: Connection, site_id: int, file_id: int | np.ndarray, requests: Requests) -> None:
    """`file_id` is one for all, or one for each request, with each file's requests together."""
    if len(requests):
        _write_blocks(db, site_id, file_id, requests)
        _count_requests(db, site_id, requests, 1)


def count_rejected(db: Connection, site_id: int, near: np.ndarray, lines: np.ndarray | int) -> None:
    """Count rejected lines at the times of the requests near them; negative counts undo that."""
    _count(db, site_id, near, rejected=lines)


def remove_file(db: Connection, site_id: int, file_id: int) -> None:
    for _, requests in _take_out(db, site_id, "file_id = %(file_id)s", file_id=file_id):
        _count_requests(db, site_id, requests, -1)


def count_client(db: Connection, site_id: int, client: int) -> int:
    sql = f"""SELECT count(*) FROM (
                  SELECT client || B'' AS clients FROM request_blocks
                  WHERE site_id = {site_id:d} AND {HOLDS_CLIENT} OFFSET 0
              ) AS blocks, generate_series(1, length(clients), 64) AS start
              WHERE substring(clients, start, 64)::bigint = %(client)s"""
    return db.exec_driver_sql(sql, {"client": client}).scalar_one()


def remove_client(db: Connection, site_id: int, client: int) -> None:
    for file_id, requests in _take_out(db, site_id, HOLDS_CLIENT, client=client):
        _write_blocks(db, site_id, file_id, requests.take(requests.client != client))
        _count_requests(db, site_id, requests.take(requests.client == client), -1)


def remove_before(db: Connection, site_id: int, end: int) -> None:
    """For retention. `traffic` keeps its totals, so that no result goes stale."""
    whole = "DELETE FROM request_blocks WHERE site_id = :site_id AND last_at < :end"
    query(db, whole, site_id=site_id, end=end)
    for file_id, requests in _take_out(db, site_id, "first_at < %(end)s", end=end):
        _write_blocks(db, site_id, file_id, requests.take(requests.at >= end))


def slices(db: Connection, site_id: int, start: int, end: int) -> Iterator[Requests]:
    """The requests from `start` up to `end`, in no set order, in slices of whole visitors."""
    total = query(
        db,
        f"""SELECT coalesce(sum(requests), 0) FROM traffic
            WHERE site_id = :site_id AND quarter > :start - {QUARTER} AND quarter < :end""",
        site_id=site_id,
        start=start,
        end=end,
    )[0][0]
    count = -(-int(total) // SLICE_REQUESTS)
    for low, high in pairwise(np.linspace(0, BUCKETS, count + 1, dtype=int).tolist()):
        rows = copy.read(
            db,
            f"""SELECT {COLUMNS} FROM request_blocks WHERE site_id = %(site_id)s AND {DURING}
                AND first_bucket < %(high)s AND last_bucket >= %(low)s""",
            site_id=site_id,
            start=start,
            end=end,
            low=low,
            high=high,
        )
        yield Requests.concat([_within(_block(row), start, end, low, high) for row in rows])


def _buckets(visitors: np.ndarray) -> np.ndarray:
    return visitors.astype(np.uint16)


def _block(fields: list[memoryview]) -> Requests:
    return Requests(*map(copy.bit_values, fields, DTYPES.values()))


def _within(block: Requests, start: int, end: int, low: int, high: int) -> Requests:
    buckets = _buckets(block.visitor)
    wanted = (block.at >= start) & (block.at < end) & (buckets >= low) & (buckets <= high - 1)
    return block if wanted.all() else block.take(np.flatnonzero(wanted))


def _write_blocks(
    db: Connection, site_id: int, file_id: int | np.ndarray, requests: Requests
) -> None:
    if not len(requests):
        return
    files = np.broadcast_to(file_id, len(requests))
    groups = np.cumsum(np.diff(files, prepend=files[0]) != 0) * DAYS + requests.at // DAY
    # One sort of plain integers, with the row in the low bits, is the quickest stable one.
    row_bits = len(requests).bit_length()
    keys = (groups * BUCKETS + _buckets(requests.visitor)) << row_bits | np.arange(len(requests))
    order = np.sort(keys) & ((1 << row_bits) - 1)
    requests = requests.take(order)
    new_groups = np.flatnonzero(np.diff(groups[order])) + 1
    starts = np.union1d(new_groups, np.arange(0, len(requests), BLOCK_REQUESTS))
    offsets = np.append(starts, len(requests))
    columns: dict[str, Any] = {
        "site_id": site_id,
        "file_id": files[order[starts]],
        "first_at": np.minimum.reduceat(requests.at, starts),
        "last_at": np.maximum.reduceat(requests.at, starts),
        "first_bucket": _buckets(requests.visitor[starts]),
        "last_bucket": _buckets(requests.visitor[offsets[1:] - 1]),
        "requests": np.diff(offsets),
    }
    for name, values in vars(requests).items():
        columns[name] = Ragged(offsets, np.asarray(values, DTYPES[name]))
    copy.write(db, "request_blocks", columns)


def _take_out(
    db: Connection, site_id: int, condition: str, **parameters: Any
) -> Iterator[tuple[int, Requests]]:
    """Delete the blocks that meet the condition, a few at a time, and yield each with its file."""
    sql = f"SELECT ctid FROM request_blocks WHERE site_id = {site_id:d} AND {condition}"
    places = db.exec_driver_sql(sql, parameters).scalars().all()
    for first in range(0, len(places), BLOCKS_AT_ONCE):
        rows = copy.read(
            db,
            f"""DELETE FROM request_blocks WHERE site_id = {site_id:d}
                AND ctid = ANY (%(places)s::tid[]) RETURNING file_id, {COLUMNS}""",
            places=places[first : first + BLOCKS_AT_ONCE],
        )
        for file_id, *fields in rows:
            yield int.from_bytes(file_id, signed=True), Requests.concat([_block(fields)])


def _hashes(requests: Requests) -> np.ndarray:
    """Short enough for any quarter of an hour to sum exactly in a float."""
    factors = mix(np.arange(len(DTYPES))) | 1
    return mix(sum(map(np.multiply, vars(requests).values(), factors))) >> 36


def _count_requests(db: Connection, site_id: int, requests: Requests, sign: int) -> None:
    referred, digest = sign * (requests.referrer != 0), sign * _hashes(requests)
    _count(db, site_id, requests.at, requests=sign, referred=referred, digest=digest)


def _count(db: Connection, site_id: int, at: np.ndarray, **amounts: np.ndarray | int) -> None:
    quarters, places = np.unique(at // QUARTER * QUARTER, return_inverse=True)
    totals = {
        name: np.bincount(places, np.broadcast_to(amounts.get(name, 0), at.shape))
        .astype(int)
        .tolist()
        for name in Totals._fields
    }
    query(
        db,
        """INSERT INTO traffic AS t
           SELECT :site_id, * FROM unnest(
               CAST(:quarters AS bigint[]), CAST(:requests AS bigint[]),
               CAST(:referred AS bigint[]), CAST(:rejected AS bigint[]), CAST(:digest AS bigint[]))
           ON CONFLICT (site_id, quarter) DO UPDATE SET
               requests = t.requests + excluded.requests,
               referred = t.referred + excluded.referred,
               rejected = t.rejected + excluded.rejected,
               digest = t.digest + excluded.digest""",
        site_id=site_id,
        quarters=quarters.tolist(),
        **totals,
    )
