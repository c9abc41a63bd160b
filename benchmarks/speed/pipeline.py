"""Footpath, GoAccess and the DuckDB script as whole processes, on the same week of logs.

python -m benchmarks.speed.pipeline [LINES]...
"""

import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from os import cpu_count
from pathlib import Path

from benchmarks.speed import logs
from benchmarks.speed.processes import Measured, measure, new_home

KINDS = {"simulated": logs.simulated, "real copies": logs.from_real}


def cached(files: list[Path]) -> list[Path]:
    """Reads them, so that no program is timed waiting for the disk."""
    subprocess.run(["cat", *files], stdout=subprocess.DEVNULL, check=True)
    return files


def goaccess(files: list[Path]) -> Measured:
    usage = subprocess.run(["goaccess", "--help"], capture_output=True, text=True).stdout
    jobs = [f"--jobs={min(cpu_count() or 1, 6)}"] if "--jobs" in usage else []
    report = files[0].parent / "report.html"
    return measure(
        "goaccess", *cached(files), "--log-format=COMBINED", "--no-progress", "-o", report, *jobs
    )


def footpath(command: str, folder: Path) -> tuple[Measured, int]:
    with new_home() as run:
        run("site", "add", "site", "--logs", folder / "access-*", "--host", "www.example.com")
        cached(list(folder.glob("access-*")))
        return run(command, "site"), run.warehouse_bytes()


def compare(label: str, folder: Path) -> None:
    files = sorted(folder.glob("access-*"))
    whole, warehouse = footpath("run", folder)
    measured = {
        "`footpath ingest`": footpath("ingest", folder)[0],
        "`footpath run`": whole,
        "DuckDB script": measure(
            sys.executable, logs.SHARED / "peers/duckdb_paths.py", *cached(files)
        ),
        "GoAccess": goaccess(files),
    }
    share = f"{warehouse / sum(file.stat().st_size for file in files):.0%}"
    for name, (seconds, megabytes, _) in measured.items():
        print(
            f"| {label} | {name} | {seconds:.1f} | {measured['GoAccess'].seconds / seconds:.1f}× "
            f"| {megabytes:,.0f} | {share if 'run' in name else ''} |",
            flush=True,
        )


def main(sizes: list[int]) -> None:
    if not (logs.SHARED.is_dir() and shutil.which("goaccess")):
        sys.exit(print("Skipped: needs goaccess on the PATH, and ../shared."))
    with tempfile.TemporaryDirectory() as scratch:
        logs.simulated(Path(scratch, "first"), 20_000)
        footpath("run", Path(scratch, "first"))  # Compiles what is not yet compiled.
    print("| Log | Program | Seconds | Against GoAccess | Peak MB | Warehouse ÷ log |")
    print("|---|---|--:|--:|--:|--:|")
    for lines in sizes:
        for kind, write in KINDS.items():
            with tempfile.TemporaryDirectory() as scratch:
                # Elsewhere, as a child's peak memory starts from its parent's.
                with ProcessPoolExecutor(1) as pool:
                    pool.submit(write, Path(scratch, "logs"), lines).result()
                compare(f"{lines / 1e6:g}M, {kind}", Path(scratch, "logs"))


if __name__ == "__main__":
    main(list(map(int, sys.argv[1:])) or [1_000_000, 10_000_000])
