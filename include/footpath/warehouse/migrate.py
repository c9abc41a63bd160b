"""Brings a warehouse up to this release: tables by Alembic, then views and functions."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from sqlalchemy import Connection, Engine, text

from footpath import resources
from footpath.errors import FootpathError
from footpath.warehouse.locks import lock

OLDEST_POSTGRES = 15


def migrate(engine: Engine) -> None:
    """All in one transaction, so that an interrupted migration leaves no trace."""
    sql = resources.folder("sql")
    revisions = sorted(path.name[:4] for path in sql.glob("migrations/versions/*.py"))
    views = [*sql.glob("views/*.sql"), *sql.glob("functions/*.sql")]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(views))).hexdigest()
    with engine.begin() as db:
        if _installed(db) == (revisions[-1], digest):
            return
    with engine.begin() as db:
        lock(db, "migrate")
        revision, installed_digest = _installed(db)
        if revision not in (None, *revisions):
            raise FootpathError(
                f"The warehouse has format {revision}, and this Footpath knows formats up to "
                f"{revisions[-1]}. Upgrade Footpath; the warehouse was not changed."
            )
        if revision != revisions[-1]:
            _upgrade_tables(db, sql / "migrations")
        if installed_digest != digest:
            run_scripts(db, views)
            db.execute(text("DELETE FROM installed_views"))
            db.execute(text("INSERT INTO installed_views VALUES (:digest)"), {"digest": digest})


def run_scripts(db: Connection, scripts: Iterable[Path]) -> None:
    """Run .sql files in the order of their names."""
    for script in sorted(scripts, key=lambda path: path.name):
        db.exec_driver_sql(script.read_text("utf-8"), execution_options={"no_parameters": True})


def _installed(db: Connection) -> tuple[str | None, str | None]:
    catalog = "FROM pg_tables WHERE (schemaname, tablename) = ('footpath_data', 'alembic_version')"
    if not db.scalar(text(f"SELECT count(*) {catalog}")):
        return None, None
    return (
        db.scalar(text("SELECT version_num FROM alembic_version")),
        db.scalar(text("SELECT digest FROM installed_views")),
    )


def _upgrade_tables(db: Connection, migrations: Path) -> None:
    from alembic import command
    from alembic.config import Config

    version = int(db.execute(text("SHOW server_version_num")).scalar_one()) // 10_000
    if version < OLDEST_POSTGRES:
        raise FootpathError(f"Footpath needs PostgreSQL {OLDEST_POSTGRES} or later, not {version}.")
    # IF NOT EXISTS would need the right to create schemas even where an administrator made them.
    for schema in ("footpath_data", "footpath"):
        if not db.scalar(
            text("SELECT count(*) FROM pg_namespace WHERE nspname = :s"), {"s": schema}
        ):
            db.exec_driver_sql(f"CREATE SCHEMA {schema}")
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    command.upgrade(config, "head")
