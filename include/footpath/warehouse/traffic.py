"""A site's totals over any span of time, without reading a request."""

from bisect import bisect_left
from datetime import date, timedelta
from itertools import accumulate
from typing import NamedTuple

from sqlalchemy import Connection

from footpath.settings.site import Site
from footpath.warehouse.connection import query

QUARTER = 900
NEVER = 1 << 62


class Totals(NamedTuple):
    requests: int
    referred: int  # Requests with a referrer.
    rejected: int
    digest: int


class Traffic:
    def __init__(self, db: Connection, site_id: int, start: int = 0, end: int = NEVER) -> None:
        self._quarters, *columns = (
            column or []
            for column in query(
                db,
                """SELECT array_agg(quarter), array_agg(requests), array_agg(referred),
                          array_agg(rejected), array_agg(digest)
                   FROM (SELECT * FROM traffic
                         WHERE site_id = :site_id AND quarter >= :start AND quarter < :end
                           AND (requests > 0 OR rejected > 0)
                         ORDER BY quarter) AS quarters""",
                site_id=site_id,
                start=start,
                end=end,
            )[0]
        )
        self._sums = [list(accumulate(column, initial=0)) for column in columns]

    def between(self, start: int = 0, end: int = NEVER) -> Totals:
        """The totals of the quarters that begin from `start` up to `end`."""
        first, last = bisect_left(self._quarters, start), bisect_left(self._quarters, end)
        return Totals(*(sums[last] - sums[first] for sums in self._sums))

    def days(self, site: Site) -> list[date]:
        """The site's days that have any line."""
        days, place = [], 0
        while place < len(self._quarters):
            days.append(site.day_of(self._quarters[place]))
            next_midnight = site.moment(days[-1] + timedelta(1))
            place = bisect_left(self._quarters, next_midnight, place + 1)
        return days
