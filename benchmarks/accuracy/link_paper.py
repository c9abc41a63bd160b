"""Table 1 of the link-generation paper, on the first three days of its NASA log."""

from benchmarks.accuracy.link_data import load, require_shared, split
from footpath.algorithms.suggestions.measures import LONG_VISIT, PERCENTS, beginnings, measure
from footpath.algorithms.suggestions.paper import MIN_SEGMENTS, Clusters
from footpath.profiles.sections import sections_of

# (α for clustering, α for matching): the paper's Pr, then its PrUp.
PUBLISHED = {
    (0, 0): ("39.7 / 42.0 / 35.1", "52.9 / 63.0 / 69.6 / 73.5"),
    (0.25, 0): ("40.0 / 42.2 / 35.4", "53.4 / 64.3 / 70.0 / 73.8"),
    (0.25, 0.25): ("39.3 / 42.4 / 35.6", "52.9 / 64.4 / 70.1 / 73.7"),
    (0.5, 0): ("47.2 / 46.7 / 39.1", "60.9 / 68.5 / 72.3 / 73.5"),
    (0.5, 0.5): ("56.2 / 51.7 / 43.8", "69.5 / 72.2 / 75.5 / 76.1"),
}


def percents(results, metric):
    return " / ".join(f"{100 * result[metric]:.1f}" for result in results)


def main():
    require_shared()
    visits, urls = load("nasa")
    train, test = split(visits.take(visits.lengths >= LONG_VISIT), 2 / 3)
    cuts = [beginnings(test, percent) for percent in (*PERCENTS, 100)]
    print(f"{len(train):,} visits to train and {len(test):,} to test, after 10 / 25 / 50 / 100%.\n")
    print("| Configuration | Pr | Paper's Pr | PrUp | Paper's PrUp | Recall |")
    print("|---" * 6 + "|")
    for alphas, (their_precision, their_upper) in PUBLISHED.items():
        clusters = Clusters.fit(train, *(sections_of(urls, a, MIN_SEGMENTS).codes for a in alphas))
        results = [measure(test, seen, clusters.propose(seen)[0]) for seen in cuts]
        print(
            f"| CL{100 * alphas[0]:03.0f}-NN{100 * alphas[1]:03.0f} "
            f"| {percents(results[:-1], 'precision')} | {their_precision} "
            f"| {percents(results, 'precision_upper')} | {their_upper} "
            f"| {percents(results, 'recall')} |"
        )


if __name__ == "__main__":
    main()
