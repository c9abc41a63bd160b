"""The task that runs one stage of one site."""

from datetime import date
from typing import TYPE_CHECKING, Any

from airflow.sdk import Context

from footpath import pipeline
from footpath.errors import CheckFailedError, FootpathError
from footpath.orchestration.operator import FootpathOperator
from footpath.settings.file import load_site
from footpath.settings.site import Site

if TYPE_CHECKING:
    from sqlalchemy import Engine


class StageOperator(FootpathOperator):
    site_name: str

    def __init__(self, *, site_name: str, stage: pipeline.Stage, **kwargs: Any) -> None:
        super().__init__(
            task_id=stage.name,
            doc_md=stage.description,
            on_success_callback=_record_announced if kwargs.get("outlets") else None,
            **kwargs,
        )
        self.site_name = site_name
        self.stage = stage
        self.announced: dict[date, str] = {}

    def work(self, engine: "Engine", context: Context) -> dict[str, Any]:
        site = self.site()
        day = _day_of(context)
        recompute = bool(context["params"]["recompute"])
        # A scheduled run also refreshes the other days that have gone stale.
        only = None if context["dag_run"].run_type == "scheduled" else day
        counts = pipeline.run_stage(engine, site, self.stage, only, only, recompute)
        if self.stage is pipeline.INGEST:
            self._report_ingest(engine, site, counts)
        else:
            redone = ", ".join(f"{step} {days}" for step, days in counts.items())
            self.log.info("Days refreshed: %s", redone or "none was stale")
        if self.stage.name == "validate":
            self._judge(engine, site, day, only)
        if self.outlets:
            self._announce(engine, site, only, context)
        return counts

    def site(self) -> Site:
        return load_site(self.site_name, self.deployment.sites_file)

    def _report_ingest(self, engine: "Engine", site: Site, counts: dict[str, Any]) -> None:
        """One bad file does not stop the others' days. Upkeep tells people about it."""
        from footpath.ingest import outcome

        self.log.info("%s", outcome.describe(counts))
        for problem in outcome.problems(engine, site):
            self.log.error("%s", problem)

    def _judge(self, engine: "Engine", site: Site, day: date | None, only: date | None) -> None:
        """Only the run's own day fails it: one bad day must not stop every later run."""
        from footpath.results.status import failed_checks

        stopping = []
        for check in failed_checks(engine, site, only, only):
            text = f"{check.day} failed the {check.severity} check {check.name}: {check.message}"
            if check.severity == "critical" and check.day == day:
                stopping.append(text)
            elif check.severity == "critical" or check.day == day:
                self.log.warning("%s", text)
        if stopping:
            raise CheckFailedError("\n".join(stopping))

    def _announce(self, engine: "Engine", site: Site, only: date | None, context: Context) -> None:
        from footpath.orchestration import announcements

        self.announced = announcements.pending(engine, site, only)
        self.log.info("Days to announce as asset events: %d", len(self.announced))
        if self.announced:
            context["outlet_events"][self.outlets[0]].add_partitions(list(map(str, self.announced)))
        else:
            self.outlets = []  # Or Airflow would announce the run's day, which may have no log.


def _day_of(context: Context) -> date | None:
    typed = context["dag_run"].partition_key or context["params"]["day"]
    try:
        return date.fromisoformat(typed) if typed else None
    except ValueError:
        raise FootpathError(f"{typed!r} is not a day; write it as YYYY-MM-DD.") from None


def _record_announced(context: Any) -> None:
    """After Airflow has the events: a fault in between announces a day twice, never not at all."""
    from footpath.orchestration import announcements

    task = context["task"]
    if task.announced:
        with task.deployment.warehouse() as engine:
            announcements.record(engine, task.site(), task.announced)
