"""Mining from scratch against the DuckDB script, and adding a day against mining from scratch.

python -m benchmarks.speed.mining [PAGE_VIEWS]
"""

import gzip
import runpy
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa

from footpath.algorithms.mining.apriori import mine
from footpath.algorithms.mining.patterns import Patterns, least_weight
from footpath.algorithms.mining.window import Window
from footpath.algorithms.ragged import row_of_each
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.simulator import simulate, topology
from footpath.workers import spread

SHARED = Path(__file__).parents[3] / "shared"
SUPPORTS = (0.01, 0.001, 0.0005)
WINDOW_DAYS, ADDED_DAYS = 90, 30


def timed(function: Callable, *arguments):
    start = time.perf_counter()
    return function(*arguments), time.perf_counter() - start


def clickstream(name: str) -> Reconstruction:
    with gzip.open(SHARED / "data" / "clickstreams" / f"{name}.txt.gz", "rt") as lines:
        return Reconstruction.of_paths([[list(map(int, line.split()))] for line in lines])


def simulated(views: int) -> Reconstruction:
    """Each visit as one path, which is all that the DuckDB script can take."""
    site = topology(5000, favourites=1.5, start_share=0.005)
    sample, _ = simulate(site, 1000)
    visits, _ = simulate(site, views * 1000 // len(sample.pages))
    return Reconstruction.of_paths([[row] for row in np.split(visits.pages, visits.offsets[1:-1])])


def cut(graph: Reconstruction, parts: int) -> list[Reconstruction]:
    """Each part names only its own pages, as a day's does."""
    pieces = []
    for rows in np.array_split(np.arange(len(graph)), parts):
        piece = graph.take(rows)
        page_ids, codes = np.unique(piece.pages, return_inverse=True)
        pieces.append(replace(piece, pages=codes.astype(np.int32), page_ids=page_ids.astype(int)))
    return pieces


def against_duckdb(graph: Reconstruction, support: float) -> str:
    peer = runpy.run_path(str(SHARED / "peers" / "duckdb_paths.py"))["mine"]
    places = np.arange(len(graph.pages))
    db = duckdb.connect()
    db.from_arrow(
        pa.table({"visit": row_of_each(graph.offsets), "place": places, "page": graph.pages})
    ).query("t", "SELECT visit, place, hash(page) AS page FROM t").create("clicks")
    expected, theirs = timed(peer, db, support)
    found, ours = timed(mine, cut(graph, 1 + len(places) // 1_000_000), support, 1, spread)
    assert len(found) == expected
    return f"{expected:,} | {ours:.2f} | {theirs:.2f} | {theirs / ours:.1f}×"


def day_by_day(days: list[Reconstruction], support: float) -> str:
    """The mean includes the days on which older days had to be counted again."""

    def window(end: int) -> Window:
        visits = {day: len(days[day]) for day in range(end - WINDOW_DAYS, end)}
        least = least_weight(sum(visits.values()), support, 1)
        return Window(visits, least, lambda some: ((day, days[day]) for day in some), spread)

    def add(tally, end: int):
        moved = window(end)
        tally = moved.update(tally, [end - 1], [end - 1 - WINDOW_DAYS])
        return tally, Patterns.of(tally, sum(moved.visits.values()), moved.least)

    tally, seconds, scratch = window(WINDOW_DAYS).mine(), [], []
    for end in range(WINDOW_DAYS + 1, len(days) + 1):
        (tally, found), took = timed(add, tally, end)
        seconds.append(took)
        if end % 10 == 0:
            expected, took = timed(mine, days[end - WINDOW_DAYS : end], support, 1, spread)
            assert found.as_dict() == expected.as_dict()
            scratch.append(took)
    mean, median, whole = np.mean(seconds), np.median(seconds), np.median(scratch)
    size = sum(array.nbytes for array in vars(tally).values())
    views = sum(len(day.pages) for day in days[-WINDOW_DAYS:])
    return (
        f"{len(found):,} | {whole * 1000:.0f} | {mean * 1000:.1f} | {whole / mean:.1f}× | "
        f"{whole / median:.1f}× | {size / views:.1f}"
    )


def main(views: int = 10_000_000) -> None:
    if not SHARED.is_dir():
        sys.exit(print("Skipped: needs the click streams and the peer in ../shared."))
    data = {name: clickstream(name) for name in ("fifa", "bms-webview-1")}
    data["simulated"] = simulated(views)
    mine(data["bms-webview-1"], 0.01)  # Loads the compiled code.
    print("| Data | Page views | Patterns at 0.1% | Footpath, s | DuckDB, s | Ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, graph in data.items():
        print(f"| {name} | {len(graph.pages):,} | {against_duckdb(graph, 0.001)} |", flush=True)
    print(
        "\n| Data | Support | Patterns | From scratch, ms | Adding a day, ms | Ratio "
        "| On the median day | State, bytes a page view |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    )
    for name, graph in data.items():
        days = cut(graph, WINDOW_DAYS + ADDED_DAYS)
        for support in SUPPORTS:
            print(f"| {name} | {support:.2%} | {day_by_day(days, support)} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
