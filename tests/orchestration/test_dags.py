"""Airflow writes to its home when it is imported, so the DAGs are parsed in another process."""

import json
import subprocess
import sys

import pytest
import yaml

from footpath import resources
from footpath.errors import FootpathError
from footpath.orchestration import dags

PARSE = """
import json, runpy, sys
import airflow.sdk
found = runpy.run_path(sys.argv[1])
described = {
    dag.dag_id: {
        "doc": dag.doc_md,
        "tags": sorted(dag.tags),
        "cron": [str(getattr(dag.timetable, name, "")) for name in ("expression", "timezone")],
        "after": {task.task_id: sorted(task.upstream_task_ids) for task in dag.tasks},
        "limits": [*{(t.owner, t.retries, t.execution_timeout.seconds, t.pool) for t in dag.tasks}],
    }
    for dag in found.values() if isinstance(dag, airflow.sdk.DAG)
}
print(json.dumps({"dags": described, "modules": list(sys.modules)}))
"""


def parse(folder, text):
    (folder / "sites.yaml").write_text(text)
    ended = subprocess.run(
        [sys.executable, "-c", PARSE, resources.folder("dags") / "footpath_sites.py"],
        env={"FOOTPATH_HOME": str(folder), "AIRFLOW_HOME": str(folder / "airflow")},
        capture_output=True,
        text=True,
    )
    assert ended.returncode == 0, ended.stderr
    return json.loads(ended.stdout.splitlines()[-1])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("dags")


@pytest.fixture(scope="module")
def parsed(folder):
    sites = {f"site{number}": {"logs": "*.log"} for number in range(200)}
    operations = {"hour": 5, "owner": "web team", "retries": 1, "timeout_minutes": 2}
    sites["upkeep"] = {"logs": "*.log", "timezone": "Asia/Tokyo", "operations": operations}
    sites["typo"] = {"logs": "*.log", "timezone": "Europe/Pariss"}
    sites["no such id"] = {"logs": "*.log"}
    return parse(folder, yaml.safe_dump({"sites": sites}))


def test_each_site_has_a_dag_of_six_tasks_with_its_own_settings(parsed):
    assert len(parsed["dags"]) == 202 + 2
    dag = parsed["dags"]["footpath_upkeep"]
    assert dag["cron"] == ["0 5 * * *", "Asia/Tokyo"]
    assert dag["limits"] == [["web team", 1, 120, "footpath"]]
    assert dag["after"] == {
        "ingest": [],
        "validate": ["ingest"],
        "sessionize": ["validate"],
        "mine_patterns": ["sessionize"],
        "rebuild_profiles": ["sessionize"],
        "accuracy_report": ["mine_patterns", "rebuild_profiles"],
    }
    assert all(dag["doc"] and "footpath" in dag["tags"] for dag in parsed["dags"].values())


def test_bad_entries_are_reported_by_name(parsed, folder):
    assert "Europe/Pariss" in parsed["dags"]["footpath_typo"]["doc"]
    with pytest.raises(FootpathError, match=r"(?s)site no such id.*site typo"):
        dags.require_good_sites(folder / "sites.yaml")


def test_parsing_touches_no_database_and_imports_nothing_heavy(parsed, folder):
    heavy = {"numpy", "numba", "pandas", "pyarrow", "scipy", "great_expectations", "psycopg2"}
    assert not heavy & set(parsed["modules"])
    assert not (folder / "postgres").exists()


def test_upkeep_outlives_an_unreadable_site_list(tmp_path):
    assert list(parse(tmp_path, "sites: [")["dags"]) == ["footpath.upkeep"]


@pytest.mark.parametrize("installed", ["2.11.0", "3.2.2"])
def test_an_older_airflow_is_refused(monkeypatch, installed):
    monkeypatch.setattr(dags, "version", lambda _: installed)
    with pytest.raises(FootpathError, match=f"Airflow 3.3 or later, and this is {installed}"):
        dags.build_dags()
