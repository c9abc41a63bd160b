import os
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from footpath import pipeline
from footpath.warehouse.connection import connect
from tests.machine import DAYS, KEY, finish, views, views_of_plain_run, write_logs


@pytest.mark.slow
def test_a_log_that_keeps_vanishing(machine, tmp_path):
    machine.write_sites(shop=write_logs(tmp_path / "logs"))
    log, away = tmp_path / "logs" / f"{DAYS[1]}.log", tmp_path / "away"
    for _ in range(5):
        run = machine.start("run", "shop")
        while run.poll() is None:
            log.rename(away)
            time.sleep(0.001)
            away.rename(log)
            time.sleep(0.001)
        finish(run, fails=bool(run.returncode))
    machine.run("run", "shop")
    assert machine.views() == plain_views(tmp_path)


@pytest.mark.parametrize("fault", ["loop", pytest.param("permissions", marks=pytest.mark.slow)])
def test_a_log_that_cannot_be_read(machine, tmp_path, fault):
    machine.write_sites(shop=write_logs(tmp_path / "logs"))
    log = tmp_path / "logs" / f"{DAYS[1]}.log"
    if fault == "loop":
        log.unlink()
        log.symlink_to(log)
    elif os.geteuid() == 0:
        pytest.skip("root reads any file")
    else:
        log.chmod(0)
    assert log.name in machine.run("run", "shop", fails=True)
    assert log.name in machine.run("status", fails=True)
    log.unlink()
    write_logs(tmp_path / "logs", [DAYS[1]])
    machine.run("run", "shop")
    assert machine.views() == plain_views(tmp_path)


@pytest.mark.slow
def test_two_first_runs_at_once(machine, undisturbed):
    for run in [machine.start("run", "shop") for _ in range(2)]:
        finish(run)
    assert machine.views() == undisturbed


def test_ten_days_at_once(add_site, engine, new_database, tmp_path, monkeypatch):
    monkeypatch.setenv("FOOTPATH_KEY", KEY)
    days = [date(2026, 3, day) for day in range(22, 32)]
    site = add_site("shop", **write_logs(tmp_path / "logs", days))
    plain = connect(new_database())
    pipeline.run(plain, site)
    with ThreadPoolExecutor(len(days)) as pool:
        list(pool.map(lambda day: pipeline.run(engine, site, day, day), reversed(days)))
    assert views(engine) == views(plain)


def plain_views(folder):
    return views_of_plain_run(folder / "plain", write_logs(folder / "logs", days=[]))
