"""Says what each profile is like, and stores that."""

import numpy as np

from footpath.algorithms.clustering.medoids import most_central
from footpath.algorithms.clustering.sequences import commonest, heads, mapped, supported, where
from footpath.algorithms.hashing import text_ids
from footpath.algorithms.ragged import Ragged
from footpath.algorithms.visits import Visits
from footpath.profiles.finding import MOST_VIEWS, FoundProfiles
from footpath.profiles.sections import profile_name
from footpath.results.job import Job

TYPICAL_AMONG = 500
ENDS = 3  # Entry pages, and exit pages.
LINKS = 8
LEAST_SUPPORT = 0.1


def write_profiles(job: Job, found: FoundProfiles, sample: Visits, total: int) -> int:
    """Store the profiles and count them. The sample stands for `total` visits."""
    visits, page_ids = Ragged(sample.offsets, sample.pages), sample.page_ids
    present, profiles, sizes = np.unique(found.of_visits, return_inverse=True, return_counts=True)
    sections = [[*found.sections, ""][profile] for profile in present]
    entries, _ = commonest(profiles, visits.values[visits.offsets[:-1]], ENDS, len(sizes))
    exits, _ = commonest(profiles, visits.values[visits.offsets[1:] - 1], ENDS, len(sizes))
    links, supports = _links(visits, profiles)
    typical = [_typical(visits, np.flatnonzero(found.of_visits == profile)) for profile in present]
    job.write(
        "profiles",
        # At most 15 digits, so that JavaScript and spreadsheets hold an id exactly.
        profile_id=text_ids(sections) & (1 << 49) - 1,
        name=[profile_name(section, alone=len(sections) == 1) for section in sections],
        section=[section or None for section in sections],
        visits=np.rint(sizes * total / len(visits)),
        share=sizes / len(visits),
        mean_page_views=np.bincount(profiles, visits.lengths) / sizes,
        typical_visit=mapped(heads(visits.take(np.array(typical)), MOST_VIEWS), page_ids),
        entry_pages=mapped(entries, page_ids),
        exit_pages=mapped(exits, page_ids),
        links=mapped(links, page_ids),
        supports=supports,
    )
    return len(sections)


def _typical(visits: Ragged, members: np.ndarray) -> int:
    """The profile's medoid, on the pages as they are."""
    return members[most_central(heads(visits.take(members[:TYPICAL_AMONG]), MOST_VIEWS))]


def _links(visits: Ragged, profiles: np.ndarray) -> tuple[Ragged, Ragged]:
    links, supports = supported(visits, profiles, LINKS)
    kept = supports.values >= LEAST_SUPPORT
    kept[supports.offsets[:-1]] = True
    return where(links, kept), where(supports, kept)
