"""The cross-site DAG: compares the sites whenever any of them announces a day."""

from typing import TYPE_CHECKING, Any

from airflow.sdk import DAG, AssetAny, Context, FixedKeyMapper, PartitionedAssetTimetable

from footpath.orchestration.deployment import Deployment
from footpath.orchestration.naming import OVERVIEW_DAG
from footpath.orchestration.operator import FootpathOperator
from footpath.orchestration.site_dag import site_asset
from footpath.settings.operations import Operations

if TYPE_CHECKING:
    from sqlalchemy import Engine

DOC = """\
### All sites side by side

Runs when any site announces a day, so a broken site does not hold it up. For each site's latest
day, its log and its XCom give the visits, the mean of the seven days before, the share of robots
and the most frequent path.
"""
COMPARISON = """
WITH latest AS (SELECT site, max(day) AS day FROM footpath.patterns GROUP BY site)
SELECT site, day::text, counted.*, top.pages AS top_path
FROM latest,
LATERAL (
    SELECT count(*) FILTER (WHERE v.day = latest.day AND NOT is_robot) AS visits,
           count(*) FILTER (WHERE v.day < latest.day AND NOT is_robot)
               / nullif(count(DISTINCT v.day) FILTER (WHERE v.day < latest.day), 0) AS usual_visits,
           round(avg(is_robot::int) FILTER (WHERE v.day = latest.day), 3)::float AS robot_share
    FROM footpath.visits v
    WHERE v.site = latest.site AND v.day BETWEEN latest.day - 7 AND latest.day
) AS counted,
LATERAL (
    SELECT pages FROM footpath.patterns p WHERE (p.site, p.day) = (latest.site, latest.day)
    ORDER BY length > 1 DESC, window_days, visits DESC, pages LIMIT 1
) AS top
ORDER BY visits DESC, site
"""


class CompareOperator(FootpathOperator):
    def work(self, engine: "Engine", context: Context) -> list[dict[str, Any]]:
        from footpath.warehouse.connection import query

        with engine.connect() as db:
            rows = [row._asdict() for row in query(db, COMPARISON)]
        for row in rows:
            self.log.info("%s", ", ".join(f"{name} {value!r}" for name, value in row.items()))
        return rows


def overview_dag(deployment: Deployment, site_names: list[str]) -> DAG:
    # One key for all days, so that a year of announcements makes one run, not 365.
    timetable = PartitionedAssetTimetable(
        assets=AssetAny(*map(site_asset, site_names)),
        default_partition_mapper=FixedKeyMapper("latest"),
    )
    if hasattr(timetable, "batch_asset_events"):  # Airflow 3.3 always batches them.
        timetable.batch_asset_events = True
    dag = DAG(
        OVERVIEW_DAG,
        description="Compares the sites",
        doc_md=DOC,
        tags={"footpath"},
        schedule=timetable,
        max_active_runs=1,
        is_paused_upon_creation=False,
    )
    CompareOperator(
        task_id="compare_sites", dag=dag, deployment=deployment, operations=Operations()
    )
    return dag
