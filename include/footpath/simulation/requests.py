"""The requests that simulated visits cause: page views, assets, broken links and robots."""

import numpy as np

from footpath.algorithms.visits import Visits
from footpath.simulation import clients
from footpath.simulation.traffic import Traffic
from footpath.simulation.website import Website

# `url` is a code into Catalogue.urls, `referrer` into Catalogue.referrers.
REQUEST = np.dtype(
    [("at", "i8"), ("address", "i8"), ("agent", "i4"), ("url", "i4"), ("referrer", "i4")]
)
SITE_ASSETS = ("/static/site.css", "/static/site.js", "/favicon.ico")
OUTSIDE_SHARES = {
    "https://www.google.com/": 0.62,
    "https://www.bing.com/": 0.08,
    "https://duckduckgo.com/": 0.06,
    "https://www.reddit.com/": 0.08,
    "https://t.co/": 0.05,
    "https://www.facebook.com/": 0.06,
    "https://news.example.org/weekly": 0.05,
}
BROKEN_LINK_CLICKS = 0.08
ROBOT_RUN = 25  # Requests in a row by one robot.
ROBOT_ADDRESSES = 200


class Catalogue:
    """Every URL and referrer of a site's log. In both lists the pages come first."""

    def __init__(self, site: Website) -> None:
        self.pages = len(site.urls)
        images = [f"/images/{page}.jpg" for page in range(self.pages)]
        served = [*site.urls, *images, *SITE_ASSETS, "/robots.txt"]
        self.first_site_asset = 2 * self.pages
        self.robots_txt = len(served) - 1
        self.first_missing = len(served)
        self.urls = [*served, *site.broken_links.values()]
        self.missing_from = np.full(self.pages, -1)
        for place, page in enumerate(site.broken_links):
            self.missing_from[site.urls.index(page)] = self.first_missing + place
        self.no_referrer = self.pages
        self.referrers = [*(f"https://{site.host}{url}" for url in site.urls), "-", *OUTSIDE_SHARES]


def page_views(
    catalogue: Catalogue,
    visits: Visits,
    arrivals: np.ndarray,
    people: np.ndarray,
    outside: float,
    rng: np.random.Generator,
) -> np.ndarray:
    lengths = np.diff(visits.offsets)
    addresses, agents = clients.people(people)
    views = np.empty(len(visits.pages), REQUEST)
    views["at"] = np.repeat(arrivals, lengths) + visits.times
    views["address"] = np.repeat(addresses, lengths)
    views["agent"] = np.repeat(agents, lengths)
    views["url"] = visits.pages
    views["referrer"] = np.where(visits.referrers < 0, catalogue.no_referrer, visits.referrers)
    referred = visits.offsets[:-1][rng.random(len(lengths)) < outside]
    views["referrer"][referred] += 1 + rng.choice(
        len(OUTSIDE_SHARES), len(referred), p=list(OUTSIDE_SHARES.values())
    )
    return views


def other_requests(
    catalogue: Catalogue,
    views: np.ndarray,
    firsts: np.ndarray,
    traffic: Traffic,
    rng: np.random.Generator,
) -> list[np.ndarray]:
    """What else the server logs beside the page views. `firsts` are the visits' first views."""
    missing = catalogue.missing_from[views["url"]]
    clicked = (missing >= 0) & (rng.random(len(views)) < BROKEN_LINK_CLICKS)
    others = [
        _from_page(views[clicked], missing[clicked], delay=5),
        _robots(catalogue, views["at"][firsts], len(views) * traffic.robots, rng),
    ]
    if traffic.assets:
        others.append(_from_page(views, catalogue.pages + views["url"]))
        for place in range(len(SITE_ASSETS)):
            others.append(_from_page(views[firsts], catalogue.first_site_asset + place))
    return others


def _from_page(views: np.ndarray, urls: np.ndarray | int, delay: int = 0) -> np.ndarray:
    requests = views.copy()
    requests["at"] += delay
    requests["referrer"] = views["url"]
    requests["url"] = urls
    return requests


def _robots(
    catalogue: Catalogue, starts: np.ndarray, expected: float, rng: np.random.Generator
) -> np.ndarray:
    runs = rng.poisson(expected / ROBOT_RUN)
    addresses, agents = clients.robots(rng.integers(ROBOT_ADDRESSES, size=(runs, 1)))
    requests = np.empty((runs, ROBOT_RUN), REQUEST)
    requests["at"] = rng.choice(starts, (runs, 1)) + rng.integers(1, 9, requests.shape).cumsum(1)
    requests["address"], requests["agent"] = addresses, agents
    requests["url"] = rng.integers(catalogue.pages, size=requests.shape)
    requests["url"][:, 0] = catalogue.robots_txt
    requests["referrer"] = catalogue.no_referrer
    return requests.ravel()
