"""CPU time of every reconstruction method, on simulated visits and on the densest long visit."""

import time
from collections.abc import Callable
from itertools import permutations
from typing import TypeVar

import numpy as np

from benchmarks.accuracy.paths_measure import print_table
from footpath.algorithms.methods import BLIND_METHODS, REFERRER_METHODS, Links, fit, reconstruct
from footpath.algorithms.methods.listing import list_paths
from footpath.algorithms.mining.apriori import count
from footpath.algorithms.simulator import Behaviour, simulate, topology
from footpath.algorithms.visits import Visits
from footpath.sessionize.paths.model import SAMPLE_VISITS

Result = TypeVar("Result")
VISITS = 300_000
LONG_VISIT = 500


def timed(function: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    started = time.process_time()
    return function(*arguments), time.process_time() - started


def costs(method: str, visits: Visits, links: Links | None) -> tuple[float, float, float]:
    """Seconds to fit; and for a million views, to reconstruct and to list."""
    model, fitting = timed(fit, method, visits.sample(SAMPLE_VISITS), links)
    graph, reconstructing = timed(model.paths, visits)
    millions = len(visits.pages) / 1e6
    return fitting, reconstructing / millions, timed(list_paths, graph)[1] / millions


def count_in_long_visit(method: str, links: Links) -> None:
    visit = Visits.of([range(LONG_VISIT)])
    patterns = [range(first, first + 5) for first in range(0, LONG_VISIT, 5)]
    count(reconstruct(fit(method, visit, links), visit), patterns)


def main() -> None:
    site = topology(2000, favourites=1, seed=300)
    visits, _ = simulate(site, VISITS, Behaviour(stp=0.25), seed=300)
    cases = [(method, "referrers", visits, None) for method in REFERRER_METHODS]
    cases += [(method, "given", visits.without_referrers(), site.links) for method in BLIND_METHODS]
    cases += [("learned", "none", visits.without_referrers(), None)]
    all_links = tuple(np.array(list(permutations(range(LONG_VISIT), 2))).T)
    rows = []
    for method, source, seen, links in cases:
        costs(method, seen.sample(100), links)  # Loads the compiled code.
        count_in_long_visit(method, all_links)
        long_visit = timed(count_in_long_visit, method, all_links)[1] if links else "–"
        rows.append((method, source, *costs(method, seen, links), long_visit))
    per_million = "Reconstruct, s per 1M views", "List, s per 1M views"
    print_table(("Method", "Links", "Fit, s", *per_million, "500 pages, all linked, s"), rows)


if __name__ == "__main__":
    main()
