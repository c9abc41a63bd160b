"""Smart Miner's referrer experiment (section 5.4, Figure 3), with `learned` added.

Smart-SRA's referrer form is taken as the truth. One-page visits and one-page paths are left out.
"""

import time

import numpy as np
from matplotlib.figure import Figure

from benchmarks.accuracy.link_data import SHARED
from benchmarks.accuracy.paths_data import SITES, site_visits
from benchmarks.accuracy.paths_measure import (
    DRAWINGS,
    REAL_SUPPORTS,
    SIMULATED_SUPPORTS,
    as_sessions,
    maximal,
    measure,
    print_table,
)
from footpath.algorithms.methods import Links, fit, infer_links
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.simulator import Behaviour, simulate, topology
from footpath.algorithms.visits import Visits
from footpath.sessionize.paths.model import SAMPLE_VISITS

TRUTH = "smart-sra-referrer"
METHODS = ("duration", "navigation", "smart-sra", "learned")
DRAWN = (TRUTH, "smart-sra", "learned")
VIEWS = (10_000, 30_000, 100_000, 300_000, 1_000_000)
LONGEST_DRAWN = 10


def paths(method: str, visits: Visits, links: Links) -> Reconstruction:
    visits = visits if method == TRUTH else visits.without_referrers()
    return fit(method, visits.sample(SAMPLE_VISITS), links).paths(visits)


def sessions(visits: Visits, links: Links) -> dict[str, Reconstruction]:
    """By method, each path of several pages as a session."""
    found = {m: as_sessions(paths(m, visits, links), links) for m in (TRUTH, *METHODS)}
    return {method: graph.take(np.diff(graph.offsets) > 1) for method, graph in found.items()}


def row(name: str, found: dict[str, Reconstruction], supports: tuple[float, ...]) -> tuple:
    true = maximal(found[TRUTH], supports)
    accuracies = (measure(true, maximal(found[method], supports))[0] for method in METHODS)
    return name, *accuracies, " / ".join(f"{np.diff(found[m].offsets).mean():.1f}" for m in DRAWN)


def seconds(method: str, visits: Visits, links: Links) -> float:
    started = time.process_time()
    paths(method, visits, links)
    return time.process_time() - started


def draw(visits: Visits, links: Links, found: dict[str, Reconstruction]) -> None:
    figure = Figure(figsize=(9, 3.4), layout="constrained")
    times, lengths = figure.subplots(1, 2)
    for method in DRAWN:
        spent = [seconds(method, first_views(visits, views), links) for views in VIEWS]
        times.loglog(VIEWS, spent, "o-", label=method)
        counts = np.bincount(np.diff(found[method].offsets), minlength=LONGEST_DRAWN + 1)
        lengths.plot(
            range(2, LONGEST_DRAWN + 1), counts[2 : LONGEST_DRAWN + 1] / counts.sum(), "o-"
        )
    times.set(xlabel="Page views", ylabel="CPU seconds, fitting included")
    lengths.set(xlabel="Pages in a path", ylabel="Share of paths")
    figure.legend(loc="outside upper center", ncols=len(DRAWN), frameon=False)
    figure.savefig(DRAWINGS / "figure-3.png", dpi=90)


def first_views(visits: Visits, views: int) -> Visits:
    return visits.take(visits.offsets[1:] <= views)


def main() -> None:
    site = topology(favourites=1, seed=200)
    visits, _ = simulate(site, VIEWS[-1] // 3, Behaviour(stp=0.25), seed=200)
    visits = visits.take(visits.lengths > 1)
    found = sessions(first_views(visits, 100_000), site.links)
    rows = [row("Simulated, 100,000 views", found, SIMULATED_SUPPORTS)]
    draw(visits, site.links, found)
    for name in SITES if SHARED.is_dir() else ():
        real = site_visits(name)
        rows.append(
            row(name, sessions(real.take(real.lengths > 1), infer_links(real)), REAL_SUPPORTS)
        )
    print_table(("Data", *METHODS, f"Mean path length: {' / '.join(DRAWN)}"), rows)


if __name__ == "__main__":
    main()
