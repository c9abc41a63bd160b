"""What needs someone's attention, for `footpath status` and the upkeep DAG."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta

from sqlalchemy import Engine

from footpath import pipeline
from footpath.ingest import outcome
from footpath.results.status import FailedCheck
from footpath.settings.file import SiteList
from footpath.settings.site import Site
from footpath.warehouse.connection import query


@dataclass(frozen=True)
class Health:
    site: str
    last_day_done: date | None = None
    stale_days: list[date] = field(default_factory=list)
    failed_checks: list[FailedCheck] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def examine(engine: Engine, sites: SiteList, grace: timedelta = timedelta(0)) -> list[Health]:
    """Stale days are no problem while the site has computed something within `grace`."""
    found = [Health(name, problems=[error]) for name, error in sites.errors.items()]
    found += [_examine(engine, site, grace) for site in sites.sites.values()]
    return sorted(found, key=lambda health: health.site)


def _examine(engine: Engine, site: Site, grace: timedelta) -> Health:
    status = pipeline.status(engine, site)
    since_result, since_requests = _idle_times(engine, site)
    problems = outcome.problems(engine, site)[: outcome.MOST_LISTED]
    if critical := [check for check in status.failed_checks if check.severity == "critical"]:
        days, last = len({check.day for check in critical}), critical[-1]
        problems.append(
            f"Days stopped by a critical check: {days}. {last.day}, {last.name}: {last.message}"
        )
    if status.stale_days and (since_result is None or since_result >= grace):
        problems.append(f"Stale days: {len(status.stale_days)}. Run: footpath run {site.name}")
    quiet_days = site.operations.quiet_days
    if since_result is None and not status.stale_days:
        problems.append(f"No results yet. Check its `logs`, then run: footpath run {site.name}")
    elif quiet_days and since_requests and since_requests.days >= quiet_days:
        problems.append(
            f"No new requests for {since_requests.days} days. Check that its logs arrive and its "
            "DAG is not paused. For a closed site, set operations.quiet_days to null."
        )
    return Health(
        site.name, status.last_day_done, status.stale_days, status.failed_checks, problems
    )


def _idle_times(engine: Engine, site: Site) -> list[timedelta | None]:
    """Since the site's last result of any step, and of the one that follows new requests."""
    with engine.connect() as db:
        moments = query(
            db,
            """SELECT max(computed_at), max(computed_at) FILTER (WHERE step = 'validate')
               FROM results JOIN sites ON sites.id = site_id WHERE name = :site""",
            site=site.name,
        )[0]
    return [moment and max(datetime.now(UTC) - moment, timedelta(0)) for moment in moments]
