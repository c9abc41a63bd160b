"""From many small clusters to a few profiles that stay the same from day to day.

Medoids move with every change of sample, but the sections that set their clusters apart do not.
So each cluster names its sections, each of those that is large enough becomes a profile, and a
visit belongs to the profile in whose section it has the most views.
"""

import numpy as np

from footpath.algorithms.clustering.medoids import k_medoids
from footpath.algorithms.clustering.sequences import reach
from footpath.algorithms.compiled import kernel
from footpath.algorithms.ragged import Ragged, row_of_each
from footpath.algorithms.sets import places_in

OTHER = -1  # The profile of a visit that has no view in any profile's section.
CLUSTERS = 100
CLUSTERED_VISITS = 2_000
MOST_PROFILES = 64
FEWEST_VISITS = 5
SMALLEST_SHARE = 0.03
CROWDED = 0.85  # A section in more of the visits than this sets none apart.
NEARLY_AS_MUCH = 0.4


def profile_sections(visits: Ragged, eligible: np.ndarray, count: int | None = None) -> np.ndarray:
    """The sorted sections of the profiles, for visits in random order, written as section codes.

    Without a count, there are as many profiles as hold SMALLEST_SHARE of the visits.
    """
    if len(visits) < FEWEST_VISITS:
        return np.empty(0, np.int64)
    held = reach(visits, len(eligible))
    clustered = visits.take(np.arange(min(len(visits), CLUSTERED_VISITS)))
    named = _named_by_clusters(clustered, eligible & (held <= CROWDED * len(visits)))
    sections = np.sort(named[np.argsort(-held[named], kind="stable")[:MOST_PROFILES]])
    fewest = max(FEWEST_VISITS, 0 if count else SMALLEST_SHARE * len(visits))
    while len(sections):
        profiles = profiles_of(visits, sections)
        sizes = np.bincount(profiles + 1, minlength=len(sections) + 1)
        if sizes[1:].min() >= fewest and (not count or np.count_nonzero(sizes) <= count):
            break
        sections = np.delete(sections, sizes[1:].argmin())
    return sections


def profiles_of(visits: Ragged, sections: np.ndarray) -> np.ndarray:
    """Each visit's profile, as an index into `sections`, or OTHER."""
    profile_of = profile_of_each(np.arange(visits.values.max(initial=0) + 1), sections)
    return profiles_so_far(visits.offsets, profile_of[visits.values])[visits.offsets[1:] - 1]


def profile_of_each(codes: np.ndarray, sections: np.ndarray) -> np.ndarray:
    """For each section code, its index in the sorted `sections`, or OTHER."""
    return places_in(sections, codes).astype("i2")  # Its -1 is OTHER.


@kernel
def profiles_so_far(offsets: np.ndarray, profiles: np.ndarray) -> np.ndarray:
    """After each view, the profile with the most views; of equals, the first to get there."""
    leaders = np.empty(len(profiles), np.int64)
    views = np.zeros(MOST_PROFILES, np.int64)
    for visit in range(len(offsets) - 1):
        views[:], leader = 0, OTHER
        for view in range(offsets[visit], offsets[visit + 1]):
            if profiles[view] != OTHER:
                views[profiles[view]] += 1
                if leader == OTHER or views[profiles[view]] > views[leader]:
                    leader = profiles[view]
            leaders[view] = leader
    return leaders


def _named_by_clusters(visits: Ragged, eligible: np.ndarray) -> np.ndarray:
    """The sections that take much of some cluster's views, and little of everyone's."""
    labels = k_medoids(visits, CLUSTERS).labels[row_of_each(visits.offsets)]
    pairs, views = np.unique(labels << 32 | visits.values, return_counts=True)
    clusters, sections = pairs >> 32, pairs & 0xFFFFFFFF
    elsewhere = 1 - np.bincount(visits.values)[sections] / len(labels)
    marks = views * elsewhere * eligible[sections]
    best = np.zeros(CLUSTERS)
    np.maximum.at(best, clusters, marks)
    return np.unique(sections[marks > NEARLY_AS_MUCH * best[clusters]])
