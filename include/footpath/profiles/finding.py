"""Finds the profiles of a sample of visits."""

from dataclasses import dataclass

import numpy as np

from footpath.algorithms.clustering.profiles import (
    OTHER,
    profile_of_each,
    profile_sections,
    profiles_of,
)
from footpath.algorithms.clustering.sequences import first_views, heads, mapped, where
from footpath.algorithms.ragged import Ragged
from footpath.algorithms.sets import places_in
from footpath.algorithms.visits import Visits
from footpath.profiles.sections import telling_sections
from footpath.settings.profiles import Profiles

SAMPLE = 20_000
MOST_VIEWS = 64  # Of each visit: edit distance costs the square of this.


@dataclass(frozen=True)
class FoundProfiles:
    sections: list[str]
    of_visits: np.ndarray  # Indexes into `sections`, or OTHER.
    page_ids: np.ndarray
    page_profiles: np.ndarray

    def of_pages(self, page_ids: np.ndarray) -> np.ndarray:
        """The profile whose section each page is in, or OTHER."""
        places = places_in(self.page_ids, page_ids)
        return np.append(self.page_profiles, OTHER).astype(np.int16)[places]


def profiled(sample: Visits) -> tuple[Visits, float]:
    """The visits to make profiles of, and their share of all visits.

    One page says little of a visitor, and on most sites such visits would swamp the rest.
    """
    sample = sample.sample(SAMPLE)
    pages = Ragged(sample.offsets, sample.pages)
    longer = sample.take(where(pages, first_views(pages)).lengths > 1).sample(SAMPLE)
    return longer, len(longer) / max(len(sample), 1)


def find_profiles(visits: Visits, urls: list[str], settings: Profiles) -> FoundProfiles:
    """`visits` are in random order, and `urls` name their pages."""
    pages = heads(Ragged(visits.offsets, visits.pages), MOST_VIEWS)
    names, codes = telling_sections(urls, pages, settings.alpha)
    generalised = mapped(pages, codes)
    # People of every interest pass the home page.
    eligible = np.array([name != "/" for name in names], bool)
    sections = profile_sections(generalised, eligible, settings.count)
    return FoundProfiles(
        sections=[names[section] for section in sections],
        of_visits=profiles_of(generalised, sections),
        page_ids=visits.page_ids,
        page_profiles=profile_of_each(codes, sections),
    )
