"""Fits a day's link model, stores it, and lists its suggestions for the top pages."""

import hashlib

import numpy as np

from footpath.algorithms.clustering.sequences import heads, mapped, where
from footpath.algorithms.ragged import Ragged, row_of_each
from footpath.algorithms.sets import distinct, places_in
from footpath.algorithms.suggestions import paper
from footpath.algorithms.suggestions.measures import LONG_VISIT
from footpath.algorithms.suggestions.model import LinkModel, most_visited
from footpath.algorithms.suggestions.rules import MOST_PAGES, Rules
from footpath.algorithms.visits import Visits
from footpath.profiles import guards
from footpath.profiles.finding import MOST_VIEWS, FoundProfiles
from footpath.profiles.packing import packed
from footpath.profiles.sections import sections_of
from footpath.results.job import Job
from footpath.warehouse.texts import PAGES

LINKS = 4
TOP_PAGES = 50
# These bound a day's time and the size of its model, whatever the traffic.
SAMPLE = 60_000
RULE_VIEWS = 600_000
PAPER_VIEWS = 30_000


def rebuild(job: Job, sample: Visits, profiles: FoundProfiles) -> int:
    """Returns how many pages may be suggested."""
    page_ids = known_pages(sample, job.site.profiles.min_visitors)
    urls = PAGES.fetch(job.db, job.site_id, page_ids).to_pylist()
    allowed = guards.safe_by_name(job.site, urls) & guards.safe_by_answers(job, page_ids)
    model = fit(in_codes_of(page_ids, sample), urls, profiles.of_pages(page_ids), allowed)
    arrays = packed(model)
    job.write(
        "link_models",
        pages=Ragged.of([page_ids.tolist()]),
        arrays=[arrays],
        fingerprint=hashlib.sha256(page_ids.tobytes() + arrays).hexdigest(),
    )
    top = model.popular[:TOP_PAGES]
    seen = Ragged(np.arange(len(top) + 1), top)
    links, scores = model.suggest(job.site.profiles.method, seen, LINKS)
    job.write("suggestions", page=page_ids[top], links=mapped(links, page_ids), scores=scores)
    return int(allowed.sum())


def fit(visits: Ragged, urls: list[str], profiles: np.ndarray, allowed: np.ndarray) -> LinkModel:
    """Learn from visits in random order. Pages with codes beyond `urls` are passed over."""
    is_long = visits.lengths >= LONG_VISIT
    visits = heads(where(visits, visits.values < len(urls)), MOST_VIEWS)
    long_visits = _up_to(visits.take(is_long & (visits.lengths > 0)), PAPER_VIEWS)
    # With the paper's k, a small site's visits would all be alone in their clusters, so outliers.
    k = min(paper.CLUSTERS, len(long_visits) // 10 + 1)
    sections = sections_of(urls, paper.ALPHA, paper.MIN_SEGMENTS).codes
    return LinkModel(
        allowed=allowed,
        popular=most_visited(visits, allowed),
        rules=Rules.fit(_up_to(visits, RULE_VIEWS), profiles, allowed),
        clusters=paper.Clusters.fit(long_visits, sections, sections, k),
    )


def in_codes_of(page_ids: np.ndarray, visits: Visits) -> Ragged:
    """Pages as indexes into the sorted `page_ids`. Other pages get codes beyond those."""
    codes = places_in(page_ids, visits.page_ids)
    codes = np.where(codes >= 0, codes, len(page_ids) + np.arange(len(codes)))
    return Ragged(visits.offsets, codes[visits.pages])


def known_pages(sample: Visits, min_visitors: int) -> np.ndarray:
    """The ids of the pages that enough different visitors opened.

    Of the others the model holds no trace, so that no answer can tell whether they exist.
    """
    visitors = np.unique(sample.visitors, return_inverse=True)[1][row_of_each(sample.offsets)]
    counts = np.bincount(distinct(visitors << 32 | sample.pages) & 0xFFFFFFFF)
    commonest = np.argsort(-counts, kind="stable")[:MOST_PAGES]
    return sample.page_ids[np.sort(commonest[counts[commonest] >= min_visitors])]


def _up_to(visits: Ragged, views: int) -> Ragged:
    return visits.take(visits.offsets[1:] <= views)
