from datetime import UTC, datetime, timedelta

import pytest

from footpath.deletion.removal import TABLES
from footpath.settings.file import load_sites
from tests.logs import line
from tests.machine import views

TODAY = datetime.now(UTC).replace(hour=12, minute=0, second=0, microsecond=0)
SETTINGS = {"patterns": {"windows": [1, 7]}, "sessions": {"method": "page-stay"}}


def visits(days_ago, clients=range(1, 6)):
    return [
        line(page, TODAY - timedelta(days=days_ago, seconds=-30 * step), f"203.0.113.{client}")
        for client in clients
        for step, page in enumerate(["/", "/a", "/b"])
    ]


LINES = [text for days_ago in (6, 5, 2, 1) for text in visits(days_ago)]


@pytest.fixture
def count(cli, add_site, query):
    add_site("shop", LINES, **SETTINGS)
    cli("run", "shop")
    return lambda view: query(f"SELECT count(*) FROM footpath.{view} WHERE site = 'shop'")[0][0]


def test_forget_is_a_dry_run_then_final(cli, count, add_site, engine, query):
    before = views(engine)
    assert "Would remove 12 requests" in cli("forget", "203.0.113.2").output
    assert views(engine) == before
    cli("forget", "203.0.113.2", "--confirm")
    assert (count("requests"), count("visits"), count("paths")) == (48, 16, 16)
    assert query("SELECT max(visits) FROM footpath.latest_patterns") == [(16,)]
    # New lines, and a setting that has the old ones loaded again.
    add_site("shop", [*LINES, *visits(3, [2, 3])], pages={"keep_query": "q"}, **SETTINGS)
    cli("run", "shop")
    assert (count("requests"), count("visits")) == (51, 17)


def test_retention_keeps_aggregates_and_never_recomputes_them(cli, count, add_site, engine):
    before = views(engine)
    add_site("shop", retention={"days": 3}, **SETTINGS)
    assert "Would remove 30 requests of 2 days" in cli("prune", "shop").output
    assert count("requests") == 60
    cli("prune", "shop", "--confirm")
    assert (count("requests"), count("visits"), count("paths")) == (30, 10, 10)
    assert cli("run", "shop").output.count("Nothing was stale") == 5
    changed = SETTINGS | {"patterns": {"min_visits": 1}, "pages": {"keep_query": "q"}}
    add_site("shop", [*LINES, *visits(6, [9])], retention={"days": 3}, **changed)
    cli("run", "shop", "--recompute")
    assert (count("requests"), count("visits")) == (30, 10)
    after = views(engine)
    for view in ("patterns", "daily_traffic", "daily_pages", "profiles"):
        assert after[view] == before[view]


def test_a_removed_site_leaves_no_row_and_spares_the_others(cli, count, add_site, engine, query):
    before = views(engine)
    add_site("blog", LINES)
    cli("run", "blog")
    assert "Would remove site blog with its 60 requests" in cli("site", "remove", "blog").output
    assert list(load_sites().sites) == ["shop", "blog"]
    cli("site", "remove", "blog", "--confirm")
    assert list(load_sites().sites) == ["shop"] and views(engine) == before
    for (table,) in query(TABLES):
        assert query(f"SELECT * FROM {table} WHERE site_id NOT IN (SELECT id FROM sites)") == []
    assert "no site named blog" in cli("site", "remove", "blog", fails=True).output
