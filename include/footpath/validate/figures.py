"""Measures a day: summary figures from the traffic totals, and a bounded sample of requests."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from statistics import median

import numpy as np

from footpath.algorithms.hashing import mix
from footpath.algorithms.requests import Flag, Requests
from footpath.results.step import whole_day
from footpath.settings.site import Site
from footpath.validate import earlier_days, same_weekdays
from footpath.warehouse.traffic import Traffic

SAMPLE_REQUESTS = 10_000
FEW_ADDRESSES = 3
HOUR = 3600


@dataclass(frozen=True)
class Figures:
    requests: int
    rejected: int
    usual_requests: float  # The median of the same weekday; 0 with no history.
    missing_hours: int
    referred_share: float
    usual_referred_share: float

    @classmethod
    def of(cls, site: Site, day: date, traffic: Traffic) -> "Figures":
        today = traffic.between(*whole_day(site, day))
        weekdays = [_hourly(site, each, traffic) for each in same_weekdays(day)]
        weekdays = [hours for hours in weekdays if any(hours)]
        earlier = [traffic.between(*whole_day(site, each)) for each in earlier_days(day)]
        shares = [
            totals.referred / totals.requests
            for totals in earlier
            if totals.requests >= max(site.checks.min_requests, 1)
        ]
        hours = _hourly(site, day, traffic)
        return cls(
            requests=today.requests,
            rejected=today.rejected,
            usual_requests=median(map(sum, weekdays or [[0]])),
            missing_hours=_missing(hours, weekdays, max(site.checks.min_hourly_requests, 1)),
            referred_share=today.referred / max(today.requests, 1),
            usual_referred_share=median(shares or [0]),
        )


def sample(slices: Iterable[Requests]) -> Requests:
    """The same requests whatever the key and the slicing."""
    kept = Requests.concat([])
    for part in slices:
        kept = _lowest(Requests.concat([kept, _lowest(part)]))
    return kept


def visitors_at_few_addresses(requests: Requests) -> tuple[int, int]:
    """How many visitors the fullest addresses hold, and how many there are in all."""
    outside = requests.take(requests.flags & Flag.FROM_SELF.value == 0)
    # Behind a proxy on the same machine, everyone is the server itself.
    requests = outside if len(outside) * 10 > len(requests) else requests
    _, first = np.unique(requests.visitor, return_index=True)
    _, sizes = np.unique(requests.client[first], return_counts=True)
    return int(np.sort(sizes)[-FEW_ADDRESSES:].sum()), len(first)


def _lowest(requests: Requests) -> Requests:
    if len(requests) <= SAMPLE_REQUESTS:
        return requests
    draws = mix(requests.at + requests.position)
    return requests.take(np.argpartition(draws, SAMPLE_REQUESTS)[:SAMPLE_REQUESTS])


def _hourly(site: Site, day: date, traffic: Traffic) -> list[int]:
    start, end = whole_day(site, day)
    return [traffic.between(at, min(at + HOUR, end)).requests for at in range(start, end, HOUR)]


def _missing(hours: list[int], weekdays: list[list[int]], busy: int) -> int:
    """Empty hours that are always busy on this weekday or, with no history, amid busy ones."""

    def expected(hour: int) -> float:
        if weekdays:
            return min(other[min(hour, len(other) - 1)] for other in weekdays)
        before = next(filter(None, reversed(hours[:hour])), 0)
        return min(before, next(filter(None, hours[hour:]), 0), median(hours))

    return sum(not count and expected(hour) >= busy for hour, count in enumerate(hours))
