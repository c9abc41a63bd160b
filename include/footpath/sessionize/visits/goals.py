"""Places the requests that a site names as goals among their visits' views."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from footpath.algorithms.cutting.clicks import REDIRECT_SECONDS
from footpath.algorithms.cutting.order import by_visitor
from footpath.algorithms.cutting.visits import VISIT_GAP
from footpath.algorithms.ragged import Ragged, offsets_of, row_of_each
from footpath.algorithms.requests import METHODS
from footpath.sessionize.visits.coding import Names, Slice
from footpath.sessionize.visits.urls import fitting
from footpath.sessionize.visits.views import Views
from footpath.settings.goals import Goal
from footpath.settings.site import Site

ACTING_METHODS = ("GET", "POST", "PUT", "DELETE", "PATCH")


class Placed(NamedTuple):
    rows: np.ndarray
    visits: np.ndarray
    places: np.ndarray  # i for a visit's i-th view; between i and i + 1 for what follows it.


def goal_columns(site: Site, part: Slice, names: Names, views: Views) -> dict[str, Ragged]:
    """Per visit: its goals' names, seconds since its start, and places among its views."""
    if not site.goals or not len(views.rows):
        return {}
    labels = sorted(site.goals)
    hits = [_hits(site, site.goals[label], part, names) for label in labels]
    between = np.any(hits, axis=0) & ~views.prefetched
    between[views.loads] = False
    placed = _place(np.flatnonzero(between), part, views)
    found, goals = np.nonzero(np.column_stack([hit[placed.rows] for hit in hits]))
    visits = placed.visits[found]
    offsets = offsets_of(np.bincount(visits, minlength=len(views.offsets) - 1))
    at = part.requests.at
    return {
        "goals": Ragged(offsets, pa.array(labels).take(goals)),
        "goal_seconds": Ragged(
            offsets, at[placed.rows[found]] - at[views.rows[views.offsets[visits]]]
        ),
        "goal_places": Ragged(offsets, placed.places[found]),
    }


def _hits(site: Site, goal: Goal, part: Slice, names: Names) -> np.ndarray:
    status = part.requests.status
    # One download can be many 206s, and a moved URL is asked for again at its new address.
    usual = (status >= 200) & (status < 400) & ~np.isin(status, (206, 301, 307, 308))
    answered = np.isin(status, goal.status) if goal.status else usual
    methods = np.isin(METHODS, goal.method or ACTING_METHODS)
    fits = fitting(site, names.spellings, (goal.url,))
    fits |= fitting(site, names.page_names, (goal.url,))[names.pages[:-1]]
    return fits.take(names.urls) & methods.take(part.requests.method) & answered


def _place(others: np.ndarray, part: Slice, views: Views) -> Placed:
    """Merge other requests into the views. Each joins the visit that was going on, or else the one
    that it led to; the rest are left out."""
    at, visitors = part.requests.at, part.visitors
    rows = by_visitor(np.r_[views.rows, others], visitors, at, part.requests.position)
    is_view = ~np.isin(rows, others)
    following = np.cumsum(is_view)
    last = np.maximum(following - 1, 0)
    upcoming = np.minimum(following, len(views.rows) - 1)

    def within(view: np.ndarray, earliest: int, latest: int) -> np.ndarray:
        since = at[rows] - at[views.rows[view]]
        return (
            (visitors[rows] == visitors[views.rows[view]]) & (since >= earliest) & (since <= latest)
        )

    follows = within(last, 0, VISIT_GAP) & (following > 0)
    leads = within(upcoming, -REDIRECT_SECONDS, 0)
    visits = row_of_each(views.offsets)[np.where(follows, last, upcoming)]
    numbers = np.arange(len(rows))
    rank = numbers - np.maximum.accumulate(np.where(is_view, numbers, -1))
    places = following - views.offsets[visits] + rank / (rank + 1)
    kept = follows | leads
    return Placed(rows[kept], visits[kept], places[kept])
