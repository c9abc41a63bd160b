"""The earlier views that each view may have come from, and the pairs of pages that they make."""

from typing import NamedTuple

import numpy as np

from footpath.algorithms.compiled import kernel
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
    keys: np.ndarray  # Per pair of pages that meet in a visit, in either order: sorted `pair_keys`.
    reverse: np.ndarray  # Per pair: the same two pages the other way round.
    pages: np.ndarray  # Per view, as are the rest.
    times: np.ndarray
    referrers: np.ndarray  # As `Evidence` leaves them.


def slot_offsets(visits: Visits) -> np.ndarray:
    places = np.arange(len(visits.pages)) - visits.offsets[row_of_each(visits.offsets)]
    return offsets_of(np.minimum(places, REACH))


def candidates_of(visits: Visits, links: Links | None) -> Candidates:
    offsets, count = slot_offsets(visits), len(visits.page_ids)
    pairs, met = _number_pairs(offsets, visits.pages, np.argsort(visits.pages), count)
    met, merged = _without_unlinked(met, links, visits.page_ids)
    keys, places = np.unique(np.r_[met, _turned(met, count)], return_inverse=True)
    reverse = np.empty(len(keys), np.int32)
    reverse[places] = np.roll(places, len(met))
    # Negative pairs index from the end, and so stay as they are.
    renumbered = np.r_[places[merged], SAME_PAGE, SUPERSEDED].astype(np.int32)[pairs]
    return Candidates(
        offsets, renumbered, keys, reverse, visits.pages, visits.times, visits.referrers
    )


def _turned(keys: np.ndarray, count: int) -> np.ndarray:
    firsts, seconds = np.divmod(keys, count)
    return pair_keys(seconds, firsts, count)


def _without_unlinked(
    met: np.ndarray, links: Links | None, page_ids: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The pairs to keep, and which of those stands for each.

    Given the links, nearly all pairs are linked neither way. They explain nothing, so one will do.
    """
    either_way = links and (np.r_[links], np.r_[links[::-1]])
    unlinked = Given.of(either_way, page_ids, met).odds == 0
    kept = np.r_[np.flatnonzero(~unlinked), np.flatnonzero(unlinked)[:1]]
    return met[kept], np.where(unlinked, len(kept), np.cumsum(~unlinked)) - 1


@kernel
def _number_pairs(
    offsets: np.ndarray, pages: np.ndarray, by_page: np.ndarray, page_count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Taking one target page at a time needs neither a hash table nor a sort of all slots."""
    pairs = np.empty(offsets[-1], np.int32)
    keys = np.empty(offsets[-1], np.int64)
    pair_from = np.full(page_count, -1, np.int64)
    met_by = np.full(page_count, -1, np.int64)
    count = first_of_target = 0
    target = -1
    for view in by_page:
        if pages[view] != target:
            target, first_of_target = pages[view], count
        for slot in range(offsets[view], offsets[view + 1]):
            source = pages[view - 1 - (slot - offsets[view])]
            if met_by[source] == view:
                pairs[slot] = SUPERSEDED
            elif source == target:
                pairs[slot] = SAME_PAGE
            else:
                if pair_from[source] < first_of_target:
                    pair_from[source], keys[count] = count, source * page_count + target
                    count += 1
                pairs[slot] = pair_from[source]
            met_by[source] = view
    return pairs, keys[:count].copy()
