import resource
import signal
import subprocess
import sys

import psutil
import pytest

from footpath.warehouse import connection
from footpath.warehouse.embedded import server
from tests.machine import eventually, finish

SLOW = pytest.mark.slow
LIMIT = 2 * 2**20


@pytest.mark.parametrize(
    ("whom", "how"),
    [
        ("server", signal.SIGKILL),
        pytest.param("server", signal.SIGINT, marks=SLOW),
        pytest.param("server", signal.SIGQUIT, marks=SLOW),
        pytest.param("backend", signal.SIGKILL, marks=SLOW),
    ],
)
def test_postgres_ends_in_mid_write(machine, undisturbed, whom, how):
    machine.run("ingest", "shop")
    with machine.engine().connect() as db:
        # The first step writes its checks, and then waits here to record its result.
        db.exec_driver_sql("LOCK footpath_data.results IN SHARE MODE")
        run = machine.start("run", "shop")
        waiting = "SELECT min(pid) FROM pg_locks WHERE NOT granted"
        backend = psutil.Process(
            eventually(lambda: db.exec_driver_sql(waiting).scalar(), pause=0.1)
        )
        (backend.parent() if whom == "server" else backend).send_signal(how)
        assert "Postgres failed" in finish(run, fails=True)
        db.invalidate()
    machine.run("run", "shop")
    assert machine.views() == undisturbed


@pytest.mark.parametrize(
    "room", [150_000, *(pytest.param(n, marks=SLOW) for n in (80_000, 300_000))]
)
def test_the_disk_fills_up(machine, undisturbed, room):
    """The server inherits a limit on file size, and its write-ahead log is that close to it."""
    machine.run("status", fails=True)
    with machine.engine().begin() as db:
        db.exec_driver_sql("SELECT pg_switch_wal()")
        db.exec_driver_sql(f"SELECT pg_logical_emit_message(true, '', repeat('x', {LIMIT - room}))")
    server.stop(machine.home)
    subprocess.run(
        [sys.executable, "-c", f"import {connection.__name__} as c; c.database_url()"],
        env=machine.environment,
        check=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (LIMIT, LIMIT)),
    )
    assert "Postgres" in machine.run("run", "shop", fails=True)
    assert "File too large" in (machine.home / "postgres" / "server.log").read_text()
    server.stop(machine.home)  # Room is made.
    machine.run("run", "shop")
    assert machine.views() == undisturbed
