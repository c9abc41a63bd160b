"""What a step works with: one site and day, inside the transaction that replaces its result."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import Any

import numpy as np
from sqlalchemy import Connection

from footpath.results.check import Check
from footpath.results.ledger import Ledger
from footpath.results.step import Step
from footpath.warehouse import copy
from footpath.warehouse.arrays import pack, unpack
from footpath.warehouse.connection import query

Part = dict[str, np.ndarray]
READ_AT_ONCE_BYTES = 8 << 20


class Job:
    def __init__(self, db: Connection, ledger: Ledger, site_id: int, step: Step, day: date) -> None:
        self.db, self.engine = db, db.engine
        self.site, self.site_id, self.step, self.day = ledger.site, site_id, step, day
        self.traffic = ledger.traffic
        self.link_snapshot = ledger.link_snapshot(day) if step.reads_links else None
        self.checks: list[Check] = []
        self.output = hashlib.sha256()
        self._ledger = ledger
        self._parts_saved: Counter[str] = Counter()

    def days(self, step: str) -> dict[date, str]:
        """The declared days on which that step has a usable result, each with its fingerprint."""
        return {
            day: self._ledger.results[name, day].output
            for name, day in self.step.inputs(self.site, self.day)
            if name == step and self._ledger.passed(name, day) and day >= self._ledger.retained_from
        }

    def summaries(self, step: str) -> dict[date, dict[str, Any]]:
        """What that step returned on each of its usable days."""
        rows = query(
            self.db,
            """SELECT day, summary FROM results
               WHERE site_id = :site_id AND step = :step AND day = ANY (:days) ORDER BY day""",
            site_id=self.site_id,
            step=step,
            days=list(self.days(step)),
        )
        return {row.day: row.summary for row in rows}

    def load(self, name: str, day: date | None = None) -> Iterator[Part]:
        """The parts saved under this name, by default on the job's own day."""
        return (part for _, part in self.load_days(name, [day or self.day]))

    def load_days(self, name: str, days: Iterable[date]) -> Iterator[tuple[date, Part]]:
        """Parts in order of days. Small ones are fetched together, large ones one by one."""
        where = f"FROM parts WHERE site_id = {self.site_id:d} AND name = %(name)s"
        listed = self.db.exec_driver_sql(
            f"""SELECT day, number, octet_length(arrays) {where} AND day = ANY (%(days)s)
                ORDER BY day, number""",
            {"name": name, "days": list(days)},
        ).all()
        while listed:
            sizes = np.cumsum([size for *_, size in listed])
            count = max(1, int(np.searchsorted(sizes, READ_AT_ONCE_BYTES)))
            batch, listed = listed[:count], listed[count:]
            rows = copy.read(
                self.db,
                f"SELECT arrays {where} AND day = ANY (%(days)s) AND (day, number) IN %(keys)s "
                "ORDER BY day, number",
                name=name,
                days=[day for day, *_ in batch],
                keys=tuple((day, number) for day, number, _ in batch),
            )
            for (day, *_), (packed,) in zip(batch, rows, strict=True):
                yield day, unpack(packed)

    def save(self, name: str, arrays: Mapping[str, np.ndarray]) -> None:
        """Add one part under this name, for later steps to load."""
        number = self._parts_saved[name]
        self._parts_saved[name] += 1
        self.write("parts", step=self.step.name, name=name, number=number, arrays=pack(arrays))

    def write(self, table: str, /, **columns: Any) -> None:
        """Add rows for the site and day; `warehouse.copy.encode` says what a column may be."""
        if table not in (*self.step.tables, "parts", "quality_checks"):
            raise ValueError(f"Step {self.step.name} does not declare the table {table}")
        columns = {"site_id": self.site_id, "day": self.day, **columns}
        rows = copy.encode(copy.column_types(self.db, table), columns)
        if len(rows):
            self.output.update(rows.data)
            copy.send(self.db, table, columns, rows)

    def check(self, *checks: Check) -> None:
        self.checks += checks
