"""Smart Miner's Figure 2, with `learned` added: 7×7 behaviours, ten random sites each."""

import argparse
from collections import defaultdict
from itertools import product

import numpy as np
from matplotlib.figure import Figure

from benchmarks.accuracy.paths_measure import (
    DRAWINGS,
    as_sessions,
    blind,
    maximal,
    measure,
    print_table,
)
from footpath import progress
from footpath.algorithms.methods import fit
from footpath.algorithms.simulator import Behaviour, simulate, topology

RATIOS = (0.1, 0.2, 0.5, 1, 2, 5, 10)
METHODS = ("duration", "navigation", "smart-sra", "learned")
PAPER, OURS, NO_LINKS = "paths, as in the paper", "visits", "visits, no links given"
RUNS_WITHOUT_LINKS = 1  # Of each cell's runs: learning the links too takes most of the time.


def run(nip_stp: float, lpp_lpc: float, number: int) -> dict[tuple[str, str], np.ndarray]:
    """One random site, with the ranges of the paper's Table 3; degrees are around its 7.2."""
    rng = np.random.default_rng([int(10 * nip_stp), int(10 * lpp_lpc), number])
    pages, visitors, seed = rng.integers((10, 1000, 0), (1001, 10_001, 1000))
    site = topology(pages, rng.uniform(4, 10.4), seed=seed)
    visits, truth = simulate(site, visitors, Behaviour.of_ratios(nip_stp, lpp_lpc), seed)
    visits = visits.without_referrers()
    by_paths, by_visits = maximal(as_sessions(truth, site.links)), maximal(truth)
    scores = {}
    for method in METHODS:
        model = fit(method, visits, site.links)
        paths = model.paths(visits)
        scores[PAPER, method] = measure(by_paths, maximal(as_sessions(paths, site.links)))
        scores[OURS, method] = measure(by_visits, maximal(model.counted(paths)))
    for method in METHODS[2:] if number < RUNS_WITHOUT_LINKS else ():
        scores[NO_LINKS, method] = measure(by_visits, maximal(blind(method, visits, None)))
    return scores


def grids(runs: int) -> dict[tuple[str, str], np.ndarray]:
    """For each way of counting and method: NIP/STP by LPP/LPC by (accuracy, recall, precision)."""
    scores = defaultdict(list)
    with progress.bar("Simulating", len(RATIOS) ** 2 * runs) as advance:
        for cell in product(RATIOS, RATIOS, range(runs)):
            for name, measured in run(*cell).items():
                scores[name].append(measured)
            advance(1)
    shape = len(RATIOS), len(RATIOS), -1, 3
    return {name: np.reshape(values, shape).mean(axis=2) for name, values in scores.items()}


def draw(scores: dict[tuple[str, str], np.ndarray]) -> None:
    figure = Figure(figsize=(11, 6.5), layout="constrained")
    for row, counting in zip(figure.subplots(2, 3, sharey=True), (PAPER, OURS), strict=True):
        for place, method in enumerate(METHODS):
            grid = scores[counting, method]
            row[0].plot(list(map(str, RATIOS)), grid[..., 0].mean(axis=1), "o-", label=method)
            row[1].plot(list(map(str, RATIOS)), grid[..., 0].mean(axis=0), "o-")
            row[2].bar(np.arange(3) + (place - 1.5) / 5, grid.mean(axis=(0, 1)), 0.2)
        row[0].set(xlabel="NIP/STP", ylabel=f"Accuracy, counting {counting}", ylim=(0, 1))
        row[1].set(xlabel="LPP/LPC")
        row[2].set_xticks(range(3), ("Accuracy", "Recall", "Precision"))
    figure.legend(METHODS, loc="outside upper center", ncols=len(METHODS), frameon=False)
    figure.savefig(DRAWINGS / "figure-2.png", dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10, help="random sites for each cell")
    scores = grids(parser.parse_args().runs)
    errors = {name: 1 - grid[..., 0].mean() for name, grid in scores.items()}
    rows = [
        (
            *name,
            *grid.mean(axis=(0, 1)),
            grid[..., 0].min(),
            errors[name] / errors[name[0], "smart-sra"],
        )
        for name, grid in sorted(scores.items(), key=lambda item: item[0][0])
    ]
    header = (
        "Counting",
        "Method",
        "Accuracy",
        "Recall",
        "Precision",
        "Worst cell",
        "Error ÷ Smart-SRA's",
    )
    print_table(header, rows)
    draw(scores)


if __name__ == "__main__":
    main()
