"""The links in a page's HTML."""

from contextlib import suppress
from html.parser import HTMLParser
from urllib.parse import urljoin


def links_in(html: str, url: str) -> list[tuple[str, bool]]:
    """Each link's absolute URL, and whether a crawler may follow it."""
    page = _Page()
    page.feed(html)
    links = []
    for href, followed in page.links:
        with suppress(ValueError):  # Browsers do nothing with a malformed link either.
            links.append((urljoin(urljoin(url, page.base), href), followed and page.followed))
    return links


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.base = ""
        self.followed = True
        self.links: list[tuple[str, bool]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: (value or "").strip() for name, value in attrs}
        if tag in ("a", "area") and "href" in given:
            self.links.append((given["href"], "nofollow" not in given.get("rel", "").lower()))
        elif tag == "form" and "action" in given:  # Visitors get there, but we submit nothing.
            self.links.append((given["action"], False))
        elif tag == "base":
            self.base = self.base or given.get("href", "")
        elif tag == "meta" and given.get("name", "").lower() == "robots":
            rules = given.get("content", "").lower().replace(",", " ").split()
            self.followed &= not {"nofollow", "none"} & set(rules)
