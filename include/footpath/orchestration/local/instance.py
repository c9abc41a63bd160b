"""A home's Airflow: its folder, secrets, configuration and database."""

import base64
import fcntl
import json
import os
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from sqlalchemy import URL

from footpath import resources
from footpath.errors import FootpathError
from footpath.home import Home
from footpath.orchestration.local import database
from footpath.warehouse.embedded import server
from footpath.warehouse.embedded.ports import LOOPBACK

ADMIN = "admin"
DATABASE = "airflow"
DEFAULT_PORT = 8080
# The environment may override these.
TUNING = {
    "AIRFLOW__CORE__PARALLELISM": "8",
    "AIRFLOW__CORE__MIN_SERIALIZED_DAG_UPDATE_INTERVAL": "0",
    "AIRFLOW__CORE__HOSTNAME_CALLABLE": "socket.gethostname",
    "AIRFLOW__API__INSTANCE_NAME": "Footpath",
    "AIRFLOW__DAG_PROCESSOR__PARSING_PROCESSES": "1",
    "AIRFLOW__DAG_PROCESSOR__REFRESH_INTERVAL": "30",
    "AIRFLOW__DAG_PROCESSOR__PRINT_STATS_INTERVAL": "0",
    "AIRFLOW__SCHEDULER__ORPHANED_TASKS_CHECK_INTERVAL": "15",
    "AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT": "120",
    "AIRFLOW__WORKERS__EXECUTION_API_TIMEOUT": "30",
    "OPENBLAS_NUM_THREADS": "1",
    "AIRFLOW__LOGGING__COLORED_CONSOLE_LOG": "False",
    "AIRFLOW__LOGGING__NAMESPACE_LEVELS": "http.access=WARNING",
}


class Instance:
    def __init__(self, home: Home) -> None:
        self.home = Home(home.path.resolve())
        self.folder = self.home.path / "airflow"
        self.logs = self.folder / "logs"
        self.user_dags = self.home.path / "dags"
        self.passwords_file = self.folder / "passwords.json"
        self.secrets_file = self.folder / "secrets.json"
        self.port_file = self.folder / "port"

    @property
    def port(self) -> int:
        """The port of the latest start."""
        return int(self.port_file.read_text()) if self.port_file.exists() else DEFAULT_PORT

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    @property
    def password(self) -> str:
        return str(json.loads(self.passwords_file.read_text())[ADMIN])

    def log_of(self, service: str) -> Path:
        return self.logs / f"{service}.log"

    @contextmanager
    def exclusively(self) -> Iterator[None]:
        """Lets one caller at a time set up, start or stop this Airflow."""
        self.home.create()
        for folder in (self.folder, self.logs, self.user_dags):
            folder.mkdir(mode=0o700, exist_ok=True)
        with (self.folder / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def database_url(self) -> URL:
        return server.url(self.home.path, DATABASE)

    def start_postgres(self) -> None:
        server.start(self.home.path)

    def prepare(self) -> None:
        """Makes the secrets, and creates or upgrades Airflow's database."""
        if not self.passwords_file.exists():
            write_private(self.passwords_file, json.dumps({ADMIN: secrets.token_urlsafe(18)}))
        if not self.secrets_file.exists():
            write_private(self.secrets_file, json.dumps(_new_secrets()))
        self.start_postgres()
        database.create(self.database_url())
        prepared_for = f"Airflow {version('apache-airflow-core')}"
        if database.label(self.database_url()) != prepared_for:
            self.run_module("footpath.orchestration.metadata")
            database.set_label(self.database_url(), prepared_for)

    def run_module(self, module: str, *arguments: str) -> None:
        """Runs a module in a process that sees this Airflow, with its output in a log."""
        name = module.rpartition(".")[2]
        with self.log_of(name).open("w") as log:
            ended = subprocess.run(
                python(module, *arguments),
                env=self.environment(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                umask=0o077,
            )
        if ended.returncode:
            raise self.failure("Airflow failed", name)

    def failure(self, what: str, service: str) -> FootpathError:
        log = self.log_of(service)
        lines = log.read_text(errors="replace").strip().splitlines() if log.exists() else []
        return FootpathError(f"{what}. Its log, {log}, ends:\n" + "\n".join(lines[-3:]))

    def environment(self) -> dict[str, str]:
        """What makes this Airflow the home's own wins over another Airflow's variables."""
        url = self.database_url()
        asynchronous = url.set(drivername="postgresql+asyncpg")
        bundles = {"footpath": resources.folder("dags"), "dags-folder": self.user_dags}
        return {
            **TUNING,
            **os.environ,
            **json.loads(self.secrets_file.read_text()),
            "FOOTPATH_HOME": str(self.home.path),
            "FOOTPATH_SITES": str(self.home.sites_file.absolute()),
            "AIRFLOW_HOME": str(self.folder),
            "AIRFLOW_CONFIG": str(self.folder / "airflow.cfg"),
            "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": url.render_as_string(hide_password=False),
            "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN_ASYNC": asynchronous.render_as_string(False),
            "AIRFLOW__CORE__EXECUTOR": "LocalExecutor",
            "AIRFLOW__CORE__LOAD_EXAMPLES": "False",
            "AIRFLOW__CORE__DAGS_FOLDER": str(self.user_dags),
            "AIRFLOW__CORE__PLUGINS_FOLDER": str(resources.folder("plugins")),
            "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_ALL_ADMINS": "False",
            "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": str(self.passwords_file),
            "AIRFLOW__CORE__EXECUTION_API_SERVER_URL": f"{self.url}/execution/",
            "AIRFLOW__DAG_PROCESSOR__DAG_BUNDLE_CONFIG_LIST": _bundle_list(bundles),
            "AIRFLOW__LOGGING__BASE_LOG_FOLDER": str(self.logs),
            "AIRFLOW__API__HOST": LOOPBACK,
            "AIRFLOW__API__PORT": str(self.port),
            "no_proxy": ",".join(filter(None, [_unproxied(), LOOPBACK])),
        }


def _new_secrets() -> dict[str, str]:
    return {
        "AIRFLOW__CORE__FERNET_KEY": base64.urlsafe_b64encode(secrets.token_bytes(32)).decode(),
        "AIRFLOW__API_AUTH__JWT_SECRET": secrets.token_hex(64),
        "AIRFLOW__API__SECRET_KEY": secrets.token_hex(32),
    }


def python(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-P", "-m", module, *arguments]


def write_private(file: Path, text: str) -> None:
    """Writes a file that only its owner can read, whole or not at all."""
    draft = file.with_name(f"{file.name}.draft")
    draft.touch(mode=0o600)
    with draft.open("w") as stream:
        stream.write(text)
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(file)


def _unproxied() -> str | None:
    return os.environ.get("no_proxy") or os.environ.get("NO_PROXY")


def _bundle_list(folders: dict[str, Path]) -> str:
    local = "airflow.dag_processing.bundles.local.LocalDagBundle"
    return json.dumps(
        [
            {"name": name, "classpath": local, "kwargs": {"path": str(folder)}}
            for name, folder in folders.items()
        ]
    )
