"""Runs a user's query so that Postgres itself keeps it from changing anything."""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import Any

import psycopg2
from psycopg2 import extensions
from sqlalchemy import Engine, NullPool, create_engine

from footpath.errors import FootpathError
from footpath.warehouse.connection import connect
from footpath.warehouse.reader import reader_role

ROWS_AT_A_TIME = 10_000

log = logging.getLogger(__name__)

# Sent as it stands, "COMMIT; DROP ..." would leave the read-only transaction. A cursor holds
# one statement, which cannot end a transaction, and it keeps a large answer out of memory.
OPEN_CURSOR = """
    SET TRANSACTION READ ONLY;
    SET LOCAL search_path = footpath;
    SET LOCAL cursor_tuple_fraction = 1;
    SELECT set_config('footpath.query', %s, true);
    DO $$
    DECLARE answer refcursor := 'answer';
    BEGIN OPEN answer NO SCROLL FOR EXECUTE current_setting('footpath.query'); END $$
"""
EVERY_TYPE_AS_TEXT = extensions.new_type(
    tuple(extensions.string_types), "AS_TEXT", lambda value, _: value
)


@dataclass(frozen=True)
class Answer:
    columns: list[str]
    rows: Iterator[tuple[Any, ...]]


def is_embedded() -> bool:
    return not os.environ.get("FOOTPATH_DATABASE_URL")


def analyst_engine() -> Engine:
    """The embedded Postgres's owner is a superuser, so queries there come in as the reader."""
    engine = connect()
    if not is_embedded():
        return engine
    return create_engine(engine.url.set(username=reader_role(engine)), poolclass=NullPool)


@contextmanager
def ask(
    engine: Engine, query: str, values: Mapping[str, object] | None = None, as_text: bool = False
) -> Iterator[Answer]:
    """Run one statement, with `%(name)s` for each value. `as_text` gives what psql would print."""
    connection = engine.raw_connection()
    try:
        cursor: Any = connection.cursor()
        cursor.execute(OPEN_CURSOR, [cursor.mogrify(query, values or None).decode()])
        if as_text:
            extensions.register_type(EVERY_TYPE_AS_TEXT, cursor)
        first = _fetch(cursor)
        later = chain.from_iterable(iter(lambda: _fetch(cursor), []))
        yield Answer([column.name for column in cursor.description], chain(first, later))
    except psycopg2.Error as error:
        raise FootpathError(_explain(error)) from None
    finally:
        connection.close()  # Rolls back.


def _fetch(cursor: Any) -> list[tuple[Any, ...]]:
    cursor.execute(f"FETCH {ROWS_AT_A_TIME} FROM answer")
    while cursor.connection.notices:
        log.warning(" ".join(cursor.connection.notices.pop(0).split()))
    return cursor.fetchall()


def _explain(error: psycopg2.Error) -> str:
    message = error.diag.message_primary or str(error).strip()
    if error.pgcode in ("42P11", "25001", "25006") or "data-modifying" in message:
        return "Queries are read-only, and run one at a time: give a single SELECT."
    if error.pgcode == "22023":  # An argument that a function refused, in its own words.
        return message
    hint = error.diag.message_hint
    if not hint and error.pgcode in ("42P01", "42501"):
        hint = "To list what there is: SELECT DISTINCT name FROM footpath.reference"
    return "\n".join(filter(None, [f"The query failed: {message}", hint]))
