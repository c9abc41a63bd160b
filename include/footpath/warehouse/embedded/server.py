"""Starts, addresses and stops a home's Postgres."""

import hashlib
import logging
import os
import time
from contextlib import suppress
from pathlib import Path

import psycopg2
from sqlalchemy import URL

from footpath.errors import FootpathError
from footpath.warehouse.embedded import ports
from footpath.warehouse.embedded.cluster import DATABASE, OWNER, SOCKET_PORT, Cluster

LONGEST_SOCKET_FOLDER = 85  # A socket's whole path may have about 100 bytes.
PATIENCE_SECONDS = 600  # Recovery after a crash replays up to max_wal_size.
ORDERLY_STOP_SECONDS = 20  # Asked for in mid-recovery, an orderly stop can wait for ever.

log = logging.getLogger(__name__)


def start(home: Path) -> None:
    """Returns once the server takes connections, creating or recovering it as needed."""
    if _answers(home):
        return
    cluster = Cluster(home)
    try:
        with cluster.exclusively():
            if not cluster.data.exists():
                cluster.create()
            _bring_up(home, cluster)
    except OSError as error:
        raise FootpathError(
            f"The embedded Postgres cannot use {cluster.folder}: {error}. "
            "FOOTPATH_HOME must be a folder of your own on a disk with free space."
        ) from error


def url(home: Path, database: str = DATABASE) -> URL:
    return URL.create(
        "postgresql+psycopg2",
        username=OWNER,
        database=database,
        query={"host": str(_socket_folder(home)), "port": str(SOCKET_PORT)},
    )


def stop(home: Path) -> None:
    """Returns once no process of the server is left."""
    cluster = Cluster(home)
    if not cluster.has_processes():
        return
    with cluster.exclusively():
        began = time.monotonic()
        while cluster.has_processes():
            waited = time.monotonic() - began
            if waited > PATIENCE_SECONDS:
                raise cluster.failure("did not stop")
            cluster.ask_to_stop(at_once=waited > ORDERLY_STOP_SECONDS)
            cluster.end_orphans()
            time.sleep(0.05)


def tcp_port(home: Path) -> int | None:
    """The loopback port that the user asked for, if any."""
    file = Cluster(home).port_file
    return int(file.read_text()) if file.exists() else None


def listen(home: Path, port: int | None) -> None:
    """From now on, lets roles that have a password in on a loopback port; None closes it.

    A change restarts the server.
    """
    start(home)
    if port is not None and port == tcp_port(home) == _open_port(home):
        return
    file = Cluster(home).port_file
    if port is not None:
        ports.require_free(port)
        file.write_text(str(port))
    elif file.exists():
        file.unlink()
    else:
        return
    stop(home)
    start(home)


def _bring_up(home: Path, cluster: Cluster) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    launched = False
    while not _answers(home):
        if time.monotonic() > deadline:
            raise cluster.failure("does not answer")
        if cluster.has_processes():
            cluster.end_orphans()
        elif launched:
            raise cluster.failure("did not start")
        else:
            cluster.launch(_free_tcp_port(home))
            launched = True
        time.sleep(0.05)


def _free_tcp_port(home: Path) -> int | None:
    port = tcp_port(home)
    if port and not ports.is_free(port):
        log.warning("Port %d is in use, so the embedded Postgres starts without it.", port)
        return None
    return port


def _connect(home: Path) -> "psycopg2.extensions.connection":
    folder = str(_socket_folder(home))
    return psycopg2.connect(host=folder, port=SOCKET_PORT, user=OWNER, dbname="postgres")


def _answers(home: Path) -> bool:
    try:
        _connect(home).close()
    except psycopg2.OperationalError as error:
        return "too many clients" in str(error)
    return True


def _open_port(home: Path) -> int | None:
    connection = _connect(home)
    try:
        cursor = connection.cursor()
        cursor.execute(
            "SELECT current_setting('port')::int WHERE current_setting('listen_addresses') <> ''"
        )
        return next((port for (port,) in cursor), None)
    finally:
        connection.close()


def _socket_folder(home: Path) -> Path:
    """The data folder, or a short link to it where libpq could not take its path."""
    data = Cluster(home).data
    if len(bytes(data)) <= LONGEST_SOCKET_FOLDER and "," not in str(data):
        return data
    links = Path(f"/tmp/footpath-{os.geteuid()}")
    links.mkdir(mode=0o700, exist_ok=True)
    status = links.lstat()
    if status.st_uid != os.geteuid() or status.st_mode & 0o077:
        raise FootpathError(
            f"{links} is not private to you. Remove it, or use a shorter home path."
        )
    link = links / hashlib.sha256(bytes(data)).hexdigest()[:24]
    with suppress(FileExistsError):
        link.symlink_to(data)
    return link
