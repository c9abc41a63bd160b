"""Small things, long histories and large days, through the command line.

python -m benchmarks.speed.growth [LINES_OF_THE_LARGE_DAY]
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.speed import logs
from benchmarks.speed.processes import Measured, new_home


def show(work: str, measured: Measured) -> None:
    print(f"| {work} | {measured.seconds:.2f} | {measured.megabytes:,.0f} |", flush=True)


def history(folder: Path, days: int) -> None:
    with new_home() as footpath:
        footpath("simulate", folder, "--days", days + 1, "--visitors", 50, "--pages", 100)
        *_, newest = sorted(folder.glob("access-*"))
        waiting = newest.rename(folder / "waiting")
        footpath("site", "add", "blog", "--logs", folder / "access-*")
        show(f"{days} days of a site with 50 visits a day", footpath("run", "blog"))
        waiting.rename(newest)
        show(f"One more day after those {days}", footpath("run", "blog"))


def old_files(folder: Path) -> None:
    with new_home() as footpath:
        show("`footpath --help`", footpath("--help"))
        footpath("simulate", folder, "--days", 1, "--visitors", 2000)
        lines = next(folder.glob("access-*")).read_bytes().splitlines(keepends=True)
        for number in range(1000):
            (folder / f"part-{number}.log").write_bytes(b"".join(lines[number::1000]))
        footpath("site", "add", "site", "--logs", folder / "part-*")
        footpath("run", "site")
        show("Nothing new among 1,000 files", footpath("run", "site"))


def without_referrers(folder: Path) -> None:
    logs.simulated(folder, 1_000_000, "--format", "common")
    with new_home() as footpath:
        footpath("site", "add", "shop", "--logs", folder / "access-*")
        show("A week of 1,000,000 Common lines, no links given", footpath("run", "shop"))


def large_day(folder: Path, lines: int) -> None:
    logs.simulated(folder, lines, "--compress", "zstd", days=1)
    with new_home() as footpath:
        footpath("site", "add", "shop", "--logs", folder / "access-*")
        show(f"One day of {lines:,} lines, compressed", footpath("run", "shop"))


def main(lines: int = 10_000_000) -> None:
    print("| Work | Seconds | Peak MB |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        old_files(Path(scratch, "old"))
        history(Path(scratch, "month"), 30)
        history(Path(scratch, "year"), 365)
        without_referrers(Path(scratch, "common"))
        large_day(Path(scratch, "large"), lines)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
