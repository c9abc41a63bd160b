"""Fair tests of the reconstruction methods on a site's own visits."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from footpath.algorithms import methods
from footpath.algorithms.methods import Links
from footpath.algorithms.methods.graphs import first_views
from footpath.algorithms.methods.links import link_keys, pair_keys
from footpath.algorithms.methods.referrers import by_referrers
from footpath.algorithms.mining.apriori import mine
from footpath.algorithms.mining.counting import TooManyPatternsError
from footpath.algorithms.ragged import offsets_of
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.scoring import Score, score
from footpath.algorithms.sets import places_in
from footpath.algorithms.simulator import Behaviour, Topology, simulate
from footpath.algorithms.visits import NO_REFERRER, Visits

# Fixed, so that figures compare across days and sites. The share is the paper's lowest.
MIN_SUPPORT = 0.001
MIN_VISITS = 3
ENOUGH_VISITS = 50
ENOUGH_PATTERNS = 10
ONE_HALF_WILL_DO = 5000  # Visits.
ENDING_RANGE = (0.02, 0.8)
MOST_SIMULATED_VIEWS = 100_000


@dataclass(frozen=True)
class Fold:
    """All that a method is given. None of it holds a referrer."""

    training: Visits
    links: Links | None
    scored: Visits

    def reconstruct(self, method: str) -> Reconstruction:
        return methods.reconstruct(methods.fit(method, self.training, self.links), self.scored)


@dataclass(frozen=True)
class Trial:
    folds: list[Fold]
    truth: Reconstruction  # Of all the folds' scored visits.

    def scores(self) -> dict[str, Score]:
        """By method; none where the visits or their patterns are too few to tell."""
        scores = {}
        # A few long, identical visits can hold millions of patterns. That must not fail the day.
        with suppress(TooManyPatternsError):
            true = _patterns(self.truth)
            if len(self.truth) >= ENOUGH_VISITS and len(true) >= ENOUGH_PATTERNS:
                for method in methods.BLIND_METHODS:
                    graph = Reconstruction.concat([fold.reconstruct(method) for fold in self.folds])
                    scores[method] = score(true, _patterns(graph))
        return scores


def _patterns(graph: Reconstruction) -> set[tuple[int, ...]]:
    """The maximal patterns, but for single pages, which take no reconstruction to find."""
    return {pages for pages in mine(graph, MIN_SUPPORT, MIN_VISITS).maximal() if len(pages) > 1}


def against_referrers(visits: Visits, window: Visits, links: Links | None) -> Trial:
    """Scores each half of `visits` on a graph and models that come from the rest of `window`."""
    folds, truths = [], []
    for half in range(1 if len(visits) > ONE_HALF_WILL_DO else 2):
        held_out = visits.take(visits.draws % 2 == half)
        training = window.take(places_in(held_out.draws, window.draws) < 0)
        scored = held_out.take(_tell_their_paths(held_out))
        graph = methods.infer_links(training) if links is None else links
        folds.append(Fold(training.without_referrers(), graph, scored.without_referrers()))
        truths.append(by_referrers(scored))
    return Trial(folds, Reconstruction.concat(truths))


def _tell_their_paths(visits: Visits) -> np.ndarray:
    """Which visits have a referrer past their first view: of the others, nothing is known."""
    told = (visits.referrers != NO_REFERRER) & ~first_views(visits)
    return np.diff(offsets_of(told)[visits.offsets]) > 0


def against_simulation(visits: Visits, window: Visits, links: Links | None) -> Trial | None:
    """Simulates as many visits as there were, on the site's links; None if it has none.

    Links that the site did not give are hidden from the methods, which must infer them again.
    """
    site = _observed_topology(window, links or methods.infer_links(window))
    lengths = visits.lengths[visits.lengths > 1]
    if not len(lengths) or not len(site.sources):
        return None
    ending = float(np.clip(1 / (lengths.mean() - 1), *ENDING_RANGE))
    usual = Behaviour()
    behaviour = replace(usual, stp=(1 - usual.stp) * ending / (1 - ending))

    def simulated(like: Visits, seed: int) -> tuple[Visits, Reconstruction]:
        visitors = min((like.lengths > 1).sum() / (1 - ending), MOST_SIMULATED_VIEWS * ending)
        return simulate(site, round(visitors), behaviour, seed)

    training, _ = simulated(window, seed=1)
    scored, truth = simulated(visits, seed=2)
    moved = scored.lengths > 1
    fold = Fold(training.without_referrers(), links, scored.take(moved).without_referrers())
    return Trial([fold], truth.take(moved))


def _observed_topology(window: Visits, links: Links) -> Topology:
    """The links between pages that were seen, each weighing 1 and the times it was seen taken."""
    pages = len(window.page_ids)
    linked = link_keys(links, window.page_ids)
    later = np.flatnonzero(~first_views(window))
    steps = pair_keys(window.pages[later - 1], window.pages[later], pages)
    sources, targets = np.divmod(np.append(linked, steps[places_in(linked, steps) >= 0]), pages)
    entries = window.pages[window.offsets[:-1][window.lengths > 1]]
    return Topology.of_links(*(window.page_ids[codes] for codes in (sources, targets, entries)))
