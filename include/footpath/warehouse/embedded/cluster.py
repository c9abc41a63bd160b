"""A home's Postgres folder: its files, its creation and its server's processes."""

import fcntl
import os
import shlex
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from footpath.errors import FootpathError
from footpath.warehouse.embedded import account, binaries

OWNER = "footpath"
DATABASE = "footpath"
SOCKET_PORT = 5432
SETTINGS = {
    "unix_socket_directories": ".",  # Relative to the private data folder, so never too long.
    "max_connections": "200",
    "shared_buffers": "256MB",
    "work_mem": "32MB",
    "maintenance_work_mem": "256MB",
    "wal_level": "minimal",
    "max_wal_senders": "0",
    "wal_buffers": "16MB",
    "max_wal_size": "2GB",
    "checkpoint_timeout": "15min",
    "default_toast_compression": "lz4",
    "random_page_cost": "1.1",
    "jit": "off",
    "log_checkpoints": "off",
    "log_min_error_statement": "panic",  # Statements may quote what a log held.
    "log_error_verbosity": "terse",
}
# Only the read-only role, once it is given a password, can come in over TCP.
ACCESS_RULES = f"local all all trust\nhost {DATABASE} footpath_reader 127.0.0.1/32 scram-sha-256\n"


class Cluster:
    """Every process of a running server inherits a lock on the data folder.

    That lock, unlike a pid file, cannot outlive a crash or be copied with the home.
    """

    def __init__(self, home: Path) -> None:
        self.folder = home.resolve() / "postgres"
        self.data = self.folder / "data"
        self.log = self.folder / "server.log"
        self.port_file = self.folder / "tcp-port"
        self._pid_file = self.data / "postmaster.pid"

    @contextmanager
    def exclusively(self) -> Iterator[None]:
        """Lets one caller at a time create, start or stop the server."""
        self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder.mkdir(mode=0o700, exist_ok=True)
        with _opened(self.folder) as descriptor:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield

    def major(self) -> int:
        return int((self.data / "PG_VERSION").read_text())

    def programs(self) -> Path:
        return binaries.locate(self.major())

    def create(self, oldest_major: int = binaries.OLDEST_MAJOR) -> None:
        """Builds the data folder aside and renames it, so that a kill leaves no half of one."""
        programs = binaries.locate(oldest_major, or_later=True)
        draft = self.folder / "draft"
        if draft.exists():
            with _opened(draft) as descriptor:
                fcntl.flock(descriptor, fcntl.LOCK_EX)  # A killed caller's initdb may still run.
                shutil.rmtree(draft)
        draft.mkdir()
        with self._lent(draft) as (path, descriptor):
            initdb = ["-U", OWNER, "--encoding=UTF8", "--locale=C", "--auth=trust"]
            account.run([programs / "initdb", "-D", path, *initdb], pass_fds=[descriptor])
            account.run(
                [
                    programs / "postgres",
                    "--single",
                    "-D",
                    path,
                    "-c",
                    "exit_on_error=on",
                    "postgres",
                ],
                input=f"CREATE DATABASE {DATABASE}\n",
                pass_fds=[descriptor],
            )
        (draft / "pg_hba.conf").write_text(ACCESS_RULES)
        draft.rename(self.data)

    def launch(self, tcp_port: int | None) -> None:
        """Starts the server, of which no process may be left, without waiting for it."""
        self._clear_leftovers()
        port = tcp_port or SOCKET_PORT
        if port != SOCKET_PORT:  # The socket is named after the port; its URL must not change.
            (self.data / f".s.PGSQL.{SOCKET_PORT}").symlink_to(f".s.PGSQL.{port}")
        settings = SETTINGS | {"port": port, "listen_addresses": "127.0.0.1" if tcp_port else ""}
        options = shlex.join(f"--{name}={value}" for name, value in settings.items())
        with self._lent(self.data) as (path, descriptor), self.log.open("a") as log:
            account.run(
                [self.programs() / "pg_ctl", "start", "-sW", "-D", path, "-o", options],
                pass_fds=[descriptor],
                stdout=log,
            )

    def has_processes(self) -> bool:
        if not self.data.exists():
            return False
        with _opened(self.data) as descriptor:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False

    def ask_to_stop(self, at_once: bool) -> None:
        """A stop at once loses no commit either, but the next start has to recover."""
        if pid := self._postmaster():
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGQUIT if at_once else signal.SIGINT)

    def end_orphans(self) -> None:
        """Ends backends that are busy with a query and have not noticed their server's death."""
        import psutil

        if not self._pid_file.exists() or self._postmaster():
            return
        for process in psutil.process_iter(["name", "cwd", "cmdline"]):
            is_backend = "".join(process.info["cmdline"] or []).startswith("postgres: ")
            if is_backend and process.info["cwd"] == str(self.data):
                with suppress(psutil.NoSuchProcess):
                    process.send_signal(signal.SIGQUIT)

    def failure(self, what: str) -> FootpathError:
        lines = self.log.read_text(errors="replace").splitlines() if self.log.exists() else []
        ending = "\n".join(lines[-5:])
        return FootpathError(f"The embedded Postgres {what}. Its log, {self.log}, ends:\n{ending}")

    def _postmaster(self) -> int | None:
        import psutil

        with suppress(OSError, ValueError, psutil.Error):
            process = psutil.Process(int(self._pid_file.read_text().partition("\n")[0]))
            if process.name() == "postgres" and process.status() != psutil.STATUS_ZOMBIE:
                return process.pid
        return None

    def _clear_leftovers(self) -> None:
        for path in (self._pid_file, *self.data.glob(".s.PGSQL.*")):
            path.unlink(missing_ok=True)

    @contextmanager
    def _lent(self, folder: Path) -> Iterator[tuple[Path, int]]:
        """The folder, locked, as a path and a descriptor for Postgres's programs to inherit."""
        account.hand_over(folder)
        with _opened(folder) as descriptor:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            try:
                yield account.path_to(folder, descriptor), descriptor
            except subprocess.CalledProcessError as error:
                with self.log.open("a") as log:
                    log.write(error.output or "")
                raise self.failure("could not be set up") from error


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
