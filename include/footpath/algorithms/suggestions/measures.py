"""How good suggestions are, judged by what the visitors went on to open."""

import numpy as np

from footpath.algorithms.clustering.sequences import among, first_views, heads, places, where
from footpath.algorithms.ragged import Ragged

# The paper keeps only visits this long, and judges them after these shares of their clicks.
LONG_VISIT = 6
PERCENTS = (10, 25, 50)


def beginnings(visits: Ragged, percent: np.ndarray | int) -> Ragged:
    """This share of each visit's pages, to the nearest page and at least one."""
    return heads(visits, np.maximum((visits.lengths * percent + 50) // 100, 1))


def measure(visits: Ragged, seen: Ragged, links: Ragged) -> dict[str, float]:
    """Judge the links offered after the `seen` beginning of each visit.

    The first three measures are the paper's Pr, PrUp and recall, pooled over the visits.
    """
    rest = where(visits, places(visits) >= np.repeat(seen.lengths, visits.lengths))
    offered = max(len(links.values), 1)
    opened = int(among(links, visits).sum())
    return {
        "precision": int(among(links, rest).sum()) / offered,
        "precision_upper": opened / offered,
        "recall": opened / int(first_views(visits).sum()),
        "new_links_opened": float(new_links_opened(visits, seen, links).mean()),
    }


def new_links_opened(visits: Ragged, seen: Ragged, links: Ragged) -> np.ndarray:
    """For each visit, how many of its links it had not seen and then opened."""
    return where(links, among(links, visits) & ~among(links, seen)).lengths


def margin(values: np.ndarray) -> float:
    """Half the width of the 95% interval of the mean, for some thirty values or more."""
    return float(1.96 * values.std(ddof=1) / len(values) ** 0.5)
