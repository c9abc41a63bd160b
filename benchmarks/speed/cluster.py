"""`footpath run` of one large day on this machine's threads, and on one and two Dask workers.

python -m benchmarks.speed.cluster [LINES]
"""

import sys
import tempfile
from pathlib import Path

import psutil

from benchmarks.speed import logs
from benchmarks.speed.processes import new_home
from tests.cluster import dask_cluster


def cpu_seconds(*processes: psutil.Process) -> float:
    """With that of the children that have ended."""
    return sum(sum(process.cpu_times()[:4]) for process in processes)


def run(label: str, folder: Path, address: str = "", workers: tuple[int, ...] = ()) -> None:
    with new_home() as footpath:
        footpath("site", "add", "site", "--logs", folder / "access-*")
        pid = int(next(footpath.home.rglob("postmaster.pid")).read_text().split()[0])
        groups = ([psutil.Process()], [psutil.Process(pid)], list(map(psutil.Process, workers)))
        before = [cpu_seconds(*group) for group in groups]
        seconds = footpath("run", "site", FOOTPATH_DASK_SCHEDULER=address).seconds
        spent = [cpu_seconds(*group) - was for group, was in zip(groups, before, strict=True)]
    print(f"| {label} | {seconds:.1f} | {' | '.join(f'{cpu:.1f}' for cpu in spent)} |", flush=True)


def main(lines: int = 10_000_000) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "logs")
        logs.simulated(folder, lines, days=1)
        size = sum(file.stat().st_size for file in folder.glob("access-*"))
        print(f"{lines:,} lines, {size / 1e9:.2f} GB\n")
        print("| Where | Seconds | CPU s: Footpath | Postgres | Workers |\n|---|--:|--:|--:|--:|")
        run("Threads", folder)
        for count in (1, 2):
            with dask_cluster(count) as (address, workers):
                run(f"Dask, {count} worker(s)", folder, address, tuple(w.pid for w in workers))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
