"""What is recorded for a site, and which of it no longer follows from its inputs."""

import hashlib
from datetime import date
from typing import NamedTuple

from pydantic_core import to_json
from sqlalchemy import Connection

from footpath.results.step import Step, whole_day
from footpath.settings.site import Site
from footpath.warehouse.connection import query
from footpath.warehouse.traffic import NEVER, Traffic


class Result(NamedTuple):
    inputs: str
    output: str
    passed: bool
    frozen: bool


class Ledger:
    def __init__(
        self, db: Connection, site: Site, site_id: int, only: tuple[Step, date] | None = None
    ) -> None:
        """Read all of the site's records, or `only` what one step needs for one day."""
        self.site = site
        first, last, spans = date.min, date.max, [(0, NEVER)]
        if only:
            step, day = only
            days = [day, *(other for _, other in step.inputs(site, day))]
            first, last = min(days), max(days)
            spans = [whole_day(site, day), *step.requests(site, day)]
        self.traffic = Traffic(db, site_id, min(min(spans)), max(end for _, end in spans))
        rows = query(
            db,
            """SELECT step, day, inputs, output, passed, frozen FROM results
               WHERE site_id = :site_id AND day BETWEEN :first AND :last""",
            site_id=site_id,
            first=first,
            last=last,
        )
        self.results = {(row.step, row.day): Result._make(row[2:]) for row in rows}
        [kept] = query(
            db,
            """SELECT (SELECT retained_from FROM sites WHERE id = :site_id) AS retained_from,
                      array_agg(day ORDER BY day) AS days, array_agg(digest ORDER BY day) AS digests
               FROM link_snapshots WHERE site_id = :site_id AND (source <> 'file' OR :has_file)""",
            site_id=site_id,
            has_file=site.links is not None,
        )
        self.retained_from: date = kept.retained_from or date.min
        self._snapshots = dict[date, str](zip(kept.days or (), kept.digests or (), strict=True))

    def days(self) -> list[date]:
        """Every day that has lines or results."""
        return sorted({*self.traffic.days(self.site), *(day for _, day in self.results)})

    def link_snapshot(self, day: date) -> date | None:
        """The date of the snapshot in force. The earliest also serves the days before it."""
        earlier = [taken for taken in self._snapshots if taken <= day]
        return max(earlier) if earlier else min(self._snapshots, default=None)

    def passed(self, step: str, day: date) -> bool:
        return (step, day) in self.results and self.results[step, day].passed

    def fingerprint(self, step: Step, day: date) -> str | None:
        """Of the step's inputs as they now are; None if the day should have no such result."""
        lines = self.traffic.between(*whole_day(self.site, day))
        if not (lines.requests or lines.rejected) or (
            step.gate and not self.passed(step.gate, day)
        ):
            return None
        snapshot = self.link_snapshot(day) if step.reads_links else None
        inputs = (
            step.version,
            self.site.timezone,
            step.settings(self.site),
            snapshot and self._snapshots[snapshot],
            [self.traffic.between(*span) for span in step.requests(self.site, day)],
            [
                self.results[key].output if key in self.results else None
                for key in step.inputs(self.site, day)
            ],
        )
        return hashlib.sha256(to_json(inputs)).hexdigest()[:32]

    def is_frozen(self, step: Step, day: date) -> bool:
        result = self.results.get((step.name, day))
        return day < self.retained_from or bool(result and result.frozen)

    def is_stale(self, step: Step, day: date) -> bool:
        """Judged by its prerequisites as they stand, whether or not those are stale themselves."""
        result = self.results.get((step.name, day))
        recorded = result.inputs if result else None
        return not self.is_frozen(step, day) and recorded != self.fingerprint(step, day)
