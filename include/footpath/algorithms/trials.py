"""Fair tests of the reconstruction methods on a site's own visits."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from footpath.algorithms import methods
from footpath.algorithms.methods import Links
from footpath.algorithms.methods.graphs import first_views
from footpath.algorithms.methods.links import link_keys, pair_keys, places_in
from footpath.algorithms.methods.referrers import by_referrers
from footpath.algorithms.mining.apriori import mine
from footpath.algorithms.mining.counting import TooManyPatternsError
from footpath.algorithms.ragged import offsets_of
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.scoring import Score, score
from footpath.algorithms.simulator import Behaviour, Topology, simulate
from footpath.algorithms.visits import NO_REFERRER, Visits

# Fixed, so that figures compare across days and sites. The share is the paper's lowest.
MIN_SUPPORT = 0.001
MIN_VISITS = 3
ENOUGH_VISITS = 50
ENOUGH_PATTERNS = 10
ENDING_RANGE = (0.02, 0.8)
MOST_SIMULATED_VIEWS = 100_000


@dataclass(frozen=True)
class Trial:
    """The methods get `training`, `links` and `scored`, none of which holds a referrer."""

    training: Visits
    links: Links | None
    scored: Visits
    truth: Reconstruction

    def scores(self) -> dict[str, Score]:
        """By method; none where the visits or their patterns are too few to tell."""
        scores = {}
        # A few long, identical visits can hold millions of patterns. That must not fail the day.
        with suppress(TooManyPatternsError):
            true = _patterns(self.truth)
            if len(self.scored) >= ENOUGH_VISITS and len(true) >= ENOUGH_PATTERNS:
                for method in methods.BLIND_METHODS:
                    model = methods.fit(method, self.training, self.links)
                    scores[method] = score(true, _patterns(methods.reconstruct(model, self.scored)))
        return scores


def _patterns(graph: Reconstruction) -> set[tuple[int, ...]]:
    """The maximal patterns, but for single pages, which take no reconstruction to find."""
    return {pages for pages in mine(graph, MIN_SUPPORT, MIN_VISITS).maximal() if len(pages) > 1}


def against_referrers(visits: Visits, window: Visits, links: Links | None) -> Trial:
    """Scores half of `visits`. The graph and the models come from the rest of the `window`."""
    held_out = visits.take(visits.draws % 2 == 0)
    training = window.take(~np.isin(window.draws, held_out.draws))
    scored = held_out.take(_tell_their_paths(held_out))
    return Trial(
        training=training.without_referrers(),
        links=methods.infer_links(training) if links is None else links,
        scored=scored.without_referrers(),
        truth=by_referrers(scored),
    )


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
    return Trial(
        training.without_referrers(),
        links,
        scored.take(moved).without_referrers(),
        truth.take(moved),
    )


def _observed_topology(window: Visits, links: Links) -> Topology:
    """The links between pages that were seen, each weighing 1 and the times it was seen taken."""
    pages = len(window.page_ids)
    linked = link_keys(links, window.page_ids)
    later = np.flatnonzero(~first_views(window))
    steps = pair_keys(window.pages[later - 1], window.pages[later], pages)
    sources, targets = np.divmod(np.append(linked, steps[places_in(linked, steps) >= 0]), pages)
    entries = window.pages[window.offsets[:-1][window.lengths > 1]]
    return Topology.of_links(*(window.page_ids[codes] for codes in (sources, targets, entries)))
