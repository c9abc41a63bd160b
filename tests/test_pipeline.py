"""The whole pipeline: results follow from the data, never from the order of runs."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest

from footpath import pipeline
from footpath.warehouse import requests
from footpath.warehouse.connection import connect
from tests.machine import views, write_logs

DAYS = [date(2026, 3, 25) + timedelta(n) for n in (0, 1, 2, 4, 5, 6)]
SETTINGS = {"patterns": {"windows": [1, 3]}, "sessions": {"method": "learned"}}


def results(engine):
    """Files are numbered in the order in which they came, and nothing else may show that."""
    return {name: rows for name, rows in views(engine).items() if name != "log_files"}


@pytest.fixture
def site(add_site, tmp_path):
    return add_site("shop", **write_logs(tmp_path / "logs", list(map(str, DAYS))), **SETTINGS)


@pytest.fixture
def expected(site, new_database):
    engine = connect(new_database())
    pipeline.run(engine, site)
    found = results(engine)
    assert all(found[view] for view in ("visits", "paths", "patterns", "profiles", "accuracy"))
    return found


def test_logs_that_arrive_day_by_day_in_any_order(engine, site, expected, tmp_path):
    waiting = shutil.move(tmp_path / "logs", tmp_path / "waiting")
    (tmp_path / "logs").mkdir()
    for number in (1, 5, 2, 3, 0, 4):
        shutil.move(waiting / f"{DAYS[number]}.log", tmp_path / "logs")
        pipeline.run(engine, site)
    assert results(engine) == expected


def test_all_days_at_once_and_in_many_slices(engine, site, expected, monkeypatch):
    monkeypatch.setattr(requests, "SLICE_REQUESTS", 100)
    with ThreadPoolExecutor(len(DAYS)) as pool:
        list(pool.map(lambda day: pipeline.run(engine, site, day, day), DAYS[::-1]))
    assert results(engine) == expected


def test_settings_changed_and_changed_back(engine, site, expected, add_site):
    entry = {"logs": site.logs[0], "hosts": list(site.hosts)}
    pipeline.run(engine, add_site("shop", **entry, timezone="Pacific/Auckland"))
    pipeline.run(engine, site)
    assert results(engine) == expected


def test_another_key_changes_only_the_visitors(engine, site, expected, monkeypatch):
    monkeypatch.setenv("FOOTPATH_KEY", "quite another key than before")
    pipeline.run(engine, site)
    changed = {view for view, rows in results(engine).items() if rows != expected[view]}
    assert changed == {"requests", "visits", "page_views", "paths"}


def test_nasa_from_log_to_views_and_again(cli, query, shared, tmp_path):
    log = shared / "nasa" / "access.log.gz"
    cli("site", "add", "nasa", "--logs", log, "--timezone", "America/New_York")
    cli("run", "nasa")
    days = query("SELECT CAST(day AS text), count(*) FROM footpath.requests GROUP BY 1 ORDER BY 1")
    assert days == [("1995-07-01", 64_714), ("1995-07-02", 60_265), ("1995-07-03", 75_021)]
    for view in ("quality_checks", "paths", "patterns", "profiles", "profile_links", "accuracy"):
        assert query(f"SELECT count(DISTINCT day) FROM footpath.{view}") == [(3,)]
    top = "SELECT pages FROM footpath.latest_patterns WHERE length = 2 ORDER BY visits DESC LIMIT 1"
    assert all(page.startswith("/shuttle/") for page in query(top)[0].pages)
    cli("report", "nasa", "-o", tmp_path / "nasa.html")
    report = (tmp_path / "nasa.html").read_bytes()
    assert len(report) < 10**7 and report.count(b'<template data-address="#flow?page=/') == 2 * 30
    before = query("SELECT * FROM results ORDER BY day, step")
    assert cli("run", "nasa").output.count("Nothing was stale") == 5
    assert query("SELECT * FROM results ORDER BY day, step") == before
