"""A real Dask scheduler and workers, as processes of their own on loopback."""

import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from distributed import Client

DASK = Path(sys.executable).with_name("dask")
PRIVATE = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@contextmanager
def dask_cluster(workers):
    """Yields the scheduler's address, and the workers' processes."""
    with tempfile.TemporaryDirectory() as folder:
        found_at = Path(folder, "scheduler.json")

        def start(*arguments):
            command = [DASK, *arguments, *PRIVATE, "--scheduler-file", found_at]
            return subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)

        scheduler = start("scheduler", "--port", "0")
        processes = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(workers)]
        try:
            with Client(scheduler_file=str(found_at), set_as_default=False) as client:
                client.wait_for_workers(workers, timeout=120)
            yield json.loads(found_at.read_text())["address"], processes
        finally:
            for process in (*processes, scheduler):
                process.kill()
                process.wait()
