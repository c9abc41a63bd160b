"""Unseen links that visitors then opened: Footpath's four against the paper's and tuned peers'.

The oldest two thirds of the visits train and the rest test. Peers are tuned, for each data set,
on the last quarter of the training part. Footpath runs as in its daily step, with its defaults.
"""

import sys
from functools import cache, partial

import numpy as np

from benchmarks.accuracy import link_peers
from benchmarks.accuracy.link_data import load, require_shared, split
from footpath.algorithms.clustering.sequences import among, heads, mapped, where
from footpath.algorithms.ragged import Ragged, row_of_each
from footpath.algorithms.suggestions import paper
from footpath.algorithms.suggestions.measures import (
    LONG_VISIT,
    PERCENTS,
    beginnings,
    margin,
    new_links_opened,
)
from footpath.algorithms.visits import Visits
from footpath.profiles import links
from footpath.profiles.finding import find_profiles, profiled
from footpath.profiles.links import LINKS
from footpath.profiles.sections import sections_of
from footpath.settings.profiles import Profiles

DATA_SETS = ("nasa", "fifa", "bms-webview-1")
VALIDATION_VISITS, TEST_VISITS = 700, 3000
# Every peer may also learn from only the long visits, or only the newest.
TRAINING = {"shortest": (2, LONG_VISIT), "newest": (1, 0.5, 0.25)}


def long_visits(visits, most):
    long = np.flatnonzero(visits.lengths >= LONG_VISIT)
    return visits.take(np.random.default_rng(0).permutation(long)[:most])


def opened(suggest, visits):
    """For each cut and visit, how many suggested links were unseen and then opened."""
    counts = []
    for percent in PERCENTS:
        seen = beginnings(visits, percent)
        counts.append(new_links_opened(visits, seen, suggest(seen)))
    return np.array(counts)


def peer_links(peer, train, pages, seen, shortest, newest, **settings):
    """Never a page already seen, and filled up with popular ones."""
    train = split(train.take(train.lengths >= shortest), 1 - newest)[1]
    popular = link_peers.popularity(train, seen, pages)
    scores = peer(train, seen, pages, **settings) + popular * (1e-6 / popular.max())
    scores[row_of_each(seen.offsets), seen.values] = -1
    best = np.argpartition(-scores, LINKS, axis=1)[:, :LINKS]
    return Ragged(np.arange(len(seen) + 1) * LINKS, best.ravel())


def tune(peer, train, pages):
    """Improve one setting at a time, until none improves."""
    train, rest = split(train, 3 / 4)
    validation = long_visits(rest, VALIDATION_VISITS)

    @cache
    def quality(**settings):
        return opened(partial(peer_links, peer, train, pages, **settings), validation).mean()

    choices = link_peers.SETTINGS[peer] | TRAINING
    best, before = {name: values[0] for name, values in choices.items()}, None
    while best != before:
        before = best
        for name, values in choices.items():
            best = max([best, *(best | {name: v} for v in values)], key=lambda s: quality(**s))
    return best


def blend(train, urls):
    sample, settings = Visits.of(train.tolist()).sample(links.SAMPLE), Profiles()
    longer, _ = profiled(sample)
    profiles = find_profiles(longer, [urls[page] for page in longer.page_ids], settings)
    known = links.known_pages(sample, settings.min_visitors)
    model = links.fit(
        links.in_codes_of(known, sample),
        [urls[page] for page in known],
        profiles.of_pages(known),
        np.ones(len(known), bool),
    )

    def suggest(seen):
        seen = where(seen, np.isin(seen.values, known))
        coded = Ragged(seen.offsets, np.searchsorted(known, seen.values))
        return mapped(model.suggest("blend", coded, LINKS)[0], known)

    return suggest


def methods(train, urls):
    """(name, settings, a function from beginnings to links) for each method but Footpath's."""
    sections = sections_of(urls, paper.ALPHA, paper.MIN_SEGMENTS).codes
    clusters = paper.Clusters.fit(long_visits(train, len(train)), sections, sections)

    def four_unseen(seen):
        proposed, _ = clusters.propose(seen)
        return heads(where(proposed, ~among(proposed, seen)), LINKS)

    yield "paper, its best four unseen links", {}, four_unseen
    yield "paper, all its links", {}, lambda seen: clusters.propose(seen)[0]
    for peer in link_peers.SETTINGS:
        settings = tune(peer, train, len(urls))
        name = peer.__name__.replace("_", " ")
        yield name, settings, partial(peer_links, peer, train, len(urls), **settings)


def row(name, counts, ours, settings):
    lead = (ours - counts).mean(axis=0)
    cuts = " / ".join(f"{mean:.2f}" for mean in counts.mean(axis=1))
    behind = "" if counts is ours else f"{lead.mean():+.3f} ± {margin(lead):.3f}"
    tuned = ", ".join(f"{setting} {value}" for setting, value in settings.items())
    return f"| {name} | {cuts} | {counts.mean():.3f} | {behind} | {tuned} |"


def main():
    require_shared()
    for name in sys.argv[1:] or DATA_SETS:
        visits, urls = load(name)
        train, rest = split(visits, 2 / 3)
        test = long_visits(rest, TEST_VISITS)
        print(f"\n{name}: {len(train):,} visits to train, {len(test):,} long ones to test.\n")
        print("| Method | After 10 / 25 / 50% | Mean | Blend's lead (95%) | Tuned to |")
        print("|---" * 5 + "|")
        ours = opened(blend(train, urls), test)
        print(row("blend", ours, ours, {}))
        for method, settings, suggest in methods(train, urls):
            print(row(method, opened(suggest, test), ours, settings), flush=True)


if __name__ == "__main__":
    main()
