"""Recomputes stale results, prerequisites first."""

import json
import logging
import pkgutil
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial

from sqlalchemy import Connection, Engine

from footpath import progress
from footpath.errors import FootpathError
from footpath.results.check import Check
from footpath.results.ledger import Ledger
from footpath.results.step import Step
from footpath.settings.site import Site
from footpath.warehouse.connection import query
from footpath.warehouse.locks import locked
from footpath.warehouse.sites import register

log = logging.getLogger(__name__)

# While one day waits for Postgres, the other computes. More would only take more memory.
DAYS_AT_ONCE = 2


def refresh(
    engine: Engine,
    site: Site,
    steps: Sequence[Step],
    wanted: Iterable[Step],
    first: date | None = None,
    last: date | None = None,
) -> dict[str, list[date]]:
    """Bring the wanted steps up to date for these days. Returns the days that each step redid.

    `steps` lists every step after those that it reads.
    """
    site_id = register(engine, site)
    ledger = read_ledger(engine, site, site_id)
    days = [day for day in ledger.days() if (first or day) <= day <= (last or day)]
    needed = _with_prerequisites(ledger, steps, {step.name: days for step in wanted})
    redone = {}
    for step in steps:
        stale = [day for day in sorted(needed[step.name]) if ledger.is_stale(step, day)]
        if stale:
            redone[step.name] = _replace_days(engine, site, site_id, step, stale)
            ledger = read_ledger(engine, site, site_id)
    return redone


def read_ledger(engine: Engine, site: Site, site_id: int) -> Ledger:
    with engine.connect().execution_options(isolation_level="REPEATABLE READ") as db:
        return Ledger(db, site, site_id)


def make_stale(
    engine: Engine, site: Site, steps: Sequence[Step], first: date | None, last: date | None
) -> None:
    """Have these results computed again. They stay readable until they are replaced."""
    with engine.begin() as db:
        query(
            db,
            """UPDATE results SET inputs = '' WHERE site_id = :site_id AND step = ANY (:steps)
               AND day BETWEEN :first AND :last""",
            site_id=register(engine, site),
            steps=[step.name for step in steps],
            first=first or date.min,
            last=last or date.max,
        )


def _with_prerequisites(
    ledger: Ledger, steps: Sequence[Step], wanted: dict[str, list[date]]
) -> dict[str, set[date]]:
    known = set(ledger.days())
    needed = defaultdict(set, {name: set(days) for name, days in wanted.items()})
    for step in reversed(steps):
        needed[step.name] &= known
        for day in needed[step.name]:
            for name, other in step.prerequisites(ledger.site, day):
                needed[name].add(other)
    return needed


def _replace_days(
    engine: Engine, site: Site, site_id: int, step: Step, days: list[date]
) -> list[date]:
    # Threads that import the same modules at once can deadlock.
    pkgutil.resolve_name(step.compute)
    redone = []
    pool = ThreadPoolExecutor(1 if step.in_order else DAYS_AT_ONCE)
    try:
        with progress.bar(f"{site.name}: {step.name}", len(days)) as advance:
            outcomes = pool.map(partial(_replace, engine, site, site_id, step), days)
            for day, was_stale in zip(days, outcomes, strict=True):
                advance(1)
                redone += [day] * was_stale
    finally:
        pool.shutdown(cancel_futures=True)
    return redone


def _replace(engine: Engine, site: Site, site_id: int, step: Step, day: date) -> bool:
    """Replace one result in one transaction, unless another run just has."""
    with locked(engine, site_id, step.name, day) as db:
        # One snapshot, taken under the lock: the fingerprint describes exactly what is read.
        db.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        # Deletions lock the site's row, and so wait for the steps that are running.
        if not query(db, "SELECT id FROM sites WHERE id = :id FOR KEY SHARE", id=site_id):
            raise FootpathError(f"Site {site.name} was removed while it ran.")
        ledger = Ledger(db, site, site_id, only=(step, day))
        if not ledger.is_stale(step, day):
            return False
        if (step.name, day) in ledger.results:
            _clear(db, site_id, step, day)
        if inputs := ledger.fingerprint(step, day):
            _compute(db, ledger, site_id, step, day, inputs)
    return True


def _clear(db: Connection, site_id: int, step: Step, day: date) -> None:
    rows = "site_id = :site_id AND day = :day"
    deletes = [f"DELETE FROM {table} WHERE {rows}" for table in step.tables] + [
        f"DELETE FROM {table} WHERE {rows} AND step = :step"
        for table in ("results", "parts", "quality_checks")
    ]
    query(db, "; ".join(deletes), site_id=site_id, day=day, step=step.name)


def _compute(
    db: Connection, ledger: Ledger, site_id: int, step: Step, day: date, inputs: str
) -> None:
    from footpath.results.job import Job  # A run with nothing to do is spared numpy and numba.

    job = Job(db, ledger, site_id, step, day)
    counts = pkgutil.resolve_name(step.compute)(job)
    summary = json.dumps(counts, sort_keys=True, default=lambda number: number.item())
    job.output.update(summary.encode())
    columns = map(list, zip(*job.checks, strict=True))
    if job.checks:
        job.write(
            "quality_checks", step=step.name, **dict(zip(Check._fields, columns, strict=True))
        )
    failed = [check for check in job.checks if not check.passed]
    query(
        db,
        """INSERT INTO results (site_id, day, step, inputs, output, passed, summary)
           VALUES (:site_id, :day, :step, :inputs, :output, :passed, :summary)""",
        site_id=site_id,
        day=day,
        step=step.name,
        inputs=inputs,
        output=job.output.hexdigest()[:32],
        passed=all(check.severity != "critical" for check in failed),
        summary=summary,
    )
    where = f"{ledger.site.name} {day} {step.name}"
    log.info("%s: %s", where, ", ".join(f"{name} {value}" for name, value in counts.items()))
    for check in failed:
        log.info("%s: %s check %s failed: %s", where, check.severity, check.name, check.message)
