"""Cutting visits, against the window query of the DuckDB script, on all cores.

Both start from parsed requests in memory: a week made of copies of the real Combined logs, each
copy with its own visitors, and one in ten with its own pages. Footpath's time includes naming
URLs and referrers, redirects, prefetches and reloads, which the script leaves out.

    python -m benchmarks.speed.visits [LINES]
"""

import runpy
import sys
import time
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa

from footpath.algorithms.hashing import text_ids
from footpath.algorithms.requests import DTYPES, METHODS, Requests
from footpath.sessionize.visits import request_span
from footpath.sessionize.visits.coding import Names, Slice
from footpath.sessionize.visits.views import day_of, find_views
from footpath.settings.site import Site
from footpath.warehouse.requests import BUCKETS, SLICE_REQUESTS
from footpath.workers import spread

SHARED = Path(__file__).parents[3] / "shared"
SITE = Site(name="benchmark", logs=("none",))
DAYS = [date(2026, 3, 2) + timedelta(days) for days in range(7)]
MIXES = {
    "as logged": "true",
    "pages only": r"method = 'GET' AND status = 200 AND url NOT LIKE '%.%'",
}
COPIES = """
CREATE OR REPLACE TABLE requests AS
SELECT hash(visitor, copy) AS visitor,
       to_timestamp($monday + (epoch(seen_at)::BIGINT + copy * 7919) % 604800) AS seen_at, method,
       CASE WHEN url LIKE '%.%' THEN url ELSE '/' || copy // 10 || url END AS url, status,
       split_part(coalesce(referrer, ''), '?', 1) AS referrer, coalesce(agent, '') AS agent
FROM logged, range(1 + $lines // (SELECT count(*) FROM logged WHERE {mix})) AS copies (copy)
WHERE {mix} ORDER BY seen_at LIMIT $lines
"""


def as_stored(db: duckdb.DuckDBPyConnection) -> tuple[Requests, np.ndarray, pa.Array]:
    """The table as ingest would have left it: requests, sorted text ids and their texts."""
    columns = db.sql(
        f"""SELECT epoch(seen_at)::BIGINT AS at, visitor, status, rowid AS position,
                   coalesce(list_position({list(METHODS)}, method) - 1, 0) AS method
            FROM requests"""
    ).fetchnumpy()
    distinct = []
    for name in ("url", "referrer", "agent"):
        texts = pa.table(db.sql(f"SELECT coalesce({name}, '') FROM requests"))[
            0
        ].dictionary_encode()
        texts = texts.combine_chunks()
        columns[name] = text_ids(texts.dictionary)[texts.indices.to_numpy()]
        distinct.append(texts.dictionary)
    columns["client"] = columns["flags"] = np.zeros_like(columns["at"])
    known = pa.concat_arrays(distinct)
    ids, first = np.unique(text_ids(known), return_index=True)
    requests = Requests(**{name: columns[name].astype(kind) for name, kind in DTYPES.items()})
    return requests, ids, known.take(first)


def day_slices(requests: Requests) -> list[tuple[date, Requests]]:
    """As the warehouse gives them: each hour's log file in the order of visitor buckets."""
    buckets, slices = requests.visitor % BUCKETS, []
    for day in DAYS:
        start, end = request_span(SITE, day)
        rows = np.flatnonzero((requests.at >= start) & (requests.at < end))
        rows = rows[np.lexsort((buckets[rows], requests.at[rows] // 3600))]
        count = -(-len(rows) // SLICE_REQUESTS)
        parts = buckets[rows] * count // BUCKETS
        slices += [(day, requests.take(rows[parts == part])) for part in range(count)]
    return slices


def cut(ids: np.ndarray, texts: pa.Array, work: tuple[date, Requests]) -> int:
    day, requests = work
    part = Slice.of(requests, lambda asked: texts.take(np.searchsorted(ids, asked)))
    return len(find_views(SITE, day_of(SITE, day), part, Names.of(SITE, part)).offsets) - 1


def compare(db: duckdb.DuckDBPyConnection, query: str) -> str:
    requests, ids, texts = as_stored(db)
    slices, ours, theirs = day_slices(requests), [], []
    for _ in range(2):
        db.execute("DROP TABLE IF EXISTS clicks")
        start = time.perf_counter()
        visits = sum(spread(partial(cut, ids, texts), slices))
        middle = time.perf_counter()
        db.execute(query)
        ours.append(middle - start)
        theirs.append(time.perf_counter() - middle)
    found = db.sql("SELECT count(DISTINCT visit) FROM clicks").fetchall()[0][0]
    return (
        f"{len(requests):,} | {visits:,} | {found:,} | {min(ours):.2f} | {min(theirs):.2f} | "
        f"{min(theirs) / min(ours):.1f}×"
    )


def main(lines: int = 5_000_000) -> None:
    if not SHARED.is_dir():
        sys.exit(print("Skipped: needs the real logs and the peer in ../shared."))
    peer = runpy.run_path(str(SHARED / "peers" / "duckdb_paths.py"))
    db = duckdb.connect()
    db.execute(peer["PARSE"], {"files": [str(f) for f in SHARED.glob("data/*-site/*.gz")]})
    db.execute("ALTER TABLE requests RENAME TO logged")
    print("| Requests | Lines | Visits | DuckDB's visits | Footpath, s | DuckDB, s | Ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, mix in MIXES.items():
        db.execute(COPIES.format(mix=mix), {"monday": SITE.moment(DAYS[0]), "lines": lines})
        print(f"| {name} | {compare(db, peer['SESSIONIZE'])} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
