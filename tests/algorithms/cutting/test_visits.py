"""Cutting one day from a short span equals cutting the whole log as the design words it."""

from datetime import date, datetime, time, timedelta
from itertools import accumulate, pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from footpath.algorithms.cutting.visits import cut_visits
from footpath.sessionize.visits import request_span
from footpath.sessionize.visits.views import day_of
from footpath.settings.site import Site

# Clocks go forward, go back, skip midnight and repeat 03:00 to 04:00.
CHANGES = [
    ("UTC", date(2026, 3, 2)),
    ("Europe/Berlin", date(2026, 3, 29)),
    ("Europe/Berlin", date(2026, 10, 25)),
    ("America/Santiago", date(2026, 9, 6)),
    ("Europe/Helsinki", date(2026, 10, 25)),
]
GAPS = st.sampled_from([0, 1, 30, 31, 900, 1799, 1800, 1800, 1801, 80_000])
STEPS = st.lists(st.tuples(GAPS, st.integers(0, 1), st.sampled_from([1, 1, 1, 12])), max_size=20)


def plain_visits(site, requests):
    visits = []
    for before, (visitor, at, url) in zip([None, *requests], requests, strict=False):
        if before and before[::2] == (visitor, url) and at - before[1] <= 30:
            continue
        if visits and visits[-1][0][0] == visitor and at - visits[-1][-1][1] <= 1800:
            next_day = site.day_of(visits[-1][0][1]) + timedelta(1)
            if at < datetime.combine(next_day, time(4), site.zone).timestamp():
                visits[-1].append((visitor, at, url))
                continue
        visits.append([(visitor, at, url)])
    return visits


@given(st.sampled_from(CHANGES), st.lists(STEPS, max_size=3), st.sampled_from([-3600, -1800, -1]))
def test_days_cut_alone_give_the_visits_of_the_whole_log(change, visitors, start):
    site, middle = Site(name="site", logs="none", timezone=change[0]), change[1]
    requests = []
    for visitor, steps in enumerate(visitors):
        spelled = [(gap, url + n % 2) for gap, url, repeats in steps for n in range(repeats)]
        times = accumulate(gap for gap, _ in spelled)
        requests += [
            (visitor, site.moment(middle) + start + at, url)
            for at, (_, url) in zip(times, spelled, strict=True)
        ]
    expected = plain_visits(site, requests)

    for day in (middle + timedelta(days) for days in (-1, 0, 1)):
        low, high = request_span(site, day)
        rows = [request for request in requests if low <= request[1] < high]
        who, at, urls = np.ascontiguousarray(np.array(rows, np.int64).reshape(-1, 3).T)
        views, offsets = cut_visits(who, at, urls.astype(np.int32), day_of(site, day), 30)
        found = [[rows[view] for view in views[a:b]] for a, b in pairwise(offsets)]
        assert found == [visit for visit in expected if site.day_of(visit[0][1]) == day]
