"""Faults in the middle of a backfill through a real scheduler."""

import psutil
import pytest

from footpath.orchestration.local import processes
from tests.machine import DAYS, eventually, finish, views_of_plain_run

pytestmark = pytest.mark.slow


def leader(machine, service):
    return min(processes.find(machine.instance, service), key=psutil.Process.create_time)


def kill_scheduler(machine):
    leader(machine, "scheduler").kill()


def kill_postgres(machine):
    pid_file = machine.home / "postgres" / "data" / "postmaster.pid"
    psutil.Process(int(pid_file.read_text().split()[0])).kill()


def cut_the_power(machine):
    processes.end(machine.instance)
    kill_postgres(machine)
    machine.run("up")


def start_empty(machine, entry):
    """Airflow with no results yet, and its first scheduled run over."""
    quick = {"operations": {"retry_seconds": 1}}
    machine.write_sites(shop=entry | quick | {"logs": "none-yet/*", "operations": {"retries": 0}})
    airflow = machine.up()
    ended = {"state": ["success", "failed"]}
    eventually(lambda: airflow.list("dags/footpath_shop/dagRuns", "dag_runs", **ended))
    machine.write_sites(shop=entry | quick)
    eventually(lambda: airflow.call("GET", "dags/footpath_shop/tasks/ingest")["retries"])
    return airflow


@pytest.mark.parametrize("fault", [kill_scheduler, kill_postgres, cut_the_power])
def test_a_backfill_finishes_by_itself(machine, entry, undisturbed, fault):
    airflow = start_empty(machine, entry)
    command = ("backfill", "shop", "--from", DAYS[0], "--to", DAYS[-1])
    backfill = machine.start(*command)
    running = {"state": "running", "task_id": "validate"}
    tasks = "dags/footpath_shop/dagRuns/~/taskInstances"
    eventually(lambda: airflow.list(tasks, "task_instances", **running), pause=0.2)
    fault(machine)
    if fault is cut_the_power:
        backfill.kill()
        backfill.communicate()
        backfill = machine.start(*command)
    finish(backfill)
    assert machine.views() == undisturbed


def test_a_real_sites_backfill_gives_the_views_of_a_plain_run(machine, shared, tmp_path):
    entry = {
        "logs": str(shared / "company-site" / "*"),
        "hosts": ["www.hurence.com", "hurence.com"],
        "timezone": "Europe/Paris",
    }
    start_empty(machine, entry)
    output = machine.run(
        "backfill", "shop", "--from", "2013-10-13", "--to", "2013-11-10", "--parallel", 10
    )
    assert "Days with a log: 23 of 29" in output
    assert machine.views() == views_of_plain_run(tmp_path / "plain", entry)
