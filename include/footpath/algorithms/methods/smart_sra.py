"""Smart-SRA: Algorithm 1 of Smart Miner (Bayir et al., WWW 2009), as a graph.

The paper peels a candidate session in rounds, each taking the views that no remaining earlier view
links to. So a view's round is one more than the highest among the views that link to it, and a
view is a parent only in the first round that extends it.
"""

import numpy as np

from footpath.algorithms.compiled import kernel
from footpath.algorithms.methods.graphs import graph
from footpath.algorithms.methods.links import Links, is_linked, out_links
from footpath.algorithms.methods.timing import PAGE_STAY, candidate_starts
from footpath.algorithms.ragged import Ragged
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.visits import Visits

REACH = 500  # Views searched for a parent: only robots open more in ten minutes.
NEVER = 2**31 - 1


def by_topology(visits: Visits, links: Links) -> Reconstruction:
    return _smart_sra(visits, out_links(links, visits.page_ids), visits.pages)


def by_referrer(visits: Visits) -> Reconstruction:
    """Section 2.3: a page "links" to just those views that name it as their referrer."""
    count = len(visits.page_ids)
    itself = Ragged(np.arange(count + 1), np.arange(count))
    return _smart_sra(visits, itself, visits.referrers)


def _smart_sra(visits: Visits, links: Ragged, targets: np.ndarray) -> Reconstruction:
    bounds = np.append(np.flatnonzero(candidate_starts(visits)), len(visits.pages))
    edges = _edges(bounds, visits.pages, targets, visits.times, links.offsets, links.values)
    return graph(visits, *edges)


@kernel
def _edges(
    bounds: np.ndarray,
    pages: np.ndarray,
    targets: np.ndarray,
    times: np.ndarray,
    link_offsets: np.ndarray,
    link_targets: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    rounds = np.zeros(len(pages), np.int32)
    extended_in = np.full(len(pages), NEVER, np.int32)
    parent_offsets = np.zeros(len(pages) + 1, np.int64)
    parents = []
    linking = np.empty(REACH, np.int64)
    for session in range(len(bounds) - 1):
        first, end = bounds[session], bounds[session + 1]
        # Which round first extends a view is known only once all later views have theirs.
        for rounds_known in (False, True):
            for view in range(first, end):
                count = 0
                for earlier in range(view - 1, max(first, view - REACH) - 1, -1):
                    if times[view] - times[earlier] > PAGE_STAY:
                        break
                    if is_linked(link_offsets, link_targets, pages[earlier], targets[view]):
                        rounds[view] = max(rounds[view], rounds[earlier] + 1)
                        linking[count] = earlier
                        count += 1
                for place in range(count):
                    earlier = linking[place]
                    extended_in[earlier] = min(extended_in[earlier], rounds[view])
                    if rounds_known and extended_in[earlier] == rounds[view]:
                        parents.append(earlier)
                parent_offsets[view + 1] = len(parents)
    return parent_offsets, np.array(parents)
