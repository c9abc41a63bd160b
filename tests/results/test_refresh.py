"""The tracking of stale results, on small steps of its own."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest

from footpath.algorithms.requests import DTYPES, Requests
from footpath.results.check import Check
from footpath.results.refresh import make_stale, refresh
from footpath.results.status import read_status
from footpath.results.step import Step, whole_day
from footpath.warehouse import requests
from footpath.warehouse.sites import register

DAYS = [date(2026, 3, 1) + timedelta(n) for n in range(6)]


def check(job):
    count = job.traffic.between(*whole_day(job.site, job.day)).requests
    job.check(Check("lucky", "critical", count != 13, count, f"{count} requests"))
    return {}


def tens(job):
    count = job.traffic.between(*whole_day(job.site, job.day)).requests
    job.save("tens", {"count": np.array(count // 10)})
    if count == 66:
        raise RuntimeError("halfway")
    return {}


def window(job):
    return {"sum": sum(part["count"] for _, part in job.load_days("tens", job.days("tens")))}


def own_day(site, day):
    return [whole_day(site, day)]


STEPS = (
    Step("validate", 1, f"{__name__}:check", requests=own_day, gate=None),
    Step("tens", 1, f"{__name__}:tens", requests=own_day),
    Step("window", 1, f"{__name__}:window", reads=lambda site: {"tens": range(-2, 1)}),
)


@pytest.fixture
def site(add_site):
    return add_site()


@pytest.fixture
def log(engine, site):
    def add(day, count):
        columns = {name: np.zeros(count, dtype) for name, dtype in DTYPES.items()}
        columns["at"] += site.moment(day, 12)
        with engine.begin() as db:
            requests.add(db, register(engine, site), 1, Requests(**columns))

    for day in DAYS:
        add(day, 10)
    return add


@pytest.fixture
def run(engine, site, log):
    return lambda *days, steps=STEPS: refresh(engine, site, steps, steps, *days)


@pytest.fixture
def sums(query):
    sql = "SELECT day, summary FROM results WHERE step = 'window' ORDER BY day"
    return lambda: {day.day: summary["sum"] for day, summary in query(sql)}


def test_one_day_brings_its_prerequisites_and_no_more(run, sums):
    assert run(DAYS[4], DAYS[4]) == {"validate": DAYS[2:5], "tens": DAYS[2:5], "window": [DAYS[4]]}
    assert sums() == {5: 3}


def test_unchanged_output_makes_nothing_stale(run, log, engine, site):
    run()
    assert run() == {}
    log(DAYS[1], 1)
    assert read_status(engine, site, STEPS).stale_days == DAYS[1:4]
    assert run() == {"validate": [DAYS[1]], "tens": [DAYS[1]]}
    log(DAYS[1], 10)
    assert run()["window"] == DAYS[1:4]
    assert read_status(engine, site, STEPS).stale_days == []


def test_a_day_that_comes_to_fail_loses_its_results_and_leaves_the_windows(run, log, sums):
    run()
    log(DAYS[2], 3)
    run()
    assert sums() == {1: 1, 2: 2, 4: 2, 5: 2, 6: 3}
    log(DAYS[2], 1)
    run()
    assert sums() == {1: 1, 2: 2, 3: 3, 4: 3, 5: 3, 6: 3}


def test_a_new_version_or_a_request_recomputes(run, engine, site):
    run()
    make_stale(engine, site, STEPS[1:2], DAYS[0], DAYS[0])
    assert run() == {"tens": [DAYS[0]]}
    assert run(steps=(*STEPS[:2], replace(STEPS[2], version=2))) == {"window": DAYS}


def test_days_at_once_compute_each_result_once(run, sums):
    with ThreadPoolExecutor(6) as pool:
        redone = list(pool.map(lambda day: run(day, day), DAYS[::-1]))
    assert sorted(day for one in redone for day in one.get("tens", [])) == DAYS
    assert sums() == {1: 1, 2: 2, 3: 3, 4: 3, 5: 3, 6: 3}


def test_a_step_that_dies_leaves_the_old_result(run, log, query):
    run()
    before = query("SELECT * FROM parts ORDER BY day")
    log(DAYS[0], 56)
    with pytest.raises(RuntimeError, match="halfway"):
        run()
    assert query("SELECT * FROM parts ORDER BY day") == before
