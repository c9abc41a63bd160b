"""Edit distance and PAM as the textbooks have them."""

from hypothesis import strategies as st

from footpath.algorithms.clustering.distance import FAR


def visit_lists(pages=5, longest=6, most=25, shortest=1):
    visit = st.lists(st.integers(0, pages - 1), min_size=shortest, max_size=longest)
    return st.lists(visit, min_size=1, max_size=most)


def distance(one, other):
    """Wagner and Fischer's table, row by row."""
    row = list(range(len(other) + 1))
    for place, page in enumerate(one, 1):
        above, row = row, [place]
        for column, theirs in enumerate(other):
            row.append(min(above[column] + (page != theirs), above[column + 1] + 1, row[-1] + 1))
    return row[-1] * FAR // max(len(one), len(other), 1)


def loss(matrix, weights, medoids):
    return sum(
        weight * min(matrix[medoid][point] for medoid in medoids)
        for point, weight in enumerate(weights)
    )


def pam(matrix, weights, medoids):
    """PAM's SWAP phase, taking each candidate's best swap at once, as FasterPAM does."""
    while True:
        before = medoids
        for candidate in range(len(matrix)):
            swaps = [
                [*medoids[:out], candidate, *medoids[out + 1 :]] for out in range(len(medoids))
            ]
            medoids = min([medoids, *swaps], key=lambda chosen: loss(matrix, weights, chosen))
        if medoids == before:
            return medoids
