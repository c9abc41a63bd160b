"""All that a slice of requests shows by itself, before the whole day has been surveyed."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from footpath.algorithms.cutting.visits import Day
from footpath.algorithms.hashing import mix
from footpath.algorithms.ragged import Ragged
from footpath.algorithms.requests import GET
from footpath.algorithms.visits import Visits, draws_of
from footpath.sessionize.visits.coding import Names, Slice
from footpath.sessionize.visits.conduct import Conduct
from footpath.sessionize.visits.goals import goal_columns
from footpath.sessionize.visits.survey import Survey
from footpath.sessionize.visits.urls import Trait
from footpath.sessionize.visits.views import Views, find_views, is_redirect
from footpath.settings.site import Site


class Refusals(NamedTuple):
    """The day's GETs of pages and files that got an error or a redirect."""

    owners: np.ndarray
    pages: np.ndarray
    times: np.ndarray
    is_page: np.ndarray
    status: np.ndarray  # A redirect to a login page counts as 401.
    sources: np.ndarray  # The referrer as a page, whatever its host, or -1.
    hosts: np.ndarray


@dataclass(frozen=True)
class Findings:
    visits: Visits  # Its referrers are coded as pages whatever their host.
    page_names: pa.Array
    hosts: pa.Array
    view_hosts: np.ndarray  # Per view: its referrer's host, as an index into hosts.
    view_flags: np.ndarray
    owners: np.ndarray  # Per visit: its visitor, as an index into conduct.
    goals: dict[str, Ragged]
    refusals: Refusals
    conduct: Conduct
    survey: Survey


def examine(site: Site, day: Day, part: Slice) -> Findings:
    requests = part.requests
    names = Names.of(site, part)
    views = find_views(site, day, part, names)
    conduct = Conduct.of(site.robots, part, names, views)
    referred, clicks = views.referred.take(views.chosen), views.clicks.take(views.chosen)
    return Findings(
        visits=_visits(part, names, views, referred),
        page_names=names.page_names,
        hosts=names.hosts,
        view_hosts=names.source_hosts.take(part.referrers.codes.take(referred)),
        view_flags=requests.flags.take(views.rows) | requests.flags.take(clicks),
        owners=part.visitors[views.rows[views.offsets[:-1]]],
        goals=goal_columns(site, part, names, views),
        refusals=_refusals(day, part, names, views),
        conduct=conduct,
        survey=Survey.of(site, part, names, views, conduct),
    )


def _visits(part: Slice, names: Names, views: Views, referred: np.ndarray) -> Visits:
    pages, times = names.pages.take(names.urls.take(views.rows)), part.requests.at.take(views.rows)
    starts = views.offsets[:-1]
    visitors = part.requests.visitor[views.rows[starts]]
    content = names.page_ids.take(pages) + part.requests.referrer.take(referred)
    return Visits(
        offsets=views.offsets,
        pages=pages,
        times=times,
        referrers=names.pages.take(names.sources.take(referred)),
        page_ids=names.page_ids,
        visit_ids=mix(visitors, times[starts]),
        visitors=visitors,
        draws=draws_of(views.offsets, content, times),
    )


def _refusals(day: Day, part: Slice, names: Names, views: Views) -> Refusals:
    requests, at_login = part.requests, names.have(Trait.LOGIN)
    status = requests.status.copy()
    sent_to_login = views.clicks[at_login[views.loads] & ~at_login[views.clicks]]
    status[sent_to_login] = 401
    rows = np.flatnonzero((status >= 400) | is_redirect(status))
    rows = rows[
        (requests.method[rows] == GET)
        & (requests.at[rows] >= day.start)
        & (requests.at[rows] < day.end)
        & ~views.prefetched[rows]
        & ~names.have(Trait.ASSET | Trait.ICON | Trait.ROUTED)[rows]
    ]
    return Refusals(
        owners=part.visitors[rows],
        pages=names.pages[names.urls[rows]],
        times=requests.at[rows],
        is_page=views.for_page[rows],
        status=status[rows],
        sources=names.pages[names.sources[rows]],
        hosts=names.source_hosts[part.referrers.codes[rows]],
    )
