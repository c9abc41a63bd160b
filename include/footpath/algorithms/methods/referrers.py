"""What referrers prove about a visit, and when they cannot be believed."""

from dataclasses import dataclass, replace

import numpy as np

from footpath.algorithms.compiled import kernel
from footpath.algorithms.hashing import text_ids
from footpath.algorithms.methods.graphs import first_views, forest
from footpath.algorithms.ragged import offsets_of, row_of_each
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.visits import EXTERNAL, NO_REFERRER, Visits

HOME_PAGE = "/"
ORIGIN_ONLY_SHARE = 0.9  # Not all, since old browsers ignore the policy.
# One visitor may well open several pages from the home page, so it takes this many to be sure.
ENOUGH_CLICKS = 10


@dataclass(frozen=True)
class Evidence:
    # With the views that only a referrer tells of. A view's referrer is now its parent's page,
    # EXTERNAL if it is known to have none, or NO_REFERRER if the log does not say.
    visits: Visits
    inferred: np.ndarray  # Per view: whether it is such a one.
    parents: np.ndarray  # Per view: its parent, or else that referrer.


def by_referrers(visits: Visits) -> Reconstruction:
    """Each view comes from the latest view of its referrer, however long ago in the visit."""
    evidence = evidence_of(visits)
    return forest(evidence.visits, evidence.parents, evidence.inferred)


def evidence_of(visits: Visits) -> Evidence:
    """Follow the referrers, restoring each page that a cache served just before its first click."""
    referrers = _with_entries(visits)
    parents, restored = _follow(visits.offsets, visits.pages, referrers, len(visits.page_ids))
    starts = offsets_of(1 + restored)
    added = starts[:-1][restored]
    inferred = np.zeros(starts[-1], bool)
    inferred[added] = True
    pages, times = np.repeat(visits.pages, 1 + restored), np.repeat(visits.times, 1 + restored)
    pages[added] = referrers[restored]
    gaps = np.where(first_views(visits), 0, np.diff(visits.times, prepend=0))
    times[added] -= gaps[restored] // 2
    parents = parents[: len(pages)]
    completed = replace(
        visits,
        offsets=starts[visits.offsets],
        pages=pages,
        times=times,
        referrers=np.where(parents >= 0, pages.take(parents, mode="clip"), parents).astype(
            np.int32
        ),
    )
    return Evidence(completed, inferred, parents)


def _with_entries(visits: Visits) -> np.ndarray:
    """The referrers. Where a browser sends them, a view without one came from outside."""
    referred = np.diff(offsets_of(visits.referrers >= 0)[visits.offsets]) > 0
    typed = (visits.referrers == NO_REFERRER) & referred[row_of_each(visits.offsets)]
    return np.where(typed, np.int32(EXTERNAL), visits.referrers)


@kernel
def _follow(
    offsets: np.ndarray, pages: np.ndarray, referrers: np.ndarray, page_count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each node's parent, restored nodes included, and the views that have one before them."""
    latest = np.full(page_count, -1, np.int64)
    parents = np.full(2 * len(pages), NO_REFERRER, np.int64)
    restored = np.zeros(len(pages), np.bool_)
    node = 0
    for visit in range(len(offsets) - 1):
        first = node
        for view in range(offsets[visit], offsets[visit + 1]):
            page, referrer = pages[view], referrers[view]
            if referrer == EXTERNAL:
                parents[node] = EXTERNAL
            elif referrer == page:
                # A page opened from itself is no step: the visitor stays where they were.
                parents[node] = parents[latest[page]] if latest[page] >= first else EXTERNAL
            elif referrer >= 0:
                if latest[referrer] < first:
                    restored[view], latest[referrer] = True, node
                    node += 1
                parents[node] = latest[referrer]
            latest[page] = node
            node += 1
    return parents, restored


def referrers_usable(sample: Visits) -> bool:
    """Whether referrers name the pages that visitors clicked on."""
    return bool((sample.referrers >= 0).any()) and not origin_only(sample)


def origin_only(sample: Visits) -> bool:
    """Whether clicks name the home page wherever they were made: `Referrer-Policy: origin`."""
    is_home = sample.page_ids == text_ids([HOME_PAGE])[0]
    clicks = np.flatnonzero((sample.referrers >= 0) & ~first_views(sample))
    clicks = clicks[~is_home[sample.pages[clicks - 1]]]
    named_home = is_home[sample.referrers[clicks]]
    if not len(clicks) or named_home.mean() < ORIGIN_ONLY_SHARE:
        return False
    homes_before = offsets_of(is_home[sample.pages])
    starts = sample.offsets[row_of_each(sample.offsets)[clicks]]
    never_opened = homes_before[clicks] == homes_before[starts]
    # A click from a home page that was never opened is the stronger sign, and counts thrice.
    return bool(named_home.sum() + 2 * (named_home & never_opened).sum() >= ENOUGH_CLICKS)


def referrer_coverage(sample: Visits) -> float:
    """Of the views after a visit's first, the share whose origin the referrers settle."""
    later = _with_entries(sample)[~first_views(sample)]
    return float(np.mean(later != NO_REFERRER)) if len(later) else 1.0


def without_internal_referrers(visits: Visits) -> Visits:
    """Arrivals from other sites stay: they are true whatever this site's policy."""
    internal = visits.referrers >= 0
    return replace(visits, referrers=np.where(internal, np.int32(NO_REFERRER), visits.referrers))
