"""The daily DAG that applies retention, and tells people about sites that need attention."""

from datetime import timedelta
from typing import TYPE_CHECKING, Any

from airflow.sdk import DAG, Context, CronTriggerTimetable

from footpath.errors import FootpathError
from footpath.orchestration import notifiers
from footpath.orchestration.deployment import Deployment
from footpath.orchestration.naming import UPKEEP_DAG
from footpath.orchestration.operator import FootpathOperator
from footpath.settings.file import load_sites
from footpath.settings.operations import Operations

if TYPE_CHECKING:
    from sqlalchemy import Engine

# A site's own daily run may be refreshing its stale days, or be about to.
GRACE = timedelta(hours=26)
DOC = """\
### Upkeep

- `apply_retention` removes visitor-level rows that are older than a site's `retention.days`.
- `watch_sites` notifies about each site with bad settings, a log that cannot be loaded, a failed
  critical check, stale days that no run is refreshing, or no new requests for
  `operations.quiet_days`. It fails if there is any.
"""


class RetentionOperator(FootpathOperator):
    def work(self, engine: "Engine", context: Context) -> None:
        from footpath.deletion import retention

        faults = []
        for site in load_sites(self.deployment.sites_file).sites.values():
            if site.retention.days:
                try:
                    self.log.info("%s: %s", site.name, retention.apply(engine, site))
                except Exception as error:  # One site's fault must not keep the others' old data.
                    self.log.error("%s: %s", site.name, error)
                    faults.append(error)
        if faults:
            raise faults[0]


class WatchOperator(FootpathOperator):
    has_notified = False

    def work(self, engine: "Engine", context: Context) -> None:
        from footpath.orchestration.health import examine

        sites = examine(engine, load_sites(self.deployment.sites_file), GRACE)
        ailing = [health for health in sites if health.problems]
        self.log.info("Sites: %d, of which %d need attention", len(sites), len(ailing))
        for health in ailing:
            message = f"{health.site} needs attention. {' '.join(health.problems)}"
            self.log.warning("%s", message)
            self.notify(context, health.site, message)
        notifiers.check(self.deployment.notifiers_file)
        if ailing:
            self.has_notified = True
            raise FootpathError(f"Need attention: {', '.join(health.site for health in ailing)}")

    def report_failure(self, context: Context) -> None:
        if not self.has_notified:
            super().report_failure(context)


def upkeep_dag(deployment: Deployment) -> DAG:
    dag = DAG(
        UPKEEP_DAG,
        description="Applies retention, and watches the sites",
        doc_md=DOC,
        tags={"footpath"},
        schedule=CronTriggerTimetable("0 6 * * *", timezone="UTC"),
        catchup=False,
        max_active_runs=1,
        is_paused_upon_creation=False,
    )
    shared: dict[str, Any] = {"dag": dag, "deployment": deployment, "operations": Operations()}
    RetentionOperator(task_id="apply_retention", **shared)
    WatchOperator(task_id="watch_sites", **shared)
    return dag
