"""Airflow's own database, which lies on the same server as the warehouse."""

from typing import Any

from sqlalchemy import URL, NullPool, create_engine


def exists(url: URL) -> bool:
    return bool(_execute(url, "SELECT true FROM pg_database WHERE datname = %s", url.database))


def create(url: URL) -> None:
    if not exists(url):
        _execute(url, f'CREATE DATABASE "{url.database}"')


def label(url: URL) -> str | None:
    """A note that lives and dies with the database."""
    query = "SELECT shobj_description(oid, 'pg_database') FROM pg_database WHERE datname = %s"
    return _execute(url, query, url.database)


def set_label(url: URL, text: str) -> None:
    _execute(url, f'COMMENT ON DATABASE "{url.database}" IS %s', text)


def _execute(url: URL, statement: str, *values: str | None) -> Any:
    server = url.set(database="postgres")
    with create_engine(server, poolclass=NullPool, isolation_level="AUTOCOMMIT").connect() as db:
        result = db.exec_driver_sql(statement, values)
        return result.scalar() if result.returns_rows else None
