"""A day's flows, shortcuts and back-outs, cut down to what a quick query can read."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from footpath.algorithms.insights.counts import Counts, add_up, floor_of_top, keys_of, places_in
from footpath.algorithms.insights.runs import (
    LONGEST_RUN,
    MARKS,
    MOST_BUSY_PAIRS,
    count_longer_runs,
    count_pairs,
    is_detour,
)
from footpath.algorithms.ragged import Ragged, offsets_of
from footpath.algorithms.reconstruction import Reconstruction

MOST_LONGER_RUNS = 50_000
MOST_SHORTCUTS = 1000
MOST_BACK_OUT_PAGES = 2000
VIEWS_AT_ONCE = 250_000


@dataclass(frozen=True)
class Shortcuts:
    pairs: Counts  # The visits that joined two pages by a detour.
    direct_visits: np.ndarray
    via: Ragged  # The commonest detour's pages; none where there was no detour.


@dataclass(frozen=True)
class Flows:
    runs: list[Counts]  # Of one page, of two, and so on.
    shortcuts: Shortcuts
    busy_pages: Counts
    back_outs: np.ndarray  # Per busy page.


def count_flows(
    graphs: Callable[[], Iterable[Reconstruction]], spread: Callable[..., Iterable] = map
) -> Flows:
    """Go over the graphs twice: for all pairs of pages, then for longer runs along the busiest."""
    pages, back_outs, pairs = add_up(spread(count_pairs, _slices(graphs())), [1, 1, 2])
    pairs = pairs.take(pairs.visits > 0)
    pair_floor = floor_of_top(pairs.visits, MOST_BUSY_PAIRS)
    counting = partial(count_longer_runs, pairs.runs[pairs.visits > pair_floor])
    lengths = range(3, LONGEST_RUN + 1)
    *longer, detours = add_up(spread(counting, _slices(graphs())), [*lengths, 2])
    # One floor for all lengths: a run is then kept only with the runs that it extends.
    floor = floor_of_top(np.concatenate([each.visits for each in longer]), MOST_LONGER_RUNS)
    busy_pages = _top(_unmarked(pages), MOST_BACK_OUT_PAGES)
    return Flows(
        runs=[pages, pairs, *(each.take(each.visits > max(floor, pair_floor)) for each in longer)],
        shortcuts=_shortcuts(detours, _unmarked(pairs), longer),
        busy_pages=busy_pages,
        back_outs=back_outs.visits_of(busy_pages.runs),
    )


def _slices(graphs: Iterable[Reconstruction]) -> Iterator[Reconstruction]:
    for graph in graphs:
        cuts = np.searchsorted(graph.offsets, np.arange(0, len(graph.pages), VIEWS_AT_ONCE))
        for first, end in pairwise(np.unique(np.append(cuts, len(graph)))):
            yield graph if end - first == len(graph) else graph.take(np.arange(first, end))


def _unmarked(counts: Counts) -> Counts:
    return counts.take(~np.isin(counts.runs, MARKS).any(axis=1))


def _top(counts: Counts, most: int) -> Counts:
    top = counts.take(counts.visits > floor_of_top(counts.visits, most))
    return top.take(np.lexsort(top.runs.T))


def _shortcuts(detours: Counts, direct: Counts, longer: list[Counts]) -> Shortcuts:
    """The pairs that a link would help most, and the busiest links.

    A quiet site's link is not used every day, so a pair is judged over a range of days.
    """
    gains = Counts(detours.runs, detours.visits - direct.visits_of(detours.runs))
    listed = [_top(counts, MOST_SHORTCUTS).runs for counts in (gains, direct)]
    pairs = np.unique(np.concatenate(listed), axis=0)
    return Shortcuts(
        Counts(pairs, detours.visits_of(pairs)),
        direct.visits_of(pairs),
        _commonest_detours(pairs, longer),
    )


def _commonest_detours(pairs: np.ndarray, longer: list[Counts]) -> Ragged:
    between = np.zeros((len(pairs), LONGEST_RUN - 2), np.int64)
    lengths, most_visits = np.zeros(len(pairs), np.int64), np.zeros(len(pairs))
    for runs, visits in longer:
        owners = places_in(keys_of(pairs), keys_of(runs[:, [0, -1]]))
        rows = np.flatnonzero(owners >= 0)
        rows = rows[is_detour(runs[rows]) & (visits[rows] > most_visits[owners[rows]])]
        rows = rows[np.lexsort((*runs[rows].T, -visits[rows]))]
        found, firsts = np.unique(owners[rows], return_index=True)
        best, length = rows[firsts], runs.shape[1] - 2
        between[found, :length] = runs[best, 1:-1]
        lengths[found], most_visits[found] = length, visits[best]
    return Ragged(offsets_of(lengths), between[np.arange(LONGEST_RUN - 2) < lengths[:, None]])
