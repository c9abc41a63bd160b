import os
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psutil
import psycopg2
import pytest
import sqlalchemy

from footpath.errors import FootpathError
from footpath.warehouse.embedded import binaries, server
from tests.machine import eventually, free_port


def sql(home, statement):
    with sqlalchemy.create_engine(server.url(home), poolclass=sqlalchemy.NullPool).begin() as db:
        result = db.exec_driver_sql(statement)
        return result.scalar() if result.returns_rows else None


def postmaster(home):
    return psutil.Process(int((home / "postgres/data/postmaster.pid").read_text().split()[0]))


@pytest.fixture
def homes(tmp_path):
    started = []

    def start(name="home"):
        started.append(tmp_path / name)
        server.start(tmp_path / name)
        return tmp_path / name

    yield start
    for home in started:
        server.stop(home)


def test_racing_starts_share_one_private_server_in_a_long_odd_path(homes):
    with ThreadPoolExecutor(4) as pool:
        (home,) = set(pool.map(homes, ["é, 'a' $b%20 " * 10] * 4))
    assert sql(home, "SHOW listen_addresses") == ""
    assert sql(home, "SHOW server_encoding") == "UTF8"
    assert sql(home, "SELECT 'Z' < 'a'")
    assert (home / "postgres").stat().st_mode & 0o077 == 0
    family = [postmaster(home), *postmaster(home).children()]
    server.stop(home)
    eventually(lambda: not psutil.wait_procs(family, 0)[1], seconds=20, pause=0.1)


def test_a_killed_server_comes_back_with_its_commits_though_a_backend_is_busy(homes):
    home = homes()
    sql(home, "CREATE TABLE kept AS SELECT 7 AS n")
    with ThreadPoolExecutor() as pool:
        busy = pool.submit(sql, home, "DO $$ BEGIN LOOP END LOOP; END $$")
        running = "SELECT count(*) FROM pg_stat_activity WHERE starts_with(query, 'DO')"
        eventually(lambda: sql(home, running), pause=0.05)
        postmaster(home).kill()
        server.start(home)
        assert busy.exception()
    assert sql(home, "SELECT n FROM kept") == 7


def test_a_server_that_hangs_in_its_shutdown_is_stopped_and_keeps_its_commits(homes, monkeypatch):
    monkeypatch.setattr(server, "ORDERLY_STOP_SECONDS", 0.5)
    home = homes()
    sql(home, "CREATE TABLE kept AS SELECT 7 AS n")
    checkpointer = "SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'"
    psutil.Process(sql(home, checkpointer)).suspend()
    server.stop(home)
    assert sql(homes(), "SELECT n FROM kept") == 7


def test_the_data_is_copied_moved_and_deleted_with_its_home(homes, tmp_path):
    home = homes()
    sql(home, "CREATE TABLE kept AS SELECT 1 AS n")
    sql(home, "CHECKPOINT")
    subprocess.run(["cp", "-R", home, tmp_path / "copy"], check=True)  # With a live pid file.
    copy = homes("copy")
    sql(copy, "UPDATE kept SET n = 2")
    server.stop(copy)
    copy.rename(tmp_path / "moved")
    assert (sql(home, "SELECT n FROM kept"), sql(homes("moved"), "SELECT n FROM kept")) == (1, 2)
    server.stop(home)
    shutil.rmtree(home)
    assert sql(homes(), "SELECT to_regclass('kept')") is None


def test_a_port_opens_on_request_for_the_reader_alone(homes):
    home, port = homes(), free_port()
    address = server.url(home)
    sql(
        home, "CREATE ROLE footpath_reader LOGIN PASSWORD 'right'; ALTER ROLE footpath PASSWORD 'x'"
    )

    def log_in(user, password):
        psycopg2.connect(f"postgresql://{user}:{password}@127.0.0.1:{port}/footpath").close()

    server.listen(home, port)
    log_in("footpath_reader", "right")
    for login in (("footpath_reader", "wrong"), ("footpath", "x")):
        with pytest.raises(psycopg2.OperationalError):
            log_in(*login)
    assert server.url(home) == address
    server.stop(home)
    with socket.create_server(("127.0.0.1", port)):
        server.start(home)  # Another program on the port must not keep the warehouse shut.
        with pytest.raises(FootpathError, match="in use"):
            server.listen(home, port)
    server.listen(home, None)
    assert sql(home, "SHOW listen_addresses") == ""


def test_a_server_that_cannot_start_says_why(homes, monkeypatch):
    monkeypatch.setenv("PGDATA", os.devnull)
    home = homes()
    server.stop(home)
    (home / "postgres/data/postgresql.auto.conf").write_text("misspelt = 1\n")
    with pytest.raises(FootpathError, match="misspelt"):
        server.start(home)


@pytest.mark.slow
def test_a_machine_without_postgres_gets_conda_forges(homes, monkeypatch):
    monkeypatch.setattr(binaries, "_system_folders", list)
    assert sql(homes(), "SHOW server_version").startswith(f"{binaries.FETCHED_MAJOR}.")
