"""Postgres advisory locks. They end with their connection, so none is ever left behind."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Engine, text


def lock(db: Connection, *name: object) -> None:
    """Wait for the lock, and hold it until the transaction ends."""
    _call(db, "pg_advisory_xact_lock", name)


@contextmanager
def locked(engine: Engine, *name: object) -> Iterator[Connection]:
    """A connection that holds the lock across transactions, with none open yet."""
    with engine.connect() as db:
        try:
            _call(db, "pg_advisory_lock", name)
            db.commit()
            yield db
            db.rollback()
            _call(db, "pg_advisory_unlock", name)
        except BaseException:
            db.invalidate()
            raise


def _call(db: Connection, function: str, name: tuple[object, ...]) -> None:
    words = " ".join(map(str, ("footpath", *name)))
    db.execute(text(f"SELECT {function}(hashtextextended(:name, 0))"), {"name": words})
