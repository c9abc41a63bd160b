"""Which links exist, and what share of its page's clicks each one takes.

A pair of pages is a link or not, and a link's share has a gamma prior. Keeping the two questions
apart is what tells a link from pages that merely meet in visits: a pair must explain enough to
be worth a link, or it explains nothing.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from footpath.algorithms.compiled import kernel

PRIOR_DEGREE = 10.0
PRIOR_EVENNESS = 1.0
CERTAIN = 1e100  # Odds.


class Tally(NamedTuple):
    """What one pass over the views says of each pair, supposing that it is a link."""

    uses: np.ndarray
    squares: np.ndarray  # Sum of each use's squared probability.
    missed: np.ndarray  # The probability that no view used it.

    @classmethod
    def empty(cls, pairs: int) -> "Tally":
        return cls(np.zeros(pairs), np.zeros(pairs), np.ones(pairs))


@dataclass(frozen=True)
class LinkPrior:
    evenness: (
        float  # The gamma's shape: high if visitors choose evenly, low if they have favourites.
    )
    degrees: np.ndarray  # Per page, as are the rest.
    popularity: np.ndarray  # The share of all links that lead to it.
    clicks: np.ndarray  # Made on it.

    @classmethod
    def initial(cls, views: np.ndarray) -> Self:
        """From how often each page was viewed."""
        popularity = (views + 1.0) / (views + 1.0).sum()
        degrees = np.full(len(views), min(PRIOR_DEGREE, len(views)))
        return cls(PRIOR_EVENNESS, degrees, popularity, np.zeros(len(views)))

    @property
    def unused(self) -> np.ndarray:
        """Per page: the probability that a link of it got none of its clicks."""
        return (1 + self.clicks / (self.evenness * self.degrees)) ** -self.evenness

    def odds(self, sources: np.ndarray, targets: np.ndarray, tally: Tally) -> np.ndarray:
        """The odds that each pair is a link."""
        return _odds(
            sources, targets, self.degrees, self.popularity, self.unused, self.evenness, tally
        )

    def refit(
        self, sources: np.ndarray, targets: np.ndarray, odds: np.ndarray, uses: np.ndarray
    ) -> Self:
        """Degrees and popularity, from the links found and those that may yet be."""
        found, count = odds / (1 + odds), len(self.degrees)
        never_met = 1 - np.bincount(sources, self.popularity[targets], count)
        degrees = np.bincount(sources, found, count) + self.degrees * never_met * self.unused
        seen = 1 - self.unused
        usual = (degrees @ seen + PRIOR_DEGREE) / (seen.sum() + 1)
        linked_to = np.bincount(targets, found * np.minimum(uses, 1), count) + 0.5
        return replace(
            self, degrees=0.8 * degrees + 0.2 * usual, popularity=linked_to / linked_to.sum()
        )

    def refit_evenness(self, sources: np.ndarray, odds: np.ndarray, uses: np.ndarray) -> Self:
        """Match how much more the links' uses vary than even choice would make them."""
        even = (self.clicks / self.degrees)[sources]
        weights = odds / (1 + odds) / (1 + even) ** 2
        excess = weights @ ((uses - even) ** 2 - uses)
        spread = (excess + 5 / PRIOR_EVENNESS) / (weights @ even**2 + 5)
        return replace(self, evenness=1 / np.clip(spread, 0.05, 2))


@kernel
def _odds(
    sources: np.ndarray,
    targets: np.ndarray,
    degrees: np.ndarray,
    popularity: np.ndarray,
    unused: np.ndarray,
    evenness: float,
    tally: Tally,
) -> np.ndarray:
    odds = np.empty(len(sources))
    for pair in range(len(odds)):
        source, uses = sources[pair], tally.uses[pair]
        before = math.expm1(min(degrees[source] * popularity[targets[pair]], 4.0))
        # Each use was weighed with the share fitted to all the others. This charges for that fit.
        others = uses - tally.squares[pair] / max(uses, 1e-30)
        fit = (
            math.lgamma(evenness + uses)
            - math.lgamma(evenness)
            - uses * math.log(evenness + others)
        )
        evidence = math.exp(fit) / tally.missed[pair] if tally.missed[pair] > 1e-200 else CERTAIN
        odds[pair] = min(before * unused[source] * evidence, CERTAIN)
    return odds
