"""Opens the warehouse: the user's Postgres if one is named, else the embedded one."""

import os
from typing import Any

from sqlalchemy import URL, Connection, Engine, Row, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError

from footpath.errors import FootpathError
from footpath.home import Home
from footpath.warehouse.migrate import migrate

SESSION = "SET search_path = footpath_data; SET timezone = 'UTC'; SET jit = off"


def connect(url: str | URL | None = None) -> Engine:
    """An engine on a warehouse that is running and migrated."""
    engine = create_engine(
        database_url(url),
        max_overflow=-1,
        pool_pre_ping=True,  # The dashboard outlives restarts of Postgres.
        hide_parameters=True,
        connect_args={"client_encoding": "utf8", "fallback_application_name": "footpath"},
    )
    event.listen(engine, "connect", _prepare_session)
    migrate(engine)
    return engine


def database_url(url: str | URL | None = None) -> URL:
    """Where the warehouse is. The embedded one is started if need be."""
    url = url or os.environ.get("FOOTPATH_DATABASE_URL")
    if not url:
        from footpath.warehouse.embedded import server

        home = Home.locate().create()
        server.start(home)
        return server.url(home)
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        parsed = None
    if parsed is None or parsed.get_backend_name() not in ("postgres", "postgresql"):
        raise FootpathError(
            "The database URL (FOOTPATH_DATABASE_URL) must look like "
            "postgresql://user:password@host:5432/database."
        )
    return parsed.set(drivername="postgresql+psycopg2")


def query(db: Connection, sql: str, **parameters: Any) -> list[Row[Any]]:
    """Run a statement with `:name` parameters, and return its rows if it has any."""
    result = db.execute(text(sql), parameters)
    return list(result) if result.returns_rows else []


def _prepare_session(connection: Any, _: object) -> None:
    with connection, connection.cursor() as cursor:
        cursor.execute(SESSION)
