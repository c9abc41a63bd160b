"""Cuts one day's visits out of page requests that are sorted by visitor and time."""

from typing import NamedTuple

import numpy as np

from footpath.algorithms.compiled import kernel

VISIT_GAP = 30 * 60


class Day(NamedTuple):
    """A site-local day in seconds since 1970, so that clock changes need no thought here."""

    start: int
    cut: int  # 04:00, when the visits of the day before are cut.
    end: int
    last_cut: int  # 04:00 of the next day.


def cut_visits(
    visitors: np.ndarray, times: np.ndarray, urls: np.ndarray, day: Day, reload_seconds: int
) -> tuple[np.ndarray, np.ndarray]:
    """The rows that are views of visits starting on this day, and the offsets that cut them.

    The rows must reach back VISIT_GAP + reload_seconds before the day, and no further is needed:
    whatever visit is going on then started on the day before, and ends at this day's cut.
    """
    views, offsets = np.empty(len(times), np.int64), np.empty(len(times) + 1, np.int64)
    view_count, visit_count = _cut(visitors, times, urls, *day, reload_seconds, views, offsets)
    offsets[visit_count] = view_count
    return views[:view_count], offsets[: visit_count + 1]


@kernel
def _cut(
    visitors: np.ndarray,
    times: np.ndarray,
    urls: np.ndarray,
    start: int,
    cut: int,
    end: int,
    last_cut: int,
    reload_seconds: int,
    views: np.ndarray,
    offsets: np.ndarray,
) -> tuple[int, int]:
    view_count = visit_count = started = last_view = 0
    for row in range(len(times)):
        time = times[row]
        same = row > 0 and visitors[row] == visitors[row - 1]
        if same and urls[row] == urls[row - 1] and time - times[row - 1] <= reload_seconds:
            continue
        if not same or time - last_view > VISIT_GAP or (started < start and time >= cut):
            started = time
            if start <= time < end:
                offsets[visit_count] = view_count
                visit_count += 1
        last_view = time
        if start <= started < end and time < last_cut:
            views[view_count] = row
            view_count += 1
    return view_count, visit_count
