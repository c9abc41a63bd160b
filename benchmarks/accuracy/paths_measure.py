"""The paper's geometric accuracy on maximal patterns, averaged over its five supports."""

from collections.abc import Sequence
from itertools import compress
from pathlib import Path

import numpy as np

from footpath.algorithms.methods import Links, fit, reconstruct
from footpath.algorithms.methods.links import along_links
from footpath.algorithms.methods.listing import list_paths
from footpath.algorithms.mining.apriori import mine
from footpath.algorithms.ragged import offsets_of, row_of_each
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.scoring import score
from footpath.algorithms.visits import Visits

SIMULATED_SUPPORTS = (0.001, 0.0025, 0.005, 0.0075, 0.01)
REAL_SUPPORTS = (0.01, 0.025, 0.05, 0.075, 0.1)
DRAWINGS = Path(__file__).parents[2] / "docs" / "images"

Maximal = list[set[tuple[int, ...]]]


def blind(method: str, visits: Visits, links: Links | None) -> Reconstruction:
    """A method's reconstruction with the referrers hidden."""
    visits = visits.without_referrers()
    return reconstruct(fit(method, visits, links), visits)


def maximal(
    graph: Reconstruction, supports: Sequence[float] = SIMULATED_SUPPORTS, shortest: int = 1
) -> Maximal:
    """The maximal patterns at each support, from mining once at the lowest."""
    patterns = mine(graph, min(supports))
    spelled = list(map(tuple, patterns.pages.tolist()))
    extended: dict[tuple[int, ...], float] = {}  # The support of its most frequent extension.
    for place in np.argsort(patterns.support).tolist():
        pages = spelled[place]
        extended[pages[1:]] = extended[pages[:-1]] = patterns.support[place]
    longer = np.array([extended.get(pages, 0) for pages in spelled])
    long_enough = patterns.pages.lengths >= shortest
    masks = [(patterns.support > s) & (longer <= s) & long_enough for s in supports]
    return [set(compress(spelled, mask.tolist())) for mask in masks]


def measure(true: Maximal, found: Maximal) -> np.ndarray:
    """Accuracy, recall and precision, over the supports at which there is a true pattern."""
    scores = [score(*both) for both in zip(true, found, strict=True) if both[0]]
    return np.mean([(s.accuracy, s.recall, s.precision) for s in scores], axis=0)


def as_sessions(graph: Reconstruction, links: Links) -> Reconstruction:
    """The paper's way of counting: each path is a session, and patterns must follow links."""
    listing = list_paths(graph)
    paths = listing.pages.take(row_of_each(listing.visits.offsets))
    nodes = np.arange(len(paths.values))
    continues = nodes > paths.offsets[row_of_each(paths.offsets)]
    sessions = Reconstruction(
        offsets=paths.offsets,
        pages=paths.values,
        inferred=np.zeros(len(nodes), bool),
        parent_offsets=offsets_of(continues),
        parents=(nodes[continues] - 1).astype(np.int32),
        weights=np.ones(continues.sum(), np.float32),
        page_ids=graph.page_ids,
    )
    return along_links(sessions, links)


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in row), "|")
    print()
