"""One site's daily DAG: a task for each stage of the pipeline."""

import re

from airflow.sdk import DAG, Asset, CronPartitionTimetable, Param

from footpath.orchestration.deployment import Deployment
from footpath.orchestration.naming import asset_name, dag_id
from footpath.orchestration.stage_operator import StageOperator
from footpath.pipeline import STAGES
from footpath.settings.operations import Operations
from footpath.settings.site import Site

DOC = """\
### {name}

Turns the site's server logs into visits, paths, patterns, profiles and their accuracy. Days follow
the clock of `{timezone}`.

- A **scheduled run** computes yesterday, and every other day that has gone stale.
- A **backfill** computes each of its days, and the earlier days that those rest on.
- A **triggered run** computes the `day` that you give, or else every stale day.

Results that are up to date are left alone unless you switch on `recompute`. Each day that was
refreshed is announced on the asset `{asset}`, with the day as its partition key.
"""


def site_asset(name: str) -> Asset:
    return Asset(asset_name(name), group="footpath")


def site_dag(deployment: Deployment, site: Site) -> DAG:
    doc = DOC.format(name=site.name, timezone=site.timezone, asset=asset_name(site.name))
    return _dag(deployment, site.name, site.timezone, site.operations, doc, "site")


def bad_site_dag(deployment: Deployment, name: str, error: str) -> DAG:
    """Keeps the site's history and asset in sight. Its runs fail with the error, and notify."""
    doc = f"### This site's settings are bad\n\n    {' '.join(error.split())}"
    return _dag(deployment, name, "UTC", Operations(), doc, "bad settings")


def can_name_a_dag(name: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z0-9_.-]{1,100}", name)) and ".." not in name


def _dag(
    deployment: Deployment, name: str, timezone: str, operations: Operations, doc: str, tag: str
) -> DAG:
    dag = DAG(
        dag_id(name),
        description=f"Paths, patterns and profiles of {name}",
        doc_md=doc,
        tags={"footpath", tag},
        schedule=CronPartitionTimetable(
            f"0 {operations.hour} * * *",
            timezone=timezone,
            run_offset=-1,
            run_immediately=True,
            key_format="%Y-%m-%d",
        ),
        catchup=False,
        max_active_runs=2,
        is_paused_upon_creation=False,
        params={
            "day": Param(
                None,
                type=["null", "string"],
                format="date",
                title="Day",
                description="Leave it empty for every stale day.",
            ),
            "recompute": Param(
                False,
                type="boolean",
                title="Recompute",
                description="Also redo results that are up to date.",
            ),
        },
    )
    for stage in STAGES:
        task = StageOperator(
            dag=dag,
            deployment=deployment,
            operations=operations,
            site_name=name,
            stage=stage,
            outlets=[site_asset(name)] if stage is STAGES[-1] else [],
        )
        task.set_upstream([dag.task_dict[earlier] for earlier in stage.after])
    return dag
