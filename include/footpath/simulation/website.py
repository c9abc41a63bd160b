"""A simulated site: a topology with a host and readable URLs."""

from dataclasses import dataclass, replace

import numpy as np

from footpath.algorithms.simulator import Topology

SECTIONS = ("about", "products", "guides", "news", "support", "events", "research", "community")
ADJECTIVES = ("new", "quick", "winter", "local", "classic", "modern", "small", "open", "annual")
NOUNS = ("garden", "kitchen", "travel", "design", "energy", "music", "health", "office", "river")


@dataclass(frozen=True)
class Website:
    host: str
    topology: Topology
    urls: list[str]  # One for each page code.
    broken_links: dict[str, str]  # Page: the missing URL it links to.

    @classmethod
    def of_topology(cls, topology: Topology, host: str, broken_links: int = 0) -> "Website":
        """Names a random topology, whose first page is the home page and whose next are hubs."""
        sections = int(topology.sections.max()) + 1
        urls = [_url(page, sections) for page in range(len(topology.page_ids))]
        broken = {url: f"/old{url}" for url in urls[1::3][:broken_links]}
        return cls(host, topology, urls, broken)

    @classmethod
    def of_links(
        cls,
        host: str,
        links: dict[str, dict[str, int]],
        starts: dict[str, int],
        broken_links: dict[str, str],
    ) -> "Website":
        """From each page's weighted links. A top folder is a section; other pages share one."""
        urls = list(links)
        pairs = [(url, target) for url in urls for target in links[url]]
        ends = np.array([[urls.index(url) for url in pair] for pair in pairs])
        sources, targets = np.repeat(ends, [links[url][target] for url, target in pairs], axis=0).T
        entries = np.repeat([urls.index(url) for url in starts], list(starts.values()))
        topology = Topology.of_links(sources, targets, entries)
        _, sections = np.unique([url.rpartition("/")[0] for url in urls], return_inverse=True)
        return cls(host, replace(topology, sections=sections), urls, broken_links)


def _url(page: int, sections: int) -> str:
    if page == 0:
        return "/"
    place, section = divmod(page, sections)
    folder = _numbered(SECTIONS, section)
    if place == 0:
        return f"/{folder}/"
    noun, adjective = divmod(place - 1, len(ADJECTIVES))
    return f"/{folder}/{ADJECTIVES[adjective]}-{_numbered(NOUNS, noun)}"


def _numbered(words: tuple[str, ...], number: int) -> str:
    """A different word for each number: the list's own, then the same with 2, 3 and so on."""
    lap, place = divmod(number, len(words))
    return f"{words[place]}-{lap + 1}" if lap else words[place]
