"""Links between URLs, as a links file or a crawl yields them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from footpath.algorithms.sets import distinct

MOST_REDIRECTS = 5


@dataclass(frozen=True)
class LinkGraph:
    """Sorted distinct links, as codes into the sorted URLs: equal links give equal arrays."""

    urls: list[str]
    sources: np.ndarray
    targets: np.ndarray

    @classmethod
    def of(cls, links: Iterable[tuple[str, str]], redirects: Mapping[str, str]) -> Self:
        """A link to a redirect leads where the redirect ends: that is the page that is viewed.

        `links` is read first, so reading it may still fill `redirects`.
        """
        codes: dict[str, int] = {}
        ends = np.fromiter(
            (codes.setdefault(url, len(codes)) for link in links for url in link), np.int32
        )
        landings = np.array([_landing(url, redirects) for url in codes], object)
        urls, recoded = np.unique(landings, return_inverse=True)
        sources, targets = recoded[ends[::2]], recoded[ends[1::2]]
        pairs = distinct((sources * len(urls) + targets)[sources != targets])
        used, places = np.unique(np.divmod(pairs, len(urls)), return_inverse=True)
        return cls(urls[used].tolist(), *places.astype(np.int32))

    def __len__(self) -> int:
        return len(self.sources)


def _landing(url: str, redirects: Mapping[str, str]) -> str:
    for _ in range(MOST_REDIRECTS):
        url = redirects.get(url, url)
    return url
