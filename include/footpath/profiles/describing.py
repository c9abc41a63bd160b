"""Finds the profiles of a sample of visits, and says what each is like."""

from dataclasses import dataclass

import numpy as np

from footpath.algorithms.clustering.medoids import most_central
from footpath.algorithms.clustering.profiles import profile_of_each, profile_sections, profiles_of
from footpath.algorithms.clustering.sequences import commonest, first_views, heads, mapped, where
from footpath.algorithms.hashing import text_ids
from footpath.algorithms.ragged import Ragged, row_of_each
from footpath.profiles.sections import profile_name, telling_sections
from footpath.results.job import Job
from footpath.settings.profiles import Profiles

MOST_VIEWS = 64  # Of each visit: edit distance costs the square of this.
TYPICAL_AMONG = 500
DOORS = 3
LINKS = 8
LEAST_SUPPORT = 0.1


@dataclass(frozen=True)
class FoundProfiles:
    sections: list[str]
    of_pages: np.ndarray  # Indexes into `sections`, or OTHER.
    of_visits: np.ndarray


def find_profiles(visits: Ragged, urls: list[str], settings: Profiles) -> FoundProfiles:
    """`visits` are in random order, and their pages index `urls`."""
    visits = heads(visits, MOST_VIEWS)
    views = np.bincount(visits.values, minlength=len(urls))
    names, codes = telling_sections(urls, views, settings.alpha)
    generalised = mapped(visits, codes)
    # People of every interest pass the home page.
    eligible = np.array([name != "/" for name in names], bool)
    sections = profile_sections(generalised, eligible, settings.count)
    return FoundProfiles(
        sections=[names[section] for section in sections],
        of_pages=profile_of_each(codes, sections),
        of_visits=profiles_of(generalised, sections),
    )


def write_profiles(
    job: Job, found: FoundProfiles, visits: Ragged, page_ids: np.ndarray, scale: float
) -> int:
    """Store the profiles and count them. Each sampled visit stands for `scale` visits."""
    present, profiles, sizes = np.unique(found.of_visits, return_inverse=True, return_counts=True)
    sections = [[*found.sections, ""][profile] for profile in present]
    entries, _ = commonest(profiles, visits.values[visits.offsets[:-1]], DOORS, len(sizes))
    exits, _ = commonest(profiles, visits.values[visits.offsets[1:] - 1], DOORS, len(sizes))
    links, supports = _links(visits, profiles, sizes)
    typical = [_typical(visits, np.flatnonzero(found.of_visits == profile)) for profile in present]
    job.write(
        "profiles",
        # At most 15 digits, so that JavaScript and spreadsheets hold an id exactly.
        profile_id=text_ids(sections) & (1 << 49) - 1,
        name=[profile_name(section, alone=len(sections) == 1) for section in sections],
        section=[section or None for section in sections],
        visits=np.rint(sizes * scale),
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


def _links(visits: Ragged, profiles: np.ndarray, sizes: np.ndarray) -> tuple[Ragged, Ragged]:
    pages = where(visits, first_views(visits))
    links, counts = commonest(profiles[row_of_each(pages.offsets)], pages.values, LINKS, len(sizes))
    supports = Ragged(counts.offsets, counts.values / np.repeat(sizes, counts.lengths))
    kept = supports.values >= LEAST_SUPPORT
    kept[supports.offsets[:-1]] = True
    return where(links, kept), where(supports, kept)
