"""Finds the page views among a slice's requests, and the visits that they make."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

import numpy as np

from footpath.algorithms.cutting.clicks import first_hops, in_bursts
from footpath.algorithms.cutting.order import by_visitor
from footpath.algorithms.cutting.visits import Day, cut_visits
from footpath.algorithms.requests import GET, Flag, Requests
from footpath.sessionize.visits import CUT_HOUR
from footpath.sessionize.visits.coding import Names, Slice
from footpath.sessionize.visits.urls import Trait
from footpath.settings.site import Site


@dataclass(frozen=True)
class Views:
    """Rows of the slice. Each list of them is sorted by visitor and time."""

    routed: np.ndarray  # A mask over all rows: a front end's router sent it.
    prefetched: np.ndarray  # A mask.
    for_page: np.ndarray  # A mask: GETs of a page, whatever the answer, but for prefetches.
    loads: np.ndarray  # Those answered 200 or 304, with reloads and other days' views.
    clicks: np.ndarray  # Per load: the first redirect that led to it, or itself.
    referred: np.ndarray  # Per load: the row whose referrer says where the click was.
    chosen: np.ndarray  # The loads that are views of this day's visits,
    offsets: np.ndarray  # and where each visit starts among those.

    @cached_property
    def rows(self) -> np.ndarray:
        return self.loads[self.chosen]


def day_of(site: Site, day: date) -> Day:
    days = (day, day + timedelta(1))
    return Day(*(site.moment(each, hour) for each in days for hour in (0, CUT_HOUR)))


def flagged(requests: Requests, flags: Flag) -> np.ndarray:
    return requests.flags & flags.value > 0


def find_views(site: Site, day: Day, part: Slice, names: Names) -> Views:
    requests, status = part.requests, part.requests.status
    routed = flagged(requests, Flag.ROUTER) | names.have(Trait.ROUTED)
    is_page = names.have(Trait.PAGE) & (routed | ~flagged(requests, Flag.NOT_DOCUMENT))
    is_page |= names.have(Trait.PAGE_IF_HTML) & flagged(requests, Flag.DOCUMENT)
    is_page &= requests.method == GET
    prefetched = flagged(requests, Flag.PREFETCH)
    if routed.any():
        prefetched |= _in_bursts(part, names, is_page & ~prefetched, routed)
    for_page = is_page & ~prefetched
    loaded = (status == 200) | (status == 304)
    steps = np.flatnonzero(for_page & (loaded | is_redirect(status)))
    steps = by_visitor(steps, part.visitors, requests.at, requests.position)
    loads, clicks, referred = _through_redirects(part, names, steps, loaded[steps])
    visitors, times, urls = (a.take(loads) for a in (part.visitors, requests.at, names.urls))
    chosen, offsets = cut_visits(visitors, times, urls, day, site.pages.reload_seconds)
    return Views(routed, prefetched, for_page, loads, clicks, referred, chosen, offsets)


def is_redirect(status: np.ndarray) -> np.ndarray:
    return (status > 300) & (status <= 308) & (status != 304)


def _in_bursts(part: Slice, names: Names, is_page: np.ndarray, routed: np.ndarray) -> np.ndarray:
    """Router requests that come with others from their page, or straight after it loads."""
    rows = np.flatnonzero(is_page)
    urls = names.urls[rows]
    sources = np.where(routed[rows], names.sources[rows], urls)
    bursts = np.zeros(len(routed), bool)
    bursts[rows] = in_bursts(part.visitors[rows], part.requests.at[rows], urls, sources)
    return bursts & routed


def _through_redirects(
    part: Slice, names: Names, steps: np.ndarray, loaded: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Browsers keep the referrer across a redirect; where one did not, the target inherits it."""
    if loaded.all():
        return steps, steps, steps
    hops = first_hops(part.visitors.take(steps), part.requests.at.take(steps), ~loaded)
    led = np.flatnonzero(loaded & (hops != np.arange(len(hops))))
    sources = names.sources[steps[led]]
    lost = led[(sources < 0) | (sources == names.urls[steps[led - 1]])]
    clicks, referred = steps.take(hops), steps.copy()
    referred[lost] = clicks[lost]
    places = np.flatnonzero(loaded)
    return steps.take(places), clicks.take(places), referred.take(places)
