"""Runs sites' DAGs once, with no scheduler to start."""

import sys
from collections.abc import Sequence

from footpath.home import Home
from footpath.orchestration.local import lifecycle
from footpath.orchestration.local.instance import Instance
from footpath.orchestration.local.runs import SiteRuns
from footpath.orchestration.naming import POOL, dag_id


def run_dags(site_names: Sequence[str]) -> None:
    """One run of each site's DAG, which refreshes every stale day. It shows in Airflow's UI."""
    instance = Instance(Home.locate())
    with instance.exclusively():
        if not lifecycle.is_up(instance):
            instance.prepare()
            instance.run_module("footpath.orchestration.inprocess", *site_names)
            return
    for name in site_names:  # A running scheduler would take the tasks of `dag.test()` anyway.
        SiteRuns(instance, name).trigger_and_wait()


def _test_dags(site_names: Sequence[str]) -> None:
    from footpath.orchestration.dags import build_dags

    dags = build_dags(pool=POOL)
    for name in site_names:
        dag = dags[dag_id(name)]
        for task in dag.tasks:
            task.retries = 0  # Someone is waiting.
        if dag.test(logical_date=None).state != "success":
            sys.exit(f"{dag.dag_id} failed. To see why, run: footpath run {name}")


if __name__ == "__main__":
    _test_dags(sys.argv[1:])
