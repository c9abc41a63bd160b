"""Which links exist, and what share of its page's clicks each one takes.

A pair of pages is a link or not, and a link's share has a gamma prior. Keeping the two questions
apart is what tells a link from pages that merely meet in visits: a pair must explain enough to
be worth a link, or it explains nothing.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from footpath.algorithms.compiled import kernel
from footpath.algorithms.methods.links import Links, link_keys, pair_keys
from footpath.algorithms.sets import places_in

CERTAIN = 1e100  # Odds.
PRIOR_DEGREE = 15.0
PRIOR_LINKS_IN = 0.25
OWN_SHARE = 0.85  # How far a page's degree goes by its own links, and not by the site's.
PRIOR_EVENNESS = 1.0
EVENNESS_FIRMNESS = 20.0  # How many links' worth of evidence that prior counts for.
EVENNESS_RANGE = (0.5, 20.0)


class Tally(NamedTuple):
    """What one pass over the views says of each pair, supposing that it is a link."""

    uses: np.ndarray
    squares: np.ndarray  # The sum of each use's squared probability.
    missed: np.ndarray  # The probability that no view used it.
    hidden: np.ndarray  # Clicks on its page at which the cache would have hidden a use.

    @classmethod
    def empty(cls, pairs: int) -> "Tally":
        return cls(np.zeros(pairs), np.zeros(pairs), np.ones(pairs), np.zeros(pairs))


class Given(NamedTuple):
    """What a links file or a crawl settles. It says nothing of pages that it does not name."""

    odds: np.ndarray  # Per pair: CERTAIN, 0, or NaN.
    degrees: np.ndarray  # Per page; 0 if it lists none.

    @classmethod
    def of(cls, links: Links | None, page_ids: np.ndarray, keys: np.ndarray) -> "Given":
        count = len(page_ids)
        if links is None:
            return cls(np.full(len(keys), np.nan), np.zeros(count))
        leaving, arriving = (
            np.bincount(places_in(page_ids, ends) + 1, minlength=count + 1)[1:] for ends in links
        )
        named = leaving + arriving > 0
        odds = np.where(named[keys // count] & named[keys % count], 0, np.nan)
        odds[places_in(link_keys(links, page_ids), keys) >= 0] = CERTAIN
        return cls(odds, leaving.astype(float))


class Shares(NamedTuple):
    """Per pair. If it is a link, it takes `claims / room` of its page's clicks."""

    odds: np.ndarray  # That it is a link.
    claims: np.ndarray  # Its uses, plus the prior's.
    room: np.ndarray
    expected: np.ndarray  # Its share, allowing for the odds.


@dataclass(frozen=True)
class LinkUse:
    page_ids: np.ndarray
    keys: np.ndarray  # The pairs.
    links: Links | None
    given: Given
    tally: Tally
    evenness: float  # The gamma's shape: high if visitors choose evenly, low with favourites.
    degrees: np.ndarray  # Per page, as are the rest.
    throws: np.ndarray  # Its links are as if drawn this many times by popularity, repeats dropped.
    popularity: np.ndarray  # The share of all links that lead to it.
    clicks: np.ndarray  # Made on it, those that the cache hid included.

    @classmethod
    def prior(
        cls, page_ids: np.ndarray, keys: np.ndarray, links: Links | None, arrivals: np.ndarray
    ) -> Self:
        """`arrivals` counts each page's views that are not a visit's first."""
        count, given = len(page_ids), Given.of(links, page_ids, keys)
        degrees = np.where(given.degrees > 0, given.degrees, min(PRIOR_DEGREE, count))
        popularity = (arrivals + 1) / (arrivals + 1).sum()
        pages = degrees, degrees, popularity, np.zeros(count)
        return cls(page_ids, keys, links, given, Tally.empty(len(keys)), PRIOR_EVENNESS, *pages)

    @cached_property
    def ends(self) -> tuple[np.ndarray, np.ndarray]:
        return np.divmod(self.keys, len(self.page_ids))

    @cached_property
    def shares(self) -> Shares:
        pages = self.degrees, self.throws, self.popularity, self.clicks
        return _shares(*self.ends, self.given.odds, self.tally, *pages, self.evenness)

    def refit(self, tally: Tally, clicks: np.ndarray) -> Self:
        """Take a pass's counts, and fit the priors to the links that they suggest."""
        counted = replace(self, tally=tally, clicks=clicks)
        found = counted.shares.odds / (1 + counted.shares.odds)
        used = found * np.minimum(tally.uses, 1)
        links_in = np.bincount(self.ends[1], used, len(clicks)) + PRIOR_LINKS_IN
        degrees, throws = counted._degrees(found)
        return replace(
            counted,
            throws=throws,
            evenness=counted._evenness(found),
            degrees=np.where(self.given.degrees > 0, self.given.degrees, degrees),
            popularity=links_in / links_in.sum(),
        )

    def _degrees(self, found: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The links found, plus those that may lead to pages never met; and the throws."""
        (sources, targets), count = self.ends, len(self.page_ids)
        unused = (1 + self.clicks / (self.evenness * self.degrees)) ** -self.evenness
        hits = self.throws[sources] * self.popularity[targets]
        never_met = self.throws - np.bincount(sources, hits, count)
        foreseen = np.bincount(sources, -np.expm1(-hits), count) + never_met
        degrees = np.bincount(sources, found, count) + never_met * unused
        throws = self.throws * degrees / foreseen
        return _shrunk(degrees, 1 - unused), _shrunk(throws, 1 - unused)

    def _evenness(self, found: np.ndarray) -> float:
        """Match how much more the links' uses vary than even choice would make them."""
        likely = np.flatnonzero(found > 0.01)
        sources, uses = self.ends[0][likely], self.tally.uses[likely]
        chances = np.maximum(self.clicks[sources] - self.tally.hidden[likely], 0)
        even = chances / self.degrees[sources]
        weights = found[likely] / (1 + even) ** 2
        excess = weights @ ((uses - even) ** 2 - uses) + EVENNESS_FIRMNESS / PRIOR_EVENNESS
        spread = max(excess / (weights @ even**2 + EVENNESS_FIRMNESS), 1 / CERTAIN)
        return float(np.clip(1 / spread, *EVENNESS_RANGE))

    def recode(self, page_ids: np.ndarray, keys: np.ndarray) -> Self:
        """For other pages and pairs. New ones (-1) pick the prior, which is put last."""
        prior = self.prior(page_ids, keys, self.links, np.zeros(len(page_ids)))
        codes = places_in(self.page_ids, page_ids)
        sources, targets = (codes[end] for end in prior.ends)
        wanted = np.where(targets >= 0, pair_keys(sources, targets, len(self.page_ids)), -1)
        places = places_in(self.keys, wanted)
        degrees = np.append(self.degrees, PRIOR_DEGREE)[codes]
        tallies = zip(self.tally, Tally.empty(1), strict=True)
        return replace(
            prior,
            tally=Tally(*(np.append(known, new)[places] for known, new in tallies)),
            evenness=self.evenness,
            degrees=np.where(prior.given.degrees > 0, prior.given.degrees, degrees),
            popularity=np.append(self.popularity, self.popularity.min(initial=0.1))[codes],
            throws=np.append(self.throws, PRIOR_DEGREE)[codes],
            clicks=np.append(self.clicks, 0)[codes],
        )


def _shrunk(values: np.ndarray, trust: np.ndarray) -> np.ndarray:
    """Each page's value, moved towards that of the pages of which most is known."""
    usual = (values @ trust + PRIOR_DEGREE) / (trust.sum() + 1)
    return OWN_SHARE * values + (1 - OWN_SHARE) * usual


@kernel
def _shares(
    sources: np.ndarray,
    targets: np.ndarray,
    given_odds: np.ndarray,
    tally: Tally,
    degrees: np.ndarray,
    throws: np.ndarray,
    popularity: np.ndarray,
    clicks: np.ndarray,
    evenness: float,
) -> Shares:
    count = len(sources)
    shares = Shares(np.empty(count), np.empty(count), np.empty(count), np.empty(count))
    for pair in range(count):
        source, uses, odds = sources[pair], tally.uses[pair], given_odds[pair]
        prior_room = evenness * degrees[source]
        room = max(clicks[source] - tally.hidden[pair], uses) + prior_room
        if tally.missed[pair] < 1 / CERTAIN and odds != 0:
            odds = CERTAIN
        elif math.isnan(odds):
            evidence = evenness * math.log(prior_room / room)
            if uses > 0.01:
                # Each use was weighed with a share fitted to the others. This charges for the fit.
                others = uses - tally.squares[pair] / uses
                evidence += math.lgamma(evenness + uses) - math.lgamma(evenness)
                evidence -= uses * math.log(evenness + others)
            before = math.expm1(min(throws[source] * popularity[targets[pair]], 4.0))
            odds = before * math.exp(evidence) / tally.missed[pair]
        shares.odds[pair], shares.claims[pair], shares.room[pair] = odds, uses + evenness, room
        shares.expected[pair] = odds / (1 + odds) * (uses + evenness) / room
    return shares
