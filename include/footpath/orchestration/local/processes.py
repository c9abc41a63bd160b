"""Starts, finds and ends the processes of a home's Airflow.

Each carries a mark in its environment and passes it to its children. Unlike a pid file, the mark
cannot go stale, and it finds the workers of a scheduler that was killed.
"""

import os
import subprocess
import time
from contextlib import suppress

import psutil

from footpath.orchestration.local.instance import Instance

MARK = "FOOTPATH_SERVICE"
SUPERVISOR = "supervisor"


def spawn(instance: Instance, service: str, command: list[str]) -> subprocess.Popen[bytes]:
    # Without SPT_NOENV, Airflow's process titles overwrite the environment that others see.
    marks = {MARK: f"{service}:{instance.folder}", "SPT_NOENV": "1"}
    with instance.log_of(service).open("a") as log:
        return subprocess.Popen(
            command,
            env=instance.environment() | marks,
            cwd=instance.folder,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            umask=0o077,
        )


def find(instance: Instance, service: str | None = None) -> list[psutil.Process]:
    """The living processes of one service, or of all."""
    found = []
    for pid in psutil.pids():
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            name, _, folder = process.environ().get(MARK, "").partition(":")
            if folder == str(instance.folder) and service in (None, name) and pid != os.getpid():
                found.append(process)
    return found


def end(instance: Instance, service: str | None = None, grace_seconds: float = 0) -> None:
    """Asks the processes to end, and kills those that are left after the grace period."""
    deadline = time.monotonic() + grace_seconds
    asked = set()
    while left := find(instance, service):
        for process in left:
            with suppress(psutil.NoSuchProcess):
                if time.monotonic() >= deadline:
                    process.kill()
                elif process not in asked:
                    process.terminate()
                    asked.add(process)
        time.sleep(0.1)
