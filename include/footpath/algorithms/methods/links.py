"""A site's links: inferred from its traffic, and arranged for looking up."""

import numpy as np

from footpath.algorithms.compiled import inlined
from footpath.algorithms.methods.graphs import first_views, with_edges
from footpath.algorithms.methods.referrers import referrers_usable
from footpath.algorithms.methods.timing import PAGE_STAY
from footpath.algorithms.ragged import Ragged, offsets_of, row_of_each
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.sets import distinct, places_in
from footpath.algorithms.visits import Visits

Links = tuple[np.ndarray, np.ndarray]  # The page ids at each link's two ends.

RECURRING_VISITORS = 2


def infer_links(sample: Visits) -> Links:
    """The links that referrers name or, without usable ones, transitions that recur."""
    keys = _referred(sample) if referrers_usable(sample) else _recurring(sample)
    sources, targets = np.divmod(keys, len(sample.page_ids))
    leaves = sources != targets
    return sample.page_ids[sources[leaves]], sample.page_ids[targets[leaves]]


def _referred(sample: Visits) -> np.ndarray:
    keys = pair_keys(sample.referrers, sample.pages, len(sample.page_ids))
    return distinct(keys[sample.referrers >= 0])


def _recurring(sample: Visits) -> np.ndarray:
    prompt = np.diff(sample.times, prepend=0) <= PAGE_STAY
    views = np.flatnonzero(prompt & ~first_views(sample))
    keys = pair_keys(sample.pages[views - 1], sample.pages[views], len(sample.page_ids))
    visitors = np.unique(sample.visitors, return_inverse=True)[1][row_of_each(sample.offsets)]
    uses = distinct(pair_keys(keys, visitors[views], len(sample)))
    keys, counts = np.unique(uses // len(sample), return_counts=True)
    return keys[counts >= RECURRING_VISITORS]


def pair_keys(firsts: np.ndarray, seconds: np.ndarray, count: int) -> np.ndarray:
    """One sortable integer for each pair of codes, the second of which is below `count`."""
    return firsts.astype(np.int64) * count + seconds


def link_keys(links: Links, page_ids: np.ndarray) -> np.ndarray:
    """The sorted keys of the links between these pages."""
    sources, targets = (places_in(page_ids, ends) for ends in links)
    return distinct(pair_keys(sources, targets, len(page_ids))[(sources >= 0) & (targets >= 0)])


def along_links(graph: Reconstruction, links: Links) -> Reconstruction:
    """Only the edges that follow a link, which is what line 15 of Algorithm 2 comes to."""
    children = row_of_each(graph.parent_offsets)
    keys = pair_keys(graph.pages[graph.parents], graph.pages[children], len(graph.page_ids))
    return with_edges(graph, places_in(link_keys(links, graph.page_ids), keys) >= 0)


def out_links(links: Links, page_ids: np.ndarray) -> Ragged:
    """For each of these pages, the sorted codes of those that it links to."""
    sources, targets = np.divmod(link_keys(links, page_ids), len(page_ids))
    return Ragged(offsets_of(np.bincount(sources, minlength=len(page_ids))), targets)


@inlined
def is_linked(offsets: np.ndarray, targets: np.ndarray, source: int, target: int) -> bool:
    """Look a link up in the two arrays of `out_links`."""
    low, high = offsets[source], offsets[source + 1]
    while high - low > 1:
        middle = (low + high) // 2
        if targets[middle] <= target:
            low = middle
        else:
            high = middle
    return low < high and targets[low] == target
