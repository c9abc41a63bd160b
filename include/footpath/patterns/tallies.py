"""Stores each window's tally, so that the next day need not count the window again."""

import json
from datetime import date
from typing import NamedTuple

from footpath.algorithms.mining.tally import Tally
from footpath.results.job import Job
from footpath.results.step import whole_day
from footpath.warehouse import copy
from footpath.warehouse.arrays import pack, unpack
from footpath.warehouse.connection import query
from footpath.warehouse.locks import lock
from footpath.warehouse.traffic import Traffic

# The newest holds a provisional day. Once that day changes, the one before it is the start.
KEPT = 2
# Stored requests take more than this, so the tallies cannot outgrow them.
BYTES_PER_REQUEST = 8
MOST_BYTES = 500 << 20
OF_WINDOW = "site_id = :site_id AND window_days = :window_days"


class Start(NamedTuple):
    tally: Tally
    entering: list[int]
    leaving: list[int]


def nearest(job: Job, window_days: int, days: set[date]) -> Start | None:
    """The stored tally with the fewest days to add or take out, if that beats counting them all."""
    # A day can only be taken out while its paths are still those that were counted.
    stored = query(
        job.db,
        f"""SELECT day, ARRAY(SELECT CAST(jsonb_object_keys(counted) AS date)) AS days
            FROM pattern_tallies t
            WHERE {OF_WINDOW} AND NOT EXISTS (
                SELECT FROM jsonb_each_text(counted) c
                WHERE NOT EXISTS (
                    SELECT FROM results r JOIN parts USING (site_id, day, step)
                    WHERE site_id = t.site_id AND day = CAST(c.key AS date) AND step = 'paths'
                      AND r.output || :version = c.value))""",
        site_id=job.site_id,
        window_days=window_days,
        version=_version(job),
    )
    best = min(stored, key=lambda row: len(days ^ set(row.days)), default=None)
    if best is None or len(days ^ set(best.days)) >= len(days):
        return None
    [[packed]] = copy.read(
        job.db,
        """SELECT arrays FROM pattern_tallies
           WHERE (site_id, window_days, day) = (%(site_id)s, %(window_days)s, %(day)s)""",
        site_id=job.site_id,
        window_days=window_days,
        day=best.day,
    )
    entering, leaving = days - set(best.days), set(best.days) - days
    return Start(
        Tally(**unpack(packed)), *(sorted(map(date.toordinal, d)) for d in (entering, leaving))
    )


def save(job: Job, window_days: int, days: set[date], tally: Tally) -> None:
    """In a transaction of its own, so that days which are mined at once do not conflict."""
    packed, outputs = pack(vars(tally)), job.days("paths")
    row = {"site_id": job.site_id, "window_days": window_days, "day": job.day}
    counted = json.dumps({str(day): outputs[day] + _version(job) for day in days})
    with job.engine.begin() as db:
        requests = Traffic(
            db, job.site_id, job.site.moment(min(days)), whole_day(job.site, job.day)[1]
        )
        if len(packed) > min(requests.between().requests * BYTES_PER_REQUEST, MOST_BYTES):
            return
        lock(db, job.site_id, "tallies")
        query(
            db,
            f"""DELETE FROM pattern_tallies WHERE site_id = :site_id AND (
                    window_days <> ALL (:windows) OR window_days = :window_days AND day NOT IN (
                        SELECT day FROM pattern_tallies WHERE {OF_WINDOW} AND day <> :day
                        ORDER BY saved_at DESC LIMIT {KEPT - 1}))""",
            windows=list(job.site.patterns.windows),
            **row,
        )
        # Binary jsonb is its text behind a format number.
        copy.write(db, "pattern_tallies", row | {"counted": f"\x01{counted}", "arrays": packed})


def _version(job: Job) -> str:
    return f"/{job.step.version}"
