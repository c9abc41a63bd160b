"""Footpath's suggestions: what visitors in the same context went on to open.

A context is a page, a frequent path of two or three pages, a profile, or being on the site at all.
Its rules give the chance that a visitor opens a page later in the visit, *among those who have not
seen it yet*. Suggestions are a weighted mean over the contexts that a visitor is in.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from footpath.algorithms.clustering.profiles import profiles_so_far
from footpath.algorithms.clustering.sequences import commonest, first_views, places
from footpath.algorithms.compiled import inlined, kernel
from footpath.algorithms.ragged import Ragged, offsets_of, row_of_each

# The kinds of context. A key holds the kind and up to three pages, 16 bits each.
PAGE, PAIR, TRIPLE, PROFILE, ANYWHERE, ENTRY = range(6)
WEIGHTS = np.array([1.0, 1.5, 1.0, 0.2, 0.02, 1.0])
FEWEST_USES = np.array([1, 10, 10, 1, 1])
MEMORY, FADING = 8, 0.55  # The last pages all count, each less than the one after it.

MOST_PAGES = 4_000
MOST_PATHS = 1_000
RULES, PATH_RULES = 24, 12  # The most for each context.
FIRST_USE = 32  # Later uses in a visit weigh less, or a few long visits would decide.
DOUBT = 48  # Added to each context's weight, so that rare contexts get less say.
NEXT_VIEW, FURTHEST_VIEW = 64, 32  # A page counts one less for each view that comes before it.
CERTAIN = 4_095  # Finer chances would only make the stored model larger.


@dataclass(frozen=True)
class Rules:
    profiles: np.ndarray  # Per page: the profile whose section it is in, or OTHER.
    keys: np.ndarray  # The contexts, sorted.
    offsets: np.ndarray  # Each context's rules.
    links: np.ndarray
    chances: np.ndarray  # Out of CERTAIN.

    @classmethod
    def fit(cls, visits: Ragged, profiles: np.ndarray, allowed: np.ndarray) -> Self:
        """Learn from visits over at most MOST_PAGES pages. Rules lead only to allowed pages."""
        rows = row_of_each(visits.offsets)
        followed = np.flatnonzero(rows[:-1] == rows[1:])
        keys, uses = _frequent(_contexts(visits, profiles)[followed])
        links, chances = np.zeros((2, len(keys) + 1, RULES), np.uint16)
        _count(
            visits.offsets,
            np.where(first_views(visits) & allowed[visits.values], visits.values, -1).astype("i4"),
            rows,
            uses.offsets,
            followed[uses.values],
            (FIRST_USE / np.sqrt(places(visits) + 1)).astype(np.int64),
            np.zeros((2, len(allowed)), np.int64),
            links,
            chances,
        )
        entered = visits.values[visits.offsets[:-1][visits.lengths > 0]]
        entered = entered[allowed[entered]]
        entries, counts = (found.values for found in commonest(0 * entered, entered, RULES, 1))
        links[-1, : len(entries)] = entries
        chances[-1, : len(entries)] = counts * CERTAIN // max(len(visits), 1)
        keys = np.r_[keys, ENTRY << 48]
        chances[_is_path(keys), PATH_RULES:] = 0
        kept = chances > 0
        return cls(profiles, keys, offsets_of(kept.sum(axis=1)), links[kept], chances[kept])

    def suggest(self, seen: Ragged, allowed: np.ndarray, limit: int) -> tuple[Ragged, Ragged]:
        """For each visit so far, the best allowed pages that it has not seen, and their scores."""
        keys = np.concatenate([_contexts(seen, self.profiles).ravel(), _STARTING])
        found = np.searchsorted(self.keys, keys)
        contexts = np.where(self.keys[found] == keys, found, -1)
        links = np.zeros((len(seen), limit), np.int32)
        scores = np.zeros((len(seen), limit))
        pages = seen.values.astype(np.int32)
        rules = self.offsets, self.links, self.chances
        _rank(seen.offsets, pages, contexts, *rules, allowed, links, scores)
        kept = scores > 0
        offsets = offsets_of(kept.sum(axis=1))
        return Ragged(offsets, links[kept]), Ragged(offsets, scores[kept])


_STARTING = np.array([ANYWHERE << 48, ENTRY << 48])


def _contexts(visits: Ragged, profiles: np.ndarray) -> np.ndarray:
    """For each view, the key of its context of each kind before ENTRY."""
    keys = np.zeros((len(visits.values), ENTRY), np.int64)
    later = places(visits)[1:] > 0
    keys[:, :PROFILE] = visits.values[:, None] + 1
    keys[1:, PAIR] |= later * keys[:-1, PAGE] << 16
    keys[1:, TRIPLE] |= later * keys[:-1, PAIR] << 16
    keys[:, PROFILE] = profiles_so_far(visits.offsets, profiles[visits.values]) + 1
    return keys | np.arange(ENTRY) << 48


def _is_path(keys: np.ndarray) -> np.ndarray:
    return np.isin(keys >> 48, (PAIR, TRIPLE))


def _frequent(contexts: np.ndarray) -> tuple[np.ndarray, Ragged]:
    """The keys that are worth rules, each with the rows of `contexts` that hold it."""
    order = np.argsort(contexts.T.ravel())
    ordered = contexts.T.ravel()[order]
    offsets = np.r_[np.flatnonzero(np.diff(ordered, prepend=-1)), len(ordered)]
    keys, uses = ordered[offsets[:-1]], np.diff(offsets)
    kept = uses >= FEWEST_USES[keys >> 48]
    paths = np.flatnonzero(_is_path(keys))
    kept[paths[np.argsort(-uses[paths], kind="stable")[MOST_PATHS:]]] = False
    return keys[kept], Ragged(offsets, order % max(len(contexts), 1)).take(kept)


@kernel
def _count(
    offsets: np.ndarray,
    targets: np.ndarray,
    rows: np.ndarray,
    use_offsets: np.ndarray,
    uses: np.ndarray,
    weights: np.ndarray,
    counts: np.ndarray,
    links: np.ndarray,
    chances: np.ndarray,
) -> None:
    """Fill in each context's best rules. `targets` is -1 for a view that no rule may lead to."""
    opened, seen = counts[0], counts[1]
    for context in range(len(use_offsets) - 1):
        counts[:], tries = 0, DOUBT
        for use in uses[use_offsets[context] : use_offsets[context + 1]]:
            tries += weights[use]
            for view in range(offsets[rows[use]], offsets[rows[use] + 1]):
                if targets[view] >= 0 and view <= use:
                    seen[targets[view]] += weights[use]
                elif targets[view] >= 0:
                    nearness = max(NEXT_VIEW - (view - use - 1), FURTHEST_VIEW)
                    opened[targets[view]] += weights[use] * nearness
        for page in range(len(opened)):
            if opened[page]:
                chance = opened[page] * CERTAIN // (NEXT_VIEW * (tries - seen[page]))
                _insert(links[context], chances[context], page, chance)


@kernel
def _rank(
    offsets: np.ndarray,
    pages: np.ndarray,
    contexts: np.ndarray,
    rule_offsets: np.ndarray,
    rule_links: np.ndarray,
    chances: np.ndarray,
    allowed: np.ndarray,
    links: np.ndarray,
    scores: np.ndarray,
) -> None:
    """`contexts` has ENTRY of them for each view, then the two of a visit not yet begun."""
    sums = np.empty(len(allowed))
    for visit in range(len(offsets) - 1):
        start, end = offsets[visit], offsets[visit + 1]
        active = [(contexts[-2], WEIGHTS[ANYWHERE]), (contexts[-1], WEIGHTS[ENTRY])]
        if end > start:
            active = [(contexts[(end - 1) * ENTRY + kind], WEIGHTS[kind]) for kind in range(ENTRY)]
            for age in range(1, min(MEMORY, end - start)):
                active.append((contexts[(end - 1 - age) * ENTRY + PAGE], FADING**age))
        sums[:], total = 0, 0.0
        for context, weight in active:
            if context >= 0:
                total += weight * CERTAIN
                for rule in range(rule_offsets[context], rule_offsets[context + 1]):
                    sums[rule_links[rule]] += weight * chances[rule]
        for page in pages[start:end]:
            sums[page] = 0
        for page in range(len(sums)):
            if sums[page] > 0 and allowed[page]:
                _insert(links[visit], scores[visit], page, sums[page] / total)


@inlined
def _insert(links: np.ndarray, scores: np.ndarray, link: int, score: float) -> None:
    """Put a link in its place among the best so far, if it has one."""
    place = len(links)
    while place > 0 and scores[place - 1] < score:
        place -= 1
        if place + 1 < len(links):
            links[place + 1], scores[place + 1] = links[place], scores[place]
        links[place], scores[place] = link, score
