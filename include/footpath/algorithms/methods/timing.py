"""The two time heuristics, and the candidate sessions that apply both."""

import numpy as np

from footpath.algorithms.compiled import kernel
from footpath.algorithms.methods.graphs import chains, first_views
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.visits import Visits

PAGE_STAY = 10 * 60
DURATION = 30 * 60
UNLIMITED = 2**62


def by_duration(visits: Visits) -> Reconstruction:
    return chains(visits, _cut(first_views(visits), visits.times, UNLIMITED, DURATION))


def by_page_stay(visits: Visits) -> Reconstruction:
    return chains(visits, _cut(first_views(visits), visits.times, PAGE_STAY, UNLIMITED))


def candidate_starts(visits: Visits) -> np.ndarray:
    """Per view: whether it opens a candidate session."""
    return _cut(first_views(visits), visits.times, PAGE_STAY, DURATION)


@kernel
def _cut(starts: np.ndarray, times: np.ndarray, page_stay: int, duration: int) -> np.ndarray:
    began = 0
    for view in range(len(times)):
        if (
            starts[view]
            or times[view] - times[view - 1] > page_stay
            or times[view] - began > duration
        ):
            starts[view] = True
            began = times[view]
    return starts
