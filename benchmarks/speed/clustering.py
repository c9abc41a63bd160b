"""k-medoids on edit distance, against rapidfuzz's `cdist` with the `kmedoids` package."""

import resource
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import kmedoids
import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from benchmarks.accuracy.link_data import load, require_shared
from footpath.algorithms.clustering.distance import FAR
from footpath.algorithms.clustering.medoids import k_medoids
from footpath.algorithms.ragged import Ragged
from footpath.algorithms.simulator import simulate, topology

VISITS, CLUSTERS = 20_000, 100


def ours(visits):
    return k_medoids(visits, CLUSTERS).distances.sum() / FAR


def theirs(visits):
    """On all cores, and with visits as strings, which rapidfuzz compares fastest."""
    texts = ["".join(map(chr, visit)) for visit in visits.tolist()]
    matrix = process.cdist(texts, texts, scorer=Levenshtein.normalized_distance, workers=-1)
    return kmedoids.fasterpam(matrix, CLUSTERS, random_state=0).loss


def timed(cluster, visits):
    cluster(visits.take(np.arange(500)))
    start = time.perf_counter()
    return cluster(visits), time.perf_counter() - start


def a_million():
    """In a process of its own, whose peak includes making the visits."""
    visits, _ = simulate(topology(5000, favourites=1.5, sections=8), 1_000_000)
    _, seconds = timed(ours, Ragged(visits.offsets, visits.pages))
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def main():
    require_shared()
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        seconds, gigabytes = pool.submit(a_million).result()
    print(f"A million simulated visits: {seconds:.1f} s, at most {gigabytes:.2f} GB.\n")
    print(f"| {VISITS:,} visits, k = {CLUSTERS} | Footpath | Peer | Speed | Loss against peer's |")
    print("|---" * 5 + "|")
    for name in ("bms-webview-1", "fifa"):
        visits, _ = load(name)
        visits = visits.take(np.flatnonzero(visits.lengths > 1)[:VISITS])
        (loss, seconds), (their_loss, their_seconds) = timed(ours, visits), timed(theirs, visits)
        print(
            f"| {name} | {seconds:.2f} s | {their_seconds:.2f} s "
            f"| {their_seconds / seconds:.1f}× | {loss / their_loss - 1:+.2%} |"
        )


if __name__ == "__main__":
    main()
