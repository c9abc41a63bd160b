"""Where the DAGs find the site list, the warehouse and the key."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from airflow.sdk import BaseHook, Variable
from airflow.sdk.exceptions import AirflowNotFoundException

from footpath.errors import FootpathError
from footpath.orchestration.naming import KEY_VARIABLE

if TYPE_CHECKING:
    from sqlalchemy import URL, Engine


@dataclass(frozen=True)
class Deployment:
    sites_file: Path
    conn_id: str | None  # None: the warehouse and the key are the home's.
    pool: str | None

    @property
    def notifiers_file(self) -> Path:
        return self.sites_file.with_name("notifiers.yaml")

    @contextmanager
    def warehouse(self) -> Iterator["Engine"]:
        """For tasks only: while DAGs are parsed, nothing may ask for a secret or a connection."""
        from footpath.warehouse.connection import connect

        url = None
        if self.conn_id:
            url = _database_url(self.conn_id)
            os.environ["FOOTPATH_KEY"] = _key()
        engine = connect(url)
        try:
            yield engine
        finally:
            engine.dispose()


def _database_url(conn_id: str) -> "URL":
    from airflow.providers.postgres.hooks.postgres import PostgresHook

    try:
        connection = BaseHook.get_connection(conn_id)
    except AirflowNotFoundException:
        raise FootpathError(
            f"Airflow has no connection named {conn_id}. Add one of type Postgres."
        ) from None
    return PostgresHook(conn_id, connection=connection).sqlalchemy_url


def _key() -> str:
    """A key made on first use, as a home's is, would differ from worker to worker."""
    key = Variable.get(KEY_VARIABLE, default=None) or os.environ.get("FOOTPATH_KEY")
    if not key:
        raise FootpathError(
            f"Set the Airflow variable {KEY_VARIABLE} to a long random text, such as the output of "
            "`openssl rand -hex 32`, and never change it: visitors are hashed with it."
        )
    return str(key)
