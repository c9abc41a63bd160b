"""Runs whole processes, and measures them."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

PROGRAMS = Path(sys.executable).parent


class Measured(NamedTuple):
    seconds: float
    megabytes: float  # Peak resident memory, without Postgres's.
    output: str


def measure(*command: object, **environment: str) -> Measured:
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=output, stderr=output, env=os.environ | environment
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        if status:
            sys.exit(f"{command} failed:\n{output.read()}")
        return Measured(seconds, usage.ru_maxrss / 1024, output.read())


class Footpath:
    def __init__(self, home: Path) -> None:
        self.home = home

    def __call__(self, *arguments: object, **environment: str) -> Measured:
        environment |= {"FOOTPATH_HOME": str(self.home), "FOOTPATH_DATABASE_URL": ""}
        return measure(PROGRAMS / "footpath", *arguments, **environment)

    def warehouse_bytes(self) -> int:
        sql = "SELECT pg_database_size(current_database())"
        return int(self("sql", "--csv", sql).output.split()[1])


@contextmanager
def new_home() -> Iterator[Footpath]:
    """With its Postgres running and migrated."""
    with tempfile.TemporaryDirectory() as folder:
        footpath = Footpath(Path(folder))
        try:
            footpath("sql", "SELECT 1")
            yield footpath
        finally:
            footpath("down")
