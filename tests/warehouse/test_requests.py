from collections import Counter

import numpy as np
import pytest

from footpath.algorithms.requests import DTYPES, Requests
from footpath.warehouse import requests as store
from footpath.warehouse.sites import register
from footpath.warehouse.traffic import Traffic

START = 1_772_409_600  # 2026-03-02, 00:00 UTC.
END = START + 3 * 86_400


def random_requests(seed, count=5000):
    random = np.random.default_rng(seed)
    columns = {name: random.integers(0, 9, count).astype(dtype) for name, dtype in DTYPES.items()}
    columns["at"] = random.integers(START, END, count)
    columns["visitor"] = random.integers(-(2**63), 2**63, 300)[random.integers(0, 300, count)]
    return Requests(**columns)


def rows(*parts):
    return Counter(zip(*(c.tolist() for c in vars(Requests.concat(parts)).values()), strict=True))


@pytest.fixture
def db(engine, add_site, monkeypatch):
    monkeypatch.setattr(store, "BLOCK_REQUESTS", 100)
    monkeypatch.setattr(store, "SLICE_REQUESTS", 1000)
    assert register(engine, add_site(timezone="Asia/Kathmandu")) == 1
    with engine.connect() as connection:
        yield connection


def test_slices_hold_each_request_once_and_whole_visitors(db):
    stored = random_requests(1)
    store.add(db, 1, 7, stored)
    start, end = START + 50_000, START + 200_000
    slices = list(store.slices(db, 1, start, end))
    assert len(slices) == 3
    assert rows(*slices) == rows(stored.take((stored.at >= start) & (stored.at < end)))
    assert sum(len(set(part.visitor)) for part in slices) == len(
        set(Requests.concat(slices).visitor)
    )


def test_totals_follow_the_content_not_the_history(db):
    kept, other = random_requests(1), random_requests(2)
    store.add(db, 1, 7, kept)
    store.add(db, 1, 8, other)
    store.remove_file(db, 1, 8)
    store.remove_client(db, 1, 3)
    left = kept.take(kept.client != 3)
    store.add(db, 2, 9, left.take(np.arange(len(left))[::-1]))
    assert rows(*store.slices(db, 1, START, END)) == rows(left)
    assert Traffic(db, 1).between(START, END) == Traffic(db, 2).between(START, END)


def test_the_view_files_requests_under_local_days(db):
    stored = random_requests(1)
    store.add(db, 1, 7, stored)
    days = db.exec_driver_sql("SELECT count(*) FROM footpath.requests GROUP BY day ORDER BY day")
    expected = np.bincount((stored.at - START + 20_700) // 86_400).tolist()
    assert days.scalars().all() == expected
    totals = db.exec_driver_sql("SELECT requests FROM footpath.days ORDER BY day")
    assert totals.scalars().all() == expected
