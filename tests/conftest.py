"""Every test that needs a warehouse gets a database of its own on one real Postgres."""

import os
import secrets
import shutil
from pathlib import Path

import pytest
import sqlalchemy
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from footpath.cli.main import main
from footpath.settings import editing
from footpath.settings.file import load_site
from footpath.warehouse.connection import connect
from footpath.warehouse.embedded import server

SHARED = Path(__file__).parents[2] / "shared" / "data"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# The tests must never reach the home or the warehouse of whoever runs them.
for variable in [name for name in os.environ if name.startswith(("FOOTPATH_", "AIRFLOW"))]:
    del os.environ[variable]


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """A function that makes a database, migrated unless `empty`, and returns its URL."""
    folder = tmp_path_factory.mktemp("postgres")
    server.start(folder)
    admin = sqlalchemy.create_engine(server.url(folder, "postgres"), isolation_level="AUTOCOMMIT")

    def make(empty=False):
        name = f"test_{secrets.token_hex(6)}"
        with admin.connect() as db:
            db.exec_driver_sql(f"CREATE DATABASE {name} {'' if empty else 'TEMPLATE footpath'}")
        return server.url(folder, name).render_as_string(hide_password=False)

    try:
        with admin.connect() as db:  # The tests of crashes have servers of their own.
            db.exec_driver_sql("ALTER SYSTEM SET fsync = off")
            db.exec_driver_sql("SELECT pg_reload_conf()")
        connect(server.url(folder)).dispose()
        yield make
    finally:
        admin.dispose()
        server.stop(folder)


@pytest.fixture
def home(tmp_path, monkeypatch, new_database):
    engines = set()

    def note(connection):
        engines.add(connection.engine)

    monkeypatch.setenv("FOOTPATH_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("FOOTPATH_DATABASE_URL", new_database())
    sqlalchemy.event.listen(sqlalchemy.Engine, "engine_connect", note)
    yield tmp_path / "home"
    sqlalchemy.event.remove(sqlalchemy.Engine, "engine_connect", note)
    for engine in engines:
        engine.dispose()


@pytest.fixture
def engine(home):
    return connect()


@pytest.fixture
def query(engine):
    """Runs SQL with `:name` parameters, and returns the rows."""

    def run(sql, **parameters):
        with engine.begin() as db:
            result = db.execute(sqlalchemy.text(sql), parameters)
            return result.all() if result.returns_rows else []

    return run


@pytest.fixture
def cli(home):
    """Runs a command in this process. It must succeed, unless `fails`; then it must fail."""

    def run(*arguments, fails=False, **options):
        result = CliRunner().invoke(main, list(map(str, arguments)), **options)
        assert (result.exit_code != 0) == fails, result.output
        assert "Error: Unexpected" not in result.output, result.output
        return result

    return run


@pytest.fixture
def add_site(home, tmp_path):
    """Adds or replaces a site. Its logs are in `tmp_path / name`; `lines` become access.log."""

    def add(name="site", lines=None, **entry):
        folder = tmp_path / name
        folder.mkdir(exist_ok=True)
        if lines is not None:
            (folder / "access.log").write_text("".join(f"{line}\n" for line in lines))
        entry["logs"] = str(entry.get("logs", folder / "*"))
        editing.add_site(name, entry, replace=True)
        return load_site(name)

    return add


@pytest.fixture(scope="module")
def context():
    """A browser for a module's tests. No longer, as its event loop would upset other modules."""
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_context()


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the real logs in ../shared/data")
    return SHARED
