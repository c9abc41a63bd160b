"""Postgres advisory locks. They end with their connection, so none is ever left behind."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

from sqlalchemy import Connection, Engine, text

Name = tuple[object, ...]


def lock(db: Connection, *name: object) -> None:
    """Wait for the lock, and hold it until the transaction ends."""
    _call(db, "pg_advisory_xact_lock", name)


def locked(engine: Engine, *name: object) -> AbstractContextManager[Connection]:
    """A connection that holds the lock across transactions. What is left open is committed."""
    return _holding(engine, [name])


def ingesting(engine: Engine, site_ids: Iterable[int]) -> AbstractContextManager[Connection]:
    """The same, for changing these sites' requests."""
    # In one order, so that two holders cannot deadlock.
    return _holding(engine, [(site_id, "ingest") for site_id in sorted(site_ids)])


@contextmanager
def _holding(engine: Engine, names: list[Name]) -> Iterator[Connection]:
    with engine.connect() as db:
        try:
            for name in names:
                _call(db, "pg_advisory_lock", name)
            db.commit()
            yield db
            db.commit()
            db.exec_driver_sql("SELECT pg_advisory_unlock_all()")
        except BaseException:
            db.invalidate()
            raise


def _call(db: Connection, function: str, name: Name) -> None:
    words = " ".join(map(str, ("footpath", *name)))
    db.execute(text(f"SELECT {function}(hashtextextended(:name, 0))"), {"name": words})
