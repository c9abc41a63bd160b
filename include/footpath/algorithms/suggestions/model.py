"""All that is needed to suggest links, by each method."""

from dataclasses import dataclass

import numpy as np

from footpath.algorithms.clustering.sequences import among, heads, mapped, reach, where
from footpath.algorithms.ragged import Ragged
from footpath.algorithms.suggestions.paper import Clusters
from footpath.algorithms.suggestions.rules import Rules

POPULAR_PAGES = 100


@dataclass(frozen=True)
class LinkModel:
    allowed: np.ndarray  # Per page: whether it may be suggested.
    popular: np.ndarray  # Pages, the most visited first.
    rules: Rules
    clusters: Clusters

    def suggest(self, method: str, seen: Ragged, limit: int) -> tuple[Ragged, Ragged]:
        """For each visit so far, allowed pages that it has not seen, best first, with scores."""
        if method == "blend":
            return self.rules.suggest(seen, self.allowed, limit)
        if method == "paper":
            links, scores = self.clusters.propose(seen)
        else:
            ranks = np.arange(len(self.popular))
            ranked = Ragged(np.arange(len(seen) + 1) * len(ranks), np.tile(ranks, len(seen)))
            links, scores = mapped(ranked, self.popular), mapped(ranked, 1 / (ranks + 1))
        offered = self.allowed[links.values] & ~among(links, seen)
        return heads(where(links, offered), limit), heads(where(scores, offered), limit)


def most_visited(visits: Ragged, allowed: np.ndarray) -> np.ndarray:
    ranked = np.argsort(-reach(visits, len(allowed)), kind="stable")
    return ranked[allowed[ranked]][:POPULAR_PAGES]
