from concurrent.futures import ThreadPoolExecutor

import pytest

from footpath.errors import FootpathError
from footpath.warehouse.connection import connect, query
from footpath.warehouse.key import checked_key
from footpath.warehouse.sites import register


def test_first_starts_at_once_migrate_once(new_database, home):
    url = new_database(empty=True).replace("postgresql+psycopg2", "postgres")
    with ThreadPoolExecutor(3) as pool:
        engines = list(pool.map(connect, [url] * 3))
    with engines[0].connect() as db:
        assert query(db, "SELECT count(*) FROM installed_views") == [(1,)]


def test_changed_views_keep_the_views_that_users_built_on_them(query):
    query("CREATE VIEW public.mine AS SELECT * FROM footpath.days")
    query("UPDATE installed_views SET digest = 'older'")
    connect()
    assert query("SELECT count(*) FROM public.mine") == [(0,)]
    assert query("SELECT digest FROM installed_views") != [("older",)]


def test_a_newer_warehouse_is_refused(query):
    query("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(FootpathError, match=r"format 9999.*Upgrade Footpath"):
        connect()


def test_a_wrong_url_is_refused_without_showing_it():
    with pytest.raises(FootpathError, match="must look like") as refusal:
        connect("mysql://me:secret@localhost/db")
    assert "secret" not in str(refusal.value)


def test_a_lost_or_changed_key_is_an_error(engine, add_site, home, monkeypatch):
    first, second = (register(engine, add_site(name)) for name in ("first", "second"))
    key, saved = checked_key(engine, first), (home / "key").read_text()
    assert (home / "key").stat().st_mode & 0o777 == 0o600
    (home / "key").unlink()
    with pytest.raises(FootpathError, match="is missing"):
        checked_key(engine, second)
    monkeypatch.setenv("FOOTPATH_KEY", "another key of some length")
    with pytest.raises(FootpathError, match="not the key"):
        checked_key(engine, second)
    monkeypatch.setenv("FOOTPATH_KEY", saved.strip())
    assert checked_key(engine, second) == key
