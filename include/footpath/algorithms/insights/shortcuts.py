"""Finds the pairs of pages that visits join through other pages."""

from dataclasses import dataclass

import numpy as np

from footpath.algorithms.insights.counts import Counts, add, keys_of
from footpath.algorithms.insights.marks import is_mark
from footpath.algorithms.ragged import Ragged, offsets_of
from footpath.algorithms.sets import places_in

MOST_PAIRS = 1000


@dataclass(frozen=True)
class Shortcuts:
    pairs: np.ndarray
    detours: np.ndarray  # The visits of each route between the two, summed.
    direct_visits: np.ndarray
    via: Ragged  # The commonest route's pages; none where there was no detour.


def find_shortcuts(steps: Counts, longer_runs: list[Counts]) -> Shortcuts:
    """The pairs that a link would help most, and the busiest links.

    A quiet site's link is not used every day, so a pair is judged over a range of days.
    """
    routes = [each.take(_is_detour(each.runs)) for each in longer_runs]
    detours = add(*(Counts(runs[:, [0, -1]], visits) for runs, visits in routes))
    direct = steps.take(~is_mark(steps.runs[:, 0]) & ~is_mark(steps.runs[:, 1]))
    gains = Counts(detours.runs, detours.visits - direct.visits_of(detours.runs))
    pairs = add(gains.top(MOST_PAIRS), direct.top(MOST_PAIRS)).runs
    return Shortcuts(
        pairs, detours.visits_of(pairs), direct.visits_of(pairs), _commonest(routes, pairs)
    )


def _is_detour(runs: np.ndarray) -> np.ndarray:
    """A run that comes by one of its ends twice holds a shorter way between them."""
    first, between, last = runs[:, :1], runs[:, 1:-1], runs[:, -1:]
    loops = (between == first) | (between == last) | (first == last)
    return ~(loops | is_mark(first) | is_mark(last)).any(axis=1)


def _commonest(routes: list[Counts], pairs: np.ndarray) -> Ragged:
    """Each pair's commonest route, without its ends. Of equals, the shorter is taken."""
    between = np.zeros((len(pairs), len(routes)), np.int64)
    lengths, most_visits = np.zeros(len(pairs), np.int64), np.zeros(len(pairs))
    for length, (runs, visits) in enumerate(routes, 1):
        owners = places_in(keys_of(pairs), keys_of(runs[:, [0, -1]]))
        rows = np.flatnonzero(visits > np.append(most_visits, np.inf)[owners])
        rows = rows[np.lexsort((*runs[rows].T, -visits[rows]))]
        found, firsts = np.unique(owners[rows], return_index=True)
        between[found, :length] = runs[rows[firsts], 1:-1]
        lengths[found], most_visits[found] = length, visits[rows[firsts]]
    return Ragged(offsets_of(lengths), between[np.arange(len(routes)) < lengths[:, None]])
