"""Smart Miner's measure of a reconstruction: its maximal patterns against the true ones."""

from collections.abc import Hashable, Set
from dataclasses import dataclass
from math import sqrt

Z_95 = 1.96


@dataclass(frozen=True)
class Score:
    """Counts of patterns. Precision, recall and accuracy are the paper's equations 2 and 3."""

    hits: int
    found: int
    true: int

    @property
    def precision(self) -> float:
        return self.hits / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.hits / max(self.true, 1)

    @property
    def accuracy(self) -> float:
        return sqrt(self.precision * self.recall)

    def intervals(self) -> dict[str, tuple[float, float]]:
        """95% intervals by metric, each pattern being one trial."""
        precision, recall = wilson(self.hits, self.found), wilson(self.hits, self.true)
        # The two share their hits, so they are taken to err together.
        accuracy = sqrt(precision[0] * recall[0]), sqrt(precision[1] * recall[1])
        return {"precision": precision, "recall": recall, "accuracy": accuracy}


def score(true: Set[Hashable], found: Set[Hashable]) -> Score:
    return Score(hits=len(true & found), found=len(found), true=len(true))


def wilson(hits: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    if trials == 0:
        return 0.0, 1.0
    centre = (hits + Z_95**2 / 2) / (trials + Z_95**2)
    half = Z_95 * sqrt(hits * (trials - hits) / trials + Z_95**2 / 4) / (trials + Z_95**2)
    return max(centre - half, 0.0), min(centre + half, 1.0)
