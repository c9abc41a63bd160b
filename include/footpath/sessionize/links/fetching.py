"""Fetches a site's pages politely: its own hosts only, by its robots.txt, at a limited rate."""

from dataclasses import dataclass
from time import monotonic, sleep

import httpx
from protego import Protego

from footpath.errors import FootpathError
from footpath.sessionize.links.graph import MOST_REDIRECTS
from footpath.sessionize.naming import bare_host

AGENT = "FootpathBot/1.0 (link crawler run by this site's owner)"
MOST_BYTES = 5_000_000
MOST_SECONDS = 20
LONGEST_DELAY = 120


class NotFetchedError(Exception):
    """The message completes the sentence 'The page ...'."""


@dataclass(frozen=True)
class Page:
    url: httpx.URL  # After any redirects.
    status: int
    is_html: bool
    text: str


class Fetcher:
    def __init__(
        self, client: httpx.Client, hosts: tuple[str, ...], port: int | None, rate: float
    ) -> None:
        self._client = client
        self._hosts = set(map(bare_host, hosts))
        self._port = port
        self._delay = 1 / rate
        self._last_request = float("-inf")
        self._robots: dict[httpx.URL, Protego] = {}

    def owns(self, url: httpx.URL) -> bool:
        """Another port of the same host is another service."""
        own_host = bare_host(url.raw_host.decode()) in self._hosts
        return own_host and url.scheme in ("http", "https") and url.port == self._port

    def fetch(self, url: httpx.URL, *, is_robots_txt: bool = False) -> Page:
        for _ in range(MOST_REDIRECTS + 1):
            if not self.owns(url):
                raise NotFetchedError("leads off the site's hosts")
            if not is_robots_txt and not self._rules_for(url).can_fetch(str(url), AGENT):
                raise NotFetchedError("is disallowed by robots.txt")
            try:
                answer = self._get(url, any_type=is_robots_txt)
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                raise NotFetchedError(f"cannot be reached ({error})") from None
            if isinstance(answer, Page):
                return answer
            url = answer
        raise NotFetchedError("redirects without end")

    def _get(self, url: httpx.URL, any_type: bool) -> Page | httpx.URL:
        sleep(max(0, self._last_request + self._delay - monotonic()))
        self._last_request = monotonic()
        headers = {"User-Agent": AGENT}
        with self._client.stream("GET", url, headers=headers, timeout=MOST_SECONDS) as response:
            if response.next_request:
                return response.next_request.url
            if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
                raise FootpathError(f"{url.host} asks the crawl to slow down. Use a lower --rate.")
            is_html = "html" in response.headers.get("Content-Type", "").lower()
            text = self._text(response) if is_html or any_type else ""
            return Page(url, response.status_code, is_html, text)

    def _text(self, response: httpx.Response) -> str:
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > MOST_BYTES or monotonic() > self._last_request + MOST_SECONDS:
                break
        return body[:MOST_BYTES].decode(response.encoding or "utf-8", "replace")

    def _rules_for(self, url: httpx.URL) -> Protego:
        place = url.join("/robots.txt")
        if place not in self._robots:
            self._robots[place] = self._read_rules(place)
        return self._robots[place]

    def _read_rules(self, place: httpx.URL) -> Protego:
        """By RFC 9309, a missing robots.txt allows everything, and an unreachable one nothing."""
        try:
            page = self.fetch(place, is_robots_txt=True)
            if page.status >= 500:
                raise NotFetchedError(f"answers {page.status}")
        except NotFetchedError as error:
            raise NotFetchedError(f"is not allowed while {place} {error}") from None
        rules = Protego.parse(page.text.removeprefix("\ufeff") if page.status < 300 else "")
        delay = rules.crawl_delay(AGENT) or 0
        if delay > LONGEST_DELAY:
            raise FootpathError(
                f"{place} asks for {delay:g} s between requests, and the limit is {LONGEST_DELAY}. "
                "Give FootpathBot a shorter Crawl-delay there."
            )
        self._delay = max(self._delay, delay)
        return rules
