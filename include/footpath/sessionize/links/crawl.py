"""Collects a site's links by walking it breadth first."""

import mimetypes
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import httpx

from footpath import progress
from footpath.errors import FootpathError
from footpath.sessionize.links.fetching import Fetcher, NotFetchedError, Page
from footpath.sessionize.links.graph import LinkGraph
from footpath.sessionize.links.markup import links_in
from footpath.sessionize.naming import Naming
from footpath.settings.site import Site

FILE_TYPES = ("image/", "audio/", "video/", "font/", "application/pdf", "application/zip")


@dataclass(frozen=True)
class Crawl:
    graph: LinkGraph
    pages: int
    skipped: Counter[str]  # By reason.
    unvisited: int  # Pages still waiting when the limit was reached.


def crawl(site: Site, start: str | None, *, rate: float, max_pages: int) -> Crawl:
    if not site.hosts:
        raise FootpathError(
            f"A crawl keeps to the site's own hosts, and {site.name} has none. "
            "List them under `hosts` in sites.yaml."
        )
    try:
        url = httpx.URL(f"https://{site.hosts[0]}/").join(start or "/")
    except httpx.InvalidURL as error:
        raise FootpathError(f"Cannot start from {start}: {error}. Give a full URL.") from None
    with httpx.Client() as client:
        walk = _Walk(Fetcher(client, site.hosts, url.port, rate), Naming(site), url)
        graph = LinkGraph.of(walk.links(max_pages), walk.redirects)
    if not graph:
        reason = next(iter(walk.skipped), "has no links to the site's other pages in its HTML")
        raise FootpathError(
            f"The crawl found no links: {url} {reason}. "
            "Name another --start, or give the site a links file."
        )
    return Crawl(graph, len(walk.read), walk.skipped, len(walk.waiting))


class _Walk:
    def __init__(self, fetcher: Fetcher, naming: Naming, start: httpx.URL) -> None:
        self.fetcher, self.naming = fetcher, naming
        self.waiting = deque([start])
        self.known = {self._spelling(start)}
        self.read: set[str] = set()
        self.redirects: dict[str, str] = {}
        self.skipped: Counter[str] = Counter()

    def links(self, max_pages: int) -> Iterator[tuple[str, str]]:
        with progress.bar("Crawling", max_pages) as advance:
            for _ in range(max_pages):
                if not self.waiting:
                    return
                if page := self._fetch(self.waiting.popleft()):
                    yield from self._links_of(page)
                advance(1)

    def _fetch(self, url: httpx.URL) -> Page | None:
        try:
            page = self.fetcher.fetch(url)
        except NotFetchedError as error:
            self.skipped[str(error)] += 1
            return None
        self.redirects[self._spelling(url)] = self._spelling(page.url)
        if page.status == httpx.codes.OK and page.is_html:
            return page
        self.skipped["is not HTML" if page.status < 300 else f"answers {page.status}"] += 1
        return None

    def _links_of(self, page: Page) -> Iterator[tuple[str, str]]:
        source = self._spelling(page.url)
        self.known.add(source)
        self.read.add(source)
        for url, followed in self._own_links(page):
            target = self._spelling(url)
            yield source, target
            is_file = (mimetypes.guess_type(url.path)[0] or "").startswith(FILE_TYPES)
            if followed and not is_file and target not in self.known:
                self.known.add(target)
                self.waiting.append(self._plain(url))

    def _own_links(self, page: Page) -> Iterator[tuple[httpx.URL, bool]]:
        for link, followed in links_in(page.text, str(page.url)):
            with suppress(httpx.InvalidURL):
                if self.fetcher.owns(url := httpx.URL(link)):
                    yield url, followed

    def _plain(self, url: httpx.URL) -> httpx.URL:
        """Only the query keys that name a page: others may act, as `?add-to-cart=7` does."""
        query = httpx.URL(self._spelling(url)).query
        return url.copy_with(query=query or None, fragment=None, username="", password="")

    def _spelling(self, url: httpx.URL) -> str:
        return self.naming.spelling(str(url))
