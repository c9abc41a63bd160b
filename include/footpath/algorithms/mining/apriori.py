"""The result of Sequential Apriori (Bayir et al., WWW 2009, Algorithm 2), on graphs in memory."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from footpath.algorithms.hashing import mix
from footpath.algorithms.mining.counting import EMPTY, ONE
from footpath.algorithms.mining.lookup import is_among
from footpath.algorithms.mining.patterns import Patterns, least_weight
from footpath.algorithms.mining.tally import Tally
from footpath.algorithms.mining.window import BATCH_NODES, TRACKED_SHARE, Window
from footpath.algorithms.reconstruction import Reconstruction


def mine(
    graphs: Reconstruction | Sequence[Reconstruction],
    min_support: float,
    min_visits: int = 1,
    spread: Callable[..., Iterator[Any]] = map,
) -> Patterns:
    """Every frequent pattern. Support is a share of visits."""
    parts = [graphs] if isinstance(graphs, Reconstruction) else graphs
    visits = sum(map(len, parts))
    least = least_weight(visits, min_support, min_visits)
    is_guessed = len(parts) > 1 and sum(len(part.pages) for part in parts) > BATCH_NODES
    window = Window(
        {number: len(part) for number, part in enumerate(parts)},
        least,
        lambda numbers: ((number, parts[number]) for number in numbers),
        spread,
        TRACKED_SHARE if is_guessed else 1,
    )
    return Patterns.of(window.mine(), visits, least)


def count(graph: Reconstruction, patterns: Sequence[Sequence[int]]) -> list[float]:
    """The visits that contain each of the given patterns of page ids, frequent or not."""
    runs = [_keys_of_runs(np.array(pattern, np.int64)) for pattern in patterns]
    tracked = np.unique(np.concatenate([np.empty(0, np.int64), *runs]))
    tally = Tally.count(graph, None, lambda level: is_among(level.keys, tracked))
    return (tally.weights_of(np.array([keys[-1] for keys in runs], np.int64)) / ONE).tolist()


def _keys_of_runs(pages: np.ndarray) -> np.ndarray:
    """The keys of all runs of consecutive pages, the whole one last."""
    runs = [mix(EMPTY, pages)]
    for length in range(1, len(pages)):
        runs.append(mix(runs[-1][:-1], pages[length:]))
    return np.concatenate(runs)
