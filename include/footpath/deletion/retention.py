"""Removes visitor-level rows past a site's retention, and freezes the results that read them."""

from datetime import date, timedelta

from sqlalchemy import Connection, Engine

from footpath.ingest.sweep import delete_unused_texts
from footpath.pipeline import STEPS
from footpath.results.ledger import Ledger
from footpath.results.refresh import read_ledger, refresh
from footpath.settings.site import Site
from footpath.warehouse import requests
from footpath.warehouse.connection import query
from footpath.warehouse.locks import ingesting
from footpath.warehouse.sites import register


def apply(engine: Engine, site: Site, dry_run: bool = False) -> dict[str, int]:
    """Counts the days and requests that go. The site keeps today and `retention.days` before it."""
    if site.retention.days is None:
        return {"days": 0, "requests": 0}
    keep_from = site.today() - timedelta(site.retention.days)
    site_id = register(engine, site)
    ledger = read_ledger(engine, site, site_id)
    days = [day for day in ledger.days() if ledger.retained_from <= day < keep_from]
    if not days:
        return {"days": 0, "requests": 0}
    if not dry_run:
        # This is the last chance to compute anything from these days.
        refresh(engine, site, STEPS, STEPS)
        with ingesting(engine, [site_id]) as db:
            query(db, "SELECT FROM sites WHERE id = :id FOR UPDATE", id=site_id)  # Waits for steps.
            _freeze(db, Ledger(db, site, site_id), site_id, keep_from)
            _remove_before(db, site, site_id, keep_from)
    totals = ledger.traffic.between(site.moment(days[0]), site.moment(keep_from))
    return {"days": len(days), "requests": totals.requests}


def _freeze(db: Connection, ledger: Ledger, site_id: int, keep_from: date) -> None:
    """Visitor-level results stay live, or `footpath forget` could no longer reach them."""
    personal = {step.name for step in STEPS if step.personal}
    going = {
        (name, day)
        for name, day in ledger.results
        if name in personal and ledger.retained_from <= day < keep_from
    }
    for step in STEPS:
        readers = [day for day in ledger.days() if going & set(step.inputs(ledger.site, day))]
        if readers and not step.personal:
            query(
                db,
                """UPDATE results SET frozen = true
                   WHERE site_id = :site_id AND step = :step AND day = ANY (:days)""",
                site_id=site_id,
                step=step.name,
                days=readers,
            )


def _remove_before(db: Connection, site: Site, site_id: int, day: date) -> None:
    requests.remove_before(db, site_id, site.moment(day))
    delete_unused_texts(db, site_id)
    earlier = "site_id = :site_id AND day < :day"
    for step in STEPS:
        statements = [
            f"DELETE FROM {name} WHERE {earlier}" for name in step.personal if name in step.tables
        ]
        statements.append(f"DELETE FROM parts WHERE {earlier} AND name = ANY (:names)")
        query(db, "; ".join(statements), site_id=site_id, day=day, names=list(step.personal))
    query(db, "UPDATE sites SET retained_from = :day WHERE id = :id", day=day, id=site_id)
