"""The site that simulated visitors walk: a given link graph or a random power-law one."""

from dataclasses import dataclass

import numpy as np

from footpath.algorithms.sets import distinct

# The web's degrees follow power laws with these exponents (Kumar et al., PODS 2000).
IN_DEGREE_EXPONENT = 2.1
OUT_DEGREE_EXPONENT = 2.7
LINKS_WITHIN_SECTION = 0.8
FILLING_ROUNDS = 20


@dataclass(frozen=True)
class Topology:
    """Pages are codes into the sorted `page_ids`; links are sorted by source."""

    page_ids: np.ndarray
    sources: np.ndarray
    targets: np.ndarray
    weights: np.ndarray  # How strongly each link draws clicks.
    starts: np.ndarray  # How strongly each page draws visitors who follow no link.
    sections: np.ndarray  # Each page's section. Every section has its own group of visitors.

    @property
    def links(self) -> tuple[np.ndarray, np.ndarray]:
        """The links as the page ids of their two ends."""
        return self.page_ids[self.sources], self.page_ids[self.targets]

    @classmethod
    def of_links(
        cls,
        from_ids: np.ndarray,
        to_ids: np.ndarray,
        start_ids: np.ndarray | None = None,
    ) -> "Topology":
        """A given graph. A link or start page listed k times is k times as likely to be chosen."""
        start_ids = np.unique(from_ids) if start_ids is None else start_ids
        page_ids, codes = np.unique(
            np.concatenate([from_ids, to_ids, start_ids]), return_inverse=True
        )
        pages = len(page_ids)
        sources, targets, starts = np.split(codes, [len(from_ids), 2 * len(from_ids)])
        pairs, weights = np.unique(
            (sources * pages + targets)[sources != targets], return_counts=True
        )
        return cls(
            page_ids=page_ids,
            sources=pairs // pages,
            targets=pairs % pages,
            weights=weights.astype(float),
            starts=np.bincount(starts, minlength=pages).astype(float),
            sections=np.zeros(pages, np.int64),
        )


def topology(
    pages: int = 441,
    out_degree: float = 7.2,
    *,
    favourites: float = 0.0,
    start_share: float = 0.05,
    sections: int = 1,
    seed: int = 0,
) -> Topology:
    """A random site with page ids 1 to `pages`, the low ones being the most linked to.

    `favourites` is the spread of the links' log-normal weights: at 0 visitors choose evenly, as
    in the paper, and at 2 one link takes most of a page's clicks.
    """
    rng = np.random.default_rng(seed)
    sections = min(sections, pages)
    sources, targets = np.divmod(_power_law_pairs(pages, out_degree, sections, rng), pages)
    start_count = max(sections, round(pages * start_share))
    starts = np.zeros(pages)
    starts[:start_count] = np.arange(1.0, start_count + 1) ** -(favourites / 2)
    return Topology(
        page_ids=np.arange(1, pages + 1),
        sources=sources,
        targets=targets,
        weights=rng.lognormal(0, favourites, len(sources)),
        starts=starts,
        sections=np.arange(pages) % sections,
    )


def _power_law_pairs(
    pages: int, out_degree: float, sections: int, rng: np.random.Generator
) -> np.ndarray:
    """Sorted links as source * pages + target, with every page reachable from the first."""
    codes = np.arange(pages)
    shares = 1 + rng.pareto(OUT_DEGREE_EXPONENT - 1, pages)
    degrees = np.clip(np.rint(shares / shares.mean() * out_degree), 1, pages - 1).astype(np.int64)
    popularity = (codes + 1.0) ** (-1 / (IN_DEGREE_EXPONENT - 1))
    later = codes[1:]
    earlier = later % sections + sections * rng.integers(np.maximum(later // sections, 1))
    pairs = np.sort(np.where(later < sections, 0, earlier) * pages + later)
    # Popular targets are drawn twice over, so it takes rounds to bring pages up to their degree.
    for _ in range(FILLING_ROUNDS):
        lacking = np.maximum(degrees - np.bincount(pairs // pages, minlength=pages), 0)
        sources = np.repeat(codes, lacking)
        targets = rng.choice(pages, len(sources), p=popularity / popularity.sum())
        inward = rng.random(len(sources)) < LINKS_WITHIN_SECTION
        targets += inward * (sources % sections - targets % sections)
        possible = (sources != targets) & (targets < pages)
        pairs = distinct(np.append(pairs, (sources * pages + targets)[possible]))
    return pairs
