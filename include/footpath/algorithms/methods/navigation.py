"""The navigation-oriented heuristic, as section 2.1 of Smart Miner gives it."""

from dataclasses import replace

import numpy as np

from footpath.algorithms.compiled import kernel
from footpath.algorithms.methods.graphs import chains, first_views
from footpath.algorithms.methods.links import Links, is_linked, out_links
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.visits import Visits

# Going back retraces earlier backward moves too, so that without a limit a path could double in
# length with each view.
MOST_BACKWARD_MOVES = 64


def by_navigation(visits: Visits, links: Links) -> Reconstruction:
    """Go back to the nearest page that links to each view; if there is none, start a new path."""
    linked = out_links(links, visits.page_ids)
    starts = first_views(visits)
    pages, nodes = _complete(visits.pages, starts, linked.offsets, linked.values)
    inferred, node_starts = np.ones(len(pages), bool), np.zeros(len(pages), bool)
    inferred[nodes], node_starts[nodes] = False, starts
    offsets = np.append(nodes, len(pages))[visits.offsets]
    return chains(replace(visits, offsets=offsets, pages=pages), node_starts, inferred)


@kernel
def _complete(
    pages: np.ndarray, starts: np.ndarray, link_offsets: np.ndarray, link_targets: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The pages with the backward moves put in, and each view's place. Adds to `starts`."""
    walked = list(pages[:0])
    nodes = np.empty(len(pages), np.int64)
    first = 0
    for view in range(len(pages)):
        last = source = len(walked) - 1
        farthest = len(walked) if starts[view] else max(first, last - MOST_BACKWARD_MOVES)
        while source >= farthest and not is_linked(
            link_offsets, link_targets, walked[source], pages[view]
        ):
            source -= 1
        if source < farthest:
            starts[view], first = True, len(walked)
        else:
            for node in range(last - 1, source - 1, -1):
                walked.append(walked[node])
        nodes[view] = len(walked)
        walked.append(pages[view])
    return np.array(walked), nodes
