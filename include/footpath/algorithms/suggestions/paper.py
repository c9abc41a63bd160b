"""The method of "Web Usage Mining for Automatic Link Generation" (Arbelaitz et al.)."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from footpath.algorithms.clustering.distance import FAR, distances
from footpath.algorithms.clustering.medoids import k_medoids
from footpath.algorithms.clustering.sequences import collapse, mapped, supported, where
from footpath.algorithms.ragged import Ragged, row_of_each

ALPHA = 0.5
MIN_SEGMENTS = 3
CLUSTERS = 100
MIN_SUPPORT = 0.5
VISITS_AT_ONCE = 1024


@dataclass(frozen=True)
class Clusters:
    sections: np.ndarray  # Per page: what it counts as when a visit is matched to a cluster.
    member_offsets: np.ndarray  # The clusters' visits, as sections, one cluster after another.
    member_sections: np.ndarray
    cluster_offsets: np.ndarray  # Each cluster's members.
    link_offsets: np.ndarray  # Each cluster's links, most used first.
    links: np.ndarray
    supports: np.ndarray

    @classmethod
    def fit(
        cls, visits: Ragged, to_cluster: np.ndarray, to_match: np.ndarray, k: int = CLUSTERS
    ) -> Self:
        """`to_cluster` and `to_match` generalise each page: the paper's CL and NN."""
        members = _members(mapped(visits, to_cluster), k)
        kept = visits.take(members.values)
        links, supports = _frequent_pages(kept, row_of_each(members.offsets))
        return cls(
            sections=to_match.astype(np.int32),
            member_offsets=kept.offsets,
            member_sections=to_match[kept.values].astype(np.min_scalar_type(len(to_match))),
            cluster_offsets=members.offsets,
            link_offsets=links.offsets,
            links=links.values.astype(np.int32),
            supports=supports.values.astype(np.float32),
        )

    def propose(self, seen: Ragged) -> tuple[Ragged, Ragged]:
        """All the links of each visit's nearest cluster, seen or not, and their supports."""
        if len(self.member_sections) == 0:
            nothing = Ragged(np.zeros(len(seen) + 1, np.int64), self.links)
            return nothing, nothing
        links = Ragged(self.link_offsets, np.arange(len(self.links))).take(self._nearest(seen))
        return mapped(links, self.links), mapped(links, self.supports)

    def _nearest(self, seen: Ragged) -> np.ndarray:
        """By average linkage: the least mean distance to a cluster's members."""
        members = Ragged(self.member_offsets, self.member_sections)
        visits = mapped(seen, self.sections)
        distinct, equals, _ = collapse(visits)
        nearest = []
        for part in np.array_split(distinct, len(distinct) // VISITS_AT_ONCE + 1):
            matrix = distances(members, visits.take(part))
            sums = np.add.reduceat(matrix, self.cluster_offsets[:-1], dtype=np.int64)
            nearest.append((sums / np.diff(self.cluster_offsets)[:, None]).argmin(axis=0))
        return np.concatenate(nearest)[equals]


def _members(visits: Ragged, k: int) -> Ragged:
    """Each cluster's visits, but for outliers: those at distance 1 from all the others."""
    if len(visits) == 0:
        return visits
    clustering = k_medoids(visits, k)
    clusters = []
    for cluster in range(len(clustering.medoids)):
        members = np.flatnonzero(clustering.labels == cluster)
        # Whoever is near the medoid is no outlier, unless it is the medoid and alone in that.
        near = clustering.distances[members] < FAR
        kept = near & (near.sum() > 1)
        if not near.all():
            matrix = distances(visits.take(members[~near]), visits.take(members))
            kept[~near] = (matrix < FAR).sum(axis=1) > 1
        if kept.any():
            clusters.append(members[kept])
    return Ragged.of(clusters)


def _frequent_pages(visits: Ragged, clusters: np.ndarray) -> tuple[Ragged, Ragged]:
    """The pages of each cluster's frequent sequences, as SPADE would find them.

    Every page of a frequent sequence is frequent alone, so SPADE's first level holds them all.
    """
    links, supports = supported(visits, clusters, len(visits.values))
    frequent = supports.values >= MIN_SUPPORT
    return where(links, frequent), where(supports, frequent)
