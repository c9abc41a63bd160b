"""Fits a day's link model, stores it, and lists its suggestions for the top pages."""

import numpy as np

from footpath.algorithms.clustering.sequences import heads, mapped, recoded
from footpath.algorithms.ragged import Ragged, row_of_each
from footpath.algorithms.suggestions import paper
from footpath.algorithms.suggestions.measures import LONG_VISIT
from footpath.algorithms.suggestions.model import LinkModel, most_visited
from footpath.algorithms.suggestions.rules import MOST_PAGES, Rules
from footpath.algorithms.visits import Visits
from footpath.profiles import guards
from footpath.profiles.describing import MOST_VIEWS
from footpath.profiles.sections import sections_of
from footpath.results.job import Job
from footpath.warehouse.arrays import pack

LINKS = 4
TOP_PAGES = 50
# These bound a day's time and the size of its model, whatever the traffic.
RULE_VIEWS = 200_000
PAPER_VIEWS = 30_000


def rebuild(job: Job, sample: Visits, urls: list[str], profiles: np.ndarray) -> int:
    """Returns how many pages may be suggested. `profiles` has each page's profile."""
    known = _known_pages(sample, job.site.profiles.min_visitors)
    page_ids, urls = sample.page_ids[known], [urls[page] for page in known]
    allowed = guards.safe_by_name(job.site, urls) & guards.safe_by_answers(job, page_ids)
    codes = np.full(len(sample.page_ids), -1, np.int32)
    codes[known] = np.arange(len(known))
    visits = recoded(heads(Ragged(sample.offsets, sample.pages), MOST_VIEWS), codes)
    long_visits = visits.take((sample.lengths >= LONG_VISIT) & (visits.lengths > 0))
    sections = sections_of(urls, paper.ALPHA, paper.MIN_SEGMENTS).codes
    model = LinkModel(
        allowed=allowed,
        popular=most_visited(visits, allowed),
        rules=Rules.fit(_up_to(visits, RULE_VIEWS), profiles[known], allowed),
        clusters=paper.Clusters.fit(_up_to(long_visits, PAPER_VIEWS), sections, sections),
    )
    job.write("link_models", pages=Ragged.of([page_ids.tolist()]), arrays=[pack(model.arrays())])
    top = model.popular[:TOP_PAGES]
    seen = Ragged(np.arange(len(top) + 1), top)
    links, scores = model.suggest(job.site.profiles.method, seen, LINKS)
    job.write("suggestions", page=page_ids[top], links=mapped(links, page_ids), scores=scores)
    return int(allowed.sum())


def _known_pages(sample: Visits, min_visitors: int) -> np.ndarray:
    """The pages that enough different visitors opened. Of the others the model holds no trace,
    so the service cannot even tell that they exist."""
    visitors = np.unique(sample.visitors, return_inverse=True)[1][row_of_each(sample.offsets)]
    pairs = np.sort(visitors << 32 | sample.pages)
    counts = np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] & 0xFFFFFFFF)
    commonest = np.argsort(-counts, kind="stable")[:MOST_PAGES]
    return np.sort(commonest[counts[commonest] >= min_visitors])


def _up_to(visits: Ragged, views: int) -> Ragged:
    return visits.take(visits.offsets[1:] <= views)
