"""The methods on real visits: Wikispeedia, and two sites with their referrers hidden.

The prior of `learned` was set on the earlier half of each site's visits and on every other game,
so the rest of each is scored apart.
"""

from collections.abc import Iterator

import numpy as np

from benchmarks.accuracy.link_data import require_shared
from benchmarks.accuracy.paths_data import SITES, site_visits, wikispeedia
from benchmarks.accuracy.paths_measure import (
    REAL_SUPPORTS,
    SIMULATED_SUPPORTS,
    blind,
    maximal,
    measure,
    print_table,
)
from footpath.algorithms.methods import BLIND_METHODS, Links, infer_links
from footpath.algorithms.methods.referrers import by_referrers
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.visits import Visits


def rows(
    name: str,
    visits: Visits,
    truth: Reconstruction,
    links: Links,
    untouched: np.ndarray,
    supports: tuple[float, ...],
) -> Iterator[tuple]:
    """One-page visits and one-page patterns take no reconstruction, and are left out."""
    moved = visits.lengths > 1
    for given in links, None:
        graphs = [blind(method, visits, given) for method in BLIND_METHODS]
        for part, scored in ("not tuned on", moved & untouched), ("all", moved):
            true, *found = (maximal(g.take(scored), supports, 2) for g in (truth, *graphs))
            described = name, "none" if given is None else "given", f"{scored.sum():,}, {part}"
            yield *described, sum(map(len, true)), *(measure(true, each)[0] for each in found)


def main() -> None:
    require_shared()
    games, truth, links = wikispeedia()
    odd = np.arange(len(games)) % 2 == 1
    table = list(rows("Wikispeedia", games, truth, links, odd, SIMULATED_SUPPORTS))
    for name in SITES:
        visits = site_visits(name)
        starts = visits.times[visits.offsets[:-1]]
        later = starts >= np.median(starts)
        table += rows(name, visits, by_referrers(visits), infer_links(visits), later, REAL_SUPPORTS)
    print_table(("Data", "Links", "Visits", "True patterns", *BLIND_METHODS), table)


if __name__ == "__main__":
    main()
