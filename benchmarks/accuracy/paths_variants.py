"""Whether `learned` holds up when the site or its visitors depart from the paper's simulator."""

import numpy as np

from benchmarks.accuracy.paths_measure import blind, maximal, measure, print_table
from footpath.algorithms.simulator import Behaviour, simulate, topology

RUNS = 3
VISITORS = 4000
# Each changes one thing: in the site, or in its visitors.
VARIANTS: dict[str, tuple[dict, dict]] = {
    "The paper's: 441 pages, 7.2 links each": ({}, {}),
    "Strong favourites among links": ({"favourites": 2}, {}),
    "Groups with their own interests": ({"sections": 5}, {"interest": 8}),
    "Back one page only": ({}, {"back_button": 1, "reach": 0}),
    "Back button, any distance": ({}, {"back_button": 1}),
    "No browser cache": ({}, {"cache": 0}),
    "Entries on any page": ({"start_share": 1}, {}),
    "30% share an address": ({}, {"shared": 0.3}),
    "20 pages": ({"pages": 20}, {}),
    "5,000 pages": ({"pages": 5000}, {}),
    "3 links a page": ({"out_degree": 3}, {}),
    "30 links a page": ({"out_degree": 30}, {}),
}


def accuracies(site_options: dict, departures: dict, seed: int) -> list[float]:
    site = topology(**site_options, seed=seed)
    visits, truth = simulate(site, VISITORS, Behaviour(**departures), seed)
    true = maximal(truth)
    return [
        measure(true, maximal(blind(method, visits, links)))[0]
        for links in (site.links, None)
        for method in ("smart-sra", "learned")
    ]


def main() -> None:
    rows = [
        (name, *np.mean([accuracies(*variant, 100 + run) for run in range(RUNS)], axis=0))
        for name, variant in VARIANTS.items()
    ]
    print_table(
        ("Variant", "Smart-SRA", "`learned`", "Smart-SRA, no links", "`learned`, no links"), rows
    )


if __name__ == "__main__":
    main()
