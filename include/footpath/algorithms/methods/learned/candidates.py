"""The earlier views that each view may have come from, and the pairs of pages that they make."""

from typing import NamedTuple

import numpy as np

from footpath.algorithms.compiled import inlined, kernel
from footpath.algorithms.cutting.codes import encode
from footpath.algorithms.methods.learned.link_use import Given
from footpath.algorithms.methods.links import Links, pair_keys
from footpath.algorithms.ragged import offsets_of, row_of_each
from footpath.algorithms.visits import Visits

REACH = 100  # How many views back a parent may lie.
SUPERSEDED = -1  # The page was opened again since, and only its latest view counts.
SAME_PAGE = -2


class Candidates(NamedTuple):
    offsets: np.ndarray  # View j has a slot for j - 1 at offsets[j], then one for j - 2, and so on.
    pairs: np.ndarray  # Per slot: an index into `keys`, SUPERSEDED or SAME_PAGE.
    keys: np.ndarray  # Per pair of pages that meet in a visit, in either order: its `pair_keys`.
    pages: np.ndarray  # Per view, as are the rest.
    times: np.ndarray
    referrers: np.ndarray  # As `Evidence` leaves them.


def slot_offsets(visits: Visits) -> np.ndarray:
    places = np.arange(len(visits.pages)) - visits.offsets[row_of_each(visits.offsets)]
    return offsets_of(np.minimum(places, REACH))


def candidates_of(visits: Visits, links: Links | None) -> Candidates:
    offsets, count = slot_offsets(visits), len(visits.page_ids)
    pairs, meetings = _meet(offsets, visits.pages, count)
    if links is not None:
        _merge_unlinked(meetings, links, visits.page_ids)
    # In order of appearance. Most pairs meet once, so a pass then reads their arrays in order.
    met, numbers = encode(meetings)
    pairs[pairs >= 0] += 2 * numbers
    lower, higher = np.divmod(met, count)
    keys = np.column_stack([met, pair_keys(higher, lower, count)]).ravel()
    return Candidates(offsets, pairs, keys, visits.pages, visits.times, visits.referrers)


@inlined
def turned(pair: int) -> int:
    """The same two pages the other way round."""
    return pair ^ 1


def _merge_unlinked(meetings: np.ndarray, links: Links, page_ids: np.ndarray) -> None:
    """Given the links, nearly all pairs are linked neither way, and one can stand for them all."""
    unlinked = Given.of((np.r_[links], np.r_[links[::-1]]), page_ids, meetings).odds == 0
    meetings[unlinked] = meetings[unlinked][:1]


@kernel
def _meet(offsets: np.ndarray, pages: np.ndarray, page_count: int) -> tuple[np.ndarray, np.ndarray]:
    """Per slot: 1 if its page is the higher of the two, 0 if the lower, or why it makes no pair.

    And for each slot that makes one, the key of the pair with the lower page first.
    """
    ways, meetings = np.empty(offsets[-1], np.int32), np.empty(offsets[-1], np.int64)
    met_by = np.full(page_count, -1, np.int64)
    count = 0
    for view, target in enumerate(pages):
        for slot in range(offsets[view], offsets[view + 1]):
            source = pages[view - 1 - (slot - offsets[view])]
            if met_by[source] == view:
                ways[slot] = SUPERSEDED
            elif source == target:
                ways[slot] = SAME_PAGE
            else:
                ways[slot] = source > target
                meetings[count] = min(source, target) * page_count + max(source, target)
                count += 1
            met_by[source] = view
    return ways, meetings[:count]
