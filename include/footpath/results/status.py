"""Where a site stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import Engine

from footpath.results.ledger import Ledger
from footpath.results.refresh import read_ledger
from footpath.results.step import Step
from footpath.settings.site import Site
from footpath.warehouse.connection import query
from footpath.warehouse.sites import register


class FailedCheck(NamedTuple):
    day: date
    name: str
    severity: str
    message: str


@dataclass(frozen=True)
class Status:
    last_day_done: date | None
    stale_days: list[date]
    failed_checks: list[FailedCheck]


def read_status(engine: Engine, site: Site, steps: Sequence[Step]) -> Status:
    ledger = read_ledger(engine, site, register(engine, site))
    done = [day for day in ledger.days() if all(ledger.passed(step.name, day) for step in steps)]
    return Status(max(done, default=None), stale_days(ledger, steps), failed_checks(engine, site))


def failed_checks(
    engine: Engine, site: Site, first: date | None = None, last: date | None = None
) -> list[FailedCheck]:
    with engine.connect() as db:
        rows = query(
            db,
            """SELECT c.day, c.name, c.severity, c.message
               FROM quality_checks c JOIN sites s ON s.id = c.site_id
               WHERE s.name = :site AND NOT c.passed AND c.day BETWEEN :first AND :last
               ORDER BY c.day, c.severity, c.name""",
            site=site.name,
            first=first or date.min,
            last=last or date.max,
        )
    return list(map(FailedCheck._make, rows))


def stale_days(ledger: Ledger, steps: Sequence[Step]) -> list[date]:
    """The days with a result that is stale, missing, or rests on one that is."""
    stale: set[tuple[str, date]] = set()
    days = ledger.days()
    for step in steps:
        for day in days:
            can_change = (step.name, day) in ledger.results and not ledger.is_frozen(step, day)
            if ledger.is_stale(step, day) or (
                can_change and not stale.isdisjoint(step.prerequisites(ledger.site, day))
            ):
                stale.add((step.name, day))
    return sorted({day for _, day in stale})
