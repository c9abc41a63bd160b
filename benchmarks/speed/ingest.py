"""Parsing against the DuckDB script, and ingest by format, compression and shape of the folder.

The log is a week made of copies of the real Combined logs, each copy with its own addresses,
versions of agents and URLs. Ingest is timed in this process, with Postgres's CPU time added.

    python -m benchmarks.speed.ingest [LINES]
"""

import gzip
import os
import re
import runpy
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path
from zlib import crc32

import duckdb
import psutil

from footpath.ingest.files.chunks import pack
from footpath.ingest.files.logfile import LogFile
from footpath.ingest.files.sources import find_sources
from footpath.ingest.lines.parse import parse
from footpath.ingest.load import ingest
from footpath.ingest.rules import Rules
from footpath.settings.editing import add_site
from footpath.settings.file import load_site
from footpath.settings.site import Site
from footpath.warehouse.connection import connect, query
from footpath.warehouse.embedded import server
from footpath.workers import spread
from tests.ingest.writers import COMPRESSORS, WRITERS, Hit, log_of, vhost

SHARED = Path(__file__).parents[3] / "shared"
LINE = re.compile(r'(\S+) \S+ \S+ \[[^]]+\] "(\w+) (/[^ "]*) [^"]*" (\d+) \S+ "([^" ]*)" "([^"]*)"')
SITES = 40
NAMES = map("site{}".format, count())


def made_hits(lines: int) -> list[Hit]:
    logs = sorted(SHARED.glob("data/*-site/*.gz"))
    real = LINE.findall("".join(gzip.decompress(log.read_bytes()).decode() for log in logs))

    def hits() -> Iterator[Hit]:
        for number in count():
            copy, place = divmod(number, len(real))
            client, method, url, status, referrer, agent = real[place]
            visitor = crc32(f"{client} {copy}".encode())
            yield Hit(
                url=f"/{copy}{url}",
                at=Hit().at + number * 7 * 86_400 // lines,
                client=".".join(map(str, (11 + visitor % 100, *visitor.to_bytes(4)[:3]))),
                method=method,
                status=int(status),
                referrer=referrer,
                agent=f"{agent}.{copy % 10}",
                host=f"host{visitor % SITES}.example.com",
            )

    return list(islice(hits(), lines))


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Wall and CPU seconds."""
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


def parse_file(path: Path) -> None:
    site = Site(name="parsed", logs=(str(path),))
    pieces = LogFile(find_sources(site.logs)[0], Rules.of(site)).pieces()
    for _ in spread(partial(parse, Rules.of(site), bytes(16)), pack((0, 0, p) for p in pieces)):
        pass


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder, self.engine = folder, connect()
        with self.engine.begin() as db:
            backend = psutil.Process(query(db, "SELECT pg_backend_pid()")[0][0])
        self.postgres = backend.parent()

    def write(self, *files: bytes) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        for number, data in enumerate(files):
            (folder / f"{number}.log").write_bytes(data)
        return folder

    def sites(self, logs: Path, hosts: list[list[str]] | None = None) -> list[Site]:
        names = list(zip(hosts or [[]], NAMES, strict=False))
        for own, name in names:
            add_site(name, {"logs": str(logs), "hosts": own}, False)
        return [load_site(name) for _, name in names]

    def ingest(self, sites: list[Site]) -> tuple[float, float]:
        before = self._postgres_seconds()
        wall, cpu = timed(lambda: [ingest(self.engine, site) for site in sites])
        return wall, cpu + self._postgres_seconds() - before

    def _postgres_seconds(self) -> float:
        processes = (self.postgres, *self.postgres.children())
        return sum(sum(process.cpu_times()[:4]) for process in processes)


def row(work: str, lines: int, size: int, seconds: tuple[float, float]) -> None:
    wall, cpu = seconds
    print(
        f"| {work} | {lines:,} | {wall:.2f} | {cpu:.2f} | {lines / cpu / 1e6:.2f} "
        f"| {size / cpu / 1e6:.0f} |",
        flush=True,
    )


def measure(bench: Bench, hits: list[Hit]) -> None:
    data, some = log_of(hits), hits[: len(hits) // 10]
    bench.ingest(bench.sites(bench.write(*(log_of(hits[:9], writer) for writer in WRITERS))))
    print("| Work | Lines | Wall s | CPU s | M lines per CPU s | MB per CPU s |")
    print("|---|--:|--:|--:|--:|--:|")
    report = partial(row, lines=len(hits), size=len(data))
    folder = bench.write(data)
    script = runpy.run_path(str(SHARED / "peers/duckdb_paths.py"))["PARSE"]

    def peer() -> None:
        duckdb.connect().execute(script, {"files": [str(folder / "0.log")]})

    for work, parser in ("DuckDB: parse", peer), ("Parse", partial(parse_file, folder)):
        report(f"{work}, best of 5", seconds=min(timed(parser) for _ in range(5)))
    report("Ingest", seconds=bench.ingest(bench.sites(folder)))

    shared = bench.write(log_of(hits, vhost))
    report("Ingest, all hosts as one site", seconds=bench.ingest(bench.sites(shared)))
    hosts = [[f"host{number}.example.com"] for number in range(SITES)]
    report(f"Ingest, as {SITES} sites", seconds=bench.ingest(bench.sites(shared, hosts)))

    for writer in WRITERS:
        log = log_of(some, writer)
        row(writer.__name__, len(some), len(log), bench.ingest(bench.sites(bench.write(log))))
    log = log_of(some)
    for name, compress in COMPRESSORS.items():
        row(name, len(some), len(log), bench.ingest(bench.sites(bench.write(compress(log)))))
    files = [log_of(some[place::2000]) for place in range(2000)]
    sites = bench.sites(bench.write(*files))
    row("2,000 small files", len(some), len(log), bench.ingest(sites))
    print(f"\nNothing new among those files: {bench.ingest(sites)[0]:.2f} s")


def main() -> None:
    if not SHARED.is_dir():
        print("Skipped: needs the real logs in ../shared.")
        return
    hits = made_hits(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FOOTPATH_HOME"] = str(home := Path(folder, "home"))
        for variable in ("FOOTPATH_DATABASE_URL", "FOOTPATH_SITES"):
            os.environ.pop(variable, None)
        try:
            measure(Bench(Path(folder)), hits)
        finally:
            server.stop(home)


if __name__ == "__main__":
    main()
