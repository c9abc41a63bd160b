"""One real Airflow, from `footpath up` to `footpath down`. The tests run in order."""

import json
import socket

import pytest
import yaml

from tests.machine import (
    DAYS,
    Machine,
    eventually,
    example,
    free_port,
    views_of_plain_run,
    write_logs,
)

NOTIFIER = """
from airflow.sdk import BaseNotifier

class ToFile(BaseNotifier):
    template_fields = ("text",)

    def __init__(self, file, text):
        super().__init__()
        self.file, self.text = file, text

    def notify(self, context):
        with open(self.file, "a") as file:
            print(self.text, file=file)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("airflow")


@pytest.fixture(scope="module")
def machine(folder):
    with Machine(folder) as machine:
        shop = write_logs(folder / "logs")
        machine.write_sites(
            shop=shop | {"operations": {"retries": 0}}, typo={"logs": "x", "timezon": "UTC"}
        )
        machine.instance.user_dags.mkdir(mode=0o700)
        (machine.instance.user_dags / "mine.py").write_text(
            example("airflow.md").replace("/blog", "/shop")
        )
        (folder / "to_file.py").write_text(NOTIFIER)
        machine.environment["AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION"] = "False"
        machine.environment["PYTHONPATH"] = str(folder)
        arguments = {"file": str(folder / "told"), "text": "{{ footpath_message }}"}
        notifiers = [{"notifier": "to_file.ToFile", "arguments": arguments}]
        (machine.home / "notifiers.yaml").write_text(yaml.safe_dump(notifiers))
        yield machine


@pytest.fixture(scope="module")
def airflow(machine):
    return machine.up()


def ended_runs(airflow, dag):
    """Waits until the DAG has runs, and all have ended."""

    def ended():
        runs = airflow.list(f"dags/{dag}/dagRuns", "dag_runs", order_by="id")
        return all(run["state"] in ("success", "failed") for run in runs) and runs

    return eventually(ended)


def announced(airflow):
    return sorted(e["partition_key"] for e in airflow.list("assets/events", "asset_events"))


def told(folder):
    return (folder / "told").read_text() if (folder / "told").exists() else ""


def test_before_the_start_errors_name_the_cause(machine):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in machine.run("up", "--port", taken.getsockname()[1], fails=True)
    backfill = ("backfill", "shop", "--from", DAYS[0], "--to")
    assert "footpath up" in machine.run(*backfill, DAYS[0], fails=True)
    assert "future" in machine.run(*backfill, "2999-01-01", fails=True)


def test_only_loopback_listens_and_secrets_are_private(machine, airflow):
    sockets = [c for p in machine.processes() if p.is_running() for c in p.net_connections()]
    listening = {tuple(c.laddr) for c in sockets if c.status == "LISTEN"}
    assert listening == {("127.0.0.1", machine.instance.port)}
    for name in ("passwords.json", "secrets.json", "airflow.cfg"):
        assert (machine.instance.folder / name).stat().st_mode & 0o077 == 0
    assert machine.instance.url in machine.run("up")
    assert "already runs" in machine.run("up", "--port", free_port(), fails=True)


def test_the_scheduled_run_refreshes_and_announces_every_stale_day(machine, airflow, folder):
    assert [run["state"] for run in ended_runs(airflow, "footpath_shop")] == ["success"]
    entry = write_logs(folder / "logs")
    assert machine.views() == views_of_plain_run(folder / "plain", entry)
    assert announced(airflow) == list(DAYS)


def test_a_bad_site_fails_once_by_name_and_holds_up_nobody(airflow, folder):
    (run,) = ended_runs(airflow, "footpath_typo")
    ingest = airflow.call(
        "GET", f"dags/footpath_typo/dagRuns/{run['dag_run_id']}/taskInstances/ingest"
    )
    assert (ingest["state"], ingest["try_number"]) == ("failed", 1)
    eventually(lambda: "site typo: timezon is not a setting" in told(folder))
    assert "site typo" in json.dumps(airflow.list("importErrors", "import_errors"))
    overview = ended_runs(airflow, "footpath.overview")[-1]
    xcom = f"dags/footpath.overview/dagRuns/{overview['dag_run_id']}/taskInstances/compare_sites"
    (row,) = airflow.call("GET", f"{xcom}/xcomEntries/return_value")["value"]
    assert (row["site"], row["day"], row["visits"]) == ("shop", DAYS[-1], 60)
    assert {run["partition_key"] for run in ended_runs(airflow, "export")} == set(DAYS)
    others = {"footpath.upkeep", "footpath.overview", "footpath_shop", "footpath_typo", "export"}
    assert {dag["dag_id"] for dag in airflow.list("dags", "dags")} == others


def test_a_backfill_of_a_paused_dag_crosses_a_clock_change_and_a_gap(machine, airflow, folder):
    late = write_logs(folder / "late", [DAYS[1]], visits=7)
    (folder / "late" / f"{DAYS[1]}.log").rename(folder / "logs" / "late.log")
    airflow.call("PATCH", "dags/footpath_shop", {"is_paused": True})
    output = machine.run("backfill", "shop", "--from", DAYS[1], "--to", DAYS[2], "--backwards")
    assert "Days with a log: 2 of 3" in output
    days = [run["partition_key"] for run in ended_runs(airflow, "footpath_shop")[1:]]
    assert days == ["2026-03-31", "2026-03-30", "2026-03-29"]
    assert announced(airflow) == sorted([*DAYS, *DAYS[1:]])
    entry = late | {"logs": str(folder / "logs" / "*.log")}
    assert machine.views() == views_of_plain_run(folder / "plain-again", entry)


def test_upkeep_tells_about_sites_that_need_attention(airflow, folder):
    airflow.call("POST", "dags/footpath.upkeep/dagRuns", {"logical_date": None})
    assert ended_runs(airflow, "footpath.upkeep")[-1]["state"] == "failed"
    assert "typo needs attention" in told(folder)


@pytest.mark.slow
def test_the_trigger_form_recomputes_one_day(machine, airflow):
    ended_runs(airflow, "footpath_shop")
    before, views = announced(airflow), machine.views()
    form = {"logical_date": None, "conf": {"day": DAYS[0], "recompute": True}}
    airflow.call("POST", "dags/footpath_shop/dagRuns", form)
    assert ended_runs(airflow, "footpath_shop")[-1]["state"] == "success"
    assert announced(airflow) == sorted([*before, DAYS[0]])
    assert machine.views() == views


@pytest.mark.slow
def test_a_failed_check_stops_its_day_without_a_retry(machine, airflow, folder):
    write_logs(folder / "logs", ["2026-04-01"])
    log = folder / "logs" / "2026-04-01.log"
    log.write_text(log.read_text().replace(" 200 512", " ??? 512", 250))
    output = machine.run(
        "backfill", "shop", "--from", "2026-04-01", "--to", "2026-04-01", fails=True
    )
    assert "1 of 1 days failed" in output
    run = ended_runs(airflow, "footpath_shop")[-1]["dag_run_id"]
    tasks = airflow.list(f"dags/footpath_shop/dagRuns/{run}/taskInstances", "task_instances")
    states = {task["task_id"]: (task["state"], task["try_number"]) for task in tasks}
    assert (states["validate"], states["sessionize"]) == (("failed", 1), ("upstream_failed", 0))
    eventually(lambda: "2026-04-01 failed the critical check" in told(folder))


def test_down_leaves_no_process(machine, airflow):
    assert machine.processes()
    machine.run("down")
    assert not machine.processes()
