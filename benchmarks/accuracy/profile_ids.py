"""How many visits keep their profile from one day's model to the next, where nothing changes."""

import numpy as np

from footpath.algorithms.simulator import Behaviour, simulate, topology
from footpath.profiles.finding import find_profiles, profiled
from footpath.results.step import TRAILING_DAYS
from footpath.settings.profiles import Profiles
from footpath.simulation.website import Website

SITES = {
    "six sections": (6, 1.5),
    "one folder, favourite links": (1, 1.5),
    "one folder, random clicks": (1, 0),
}
DAYS = {"Days 2–7": range(1, 7), "Days 29–34": range(28, 34)}


def kept_overnight(sections, favourites, daily_visits, days, seed):
    """For each of these days, the share of visits whose profile is that of the day before."""
    site = topology(300, sections=sections, favourites=favourites, seed=seed)
    urls = Website.of_topology(site, "example.com").urls
    visits, _ = simulate(site, days.stop * daily_visits, Behaviour(interest=4), seed)

    def profiles(day):
        offsets = np.arange(len(visits)) // daily_visits - day
        window, _ = profiled(visits.take(np.isin(offsets, TRAILING_DAYS)))
        found = find_profiles(window, [urls[page - 1] for page in window.page_ids], Profiles())
        assert len(found.sections) > 2, "too few profiles would be stable for nothing"
        return window.visit_ids, np.array([*found.sections, ""])[found.of_visits]

    shares, (old_ids, old) = [], profiles(days.start - 1)
    for ids, new in map(profiles, days):
        _, before, after = np.intersect1d(old_ids, ids, return_indices=True)
        shares.append(np.mean(old[before] == new[after]))
        old_ids, old = ids, new
    return shares


def main():
    print(f"| Site | Visits a day | {' | '.join(DAYS)} |\n" + "|---" * 4 + "|")
    for name, site in SITES.items():
        for size in (200, 2000):
            runs = [[kept_overnight(*site, size, d, s) for s in (1, 2, 3)] for d in DAYS.values()]
            cells = " | ".join(f"{np.mean(run):.1%} (least {np.min(run):.0%})" for run in runs)
            print(f"| {name} | {size:,} | {cells} |")


if __name__ == "__main__":
    main()
