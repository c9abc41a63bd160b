"""How far the daily accuracy report can be believed, on simulated sites whose truth is known."""

import numpy as np

from footpath.algorithms import trials
from footpath.algorithms.simulator import Behaviour, simulate, topology

RUNS = 40
SIZES = (300, 1500, 6000)
VISITORS = {
    "as assumed": Behaviour(stp=0.2),
    "orderly": Behaviour(stp=0.2, nip=0.01, lpp=0.1, lpc=0.7, reach=0.3, back_button=1),
    "restless": Behaviour(stp=0.2, nip=0.1, lpp=0.4, lpc=0.4, shared=0.2),
}
SITE = topology(200, favourites=1)


def interval_coverage(visitors: int) -> tuple[float, float]:
    """The share of intervals that hold their method's mean over all runs, and their mean width."""
    runs = []
    for seed in range(RUNS):
        visits, _ = simulate(SITE, visitors, VISITORS["as assumed"], seed)
        scores = trials.against_referrers(visits, visits, None).scores().values()
        runs.append([(score.accuracy, *score.intervals()["accuracy"]) for score in scores])
    values, lows, highs = np.transpose(runs, (2, 0, 1))
    means = values.mean(axis=0)
    return ((lows <= means) & (means <= highs)).mean(), (highs - lows).mean()


def reported_and_true(behaviour: Behaviour, given: bool) -> tuple[float, float]:
    """What the report says of `learned` on a log without referrers, and what it really scores."""
    links = SITE.links if given else None
    visits, truth = simulate(SITE, SIZES[-1], behaviour)
    blind, moved = visits.without_referrers(), visits.lengths > 1
    simulated = trials.against_simulation(blind, blind, links)
    real = trials.Trial([trials.Fold(blind, links, blind.take(moved))], truth.take(moved))
    return simulated.scores()["learned"].accuracy, real.scores()["learned"].accuracy


def main() -> None:
    print("| Visits | Intervals that hold the mean | Mean width |\n|---|---|---|")
    for visitors in SIZES:
        print("| {:,} | {:.0%} | {:.2f} |".format(visitors, *interval_coverage(visitors)))
    print("\n| Visitors | Links | Reported by simulation | True |\n|---|---|---|---|")
    for name, behaviour in VISITORS.items():
        for given in (True, False):
            reported, true = reported_and_true(behaviour, given)
            print(f"| {name} | {'given' if given else 'none'} | {reported:.2f} | {true:.2f} |")


if __name__ == "__main__":
    main()
