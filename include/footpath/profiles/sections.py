"""URL generalisation: pages that share their first segments count as one section."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from footpath.algorithms.clustering.profiles import CROWDED
from footpath.algorithms.clustering.sequences import mapped, reach
from footpath.algorithms.ragged import Ragged

DEEPEST = 10


class Sections(NamedTuple):
    names: list[str]  # Sorted.
    codes: np.ndarray  # Per page: its index in `names`.


def generalise(url: str, alpha: float, min_segments: int) -> str:
    """The URL without the last `alpha` of its segments: the link-generation paper's equation 1.

    A folder's own page ends in an empty segment, so it falls together with the pages in it.
    """
    segments = re.findall(r"/[^/?]*|\?.*", url)
    # Rounded first, or (1 - 0.7) * 10 would come to more than 3.
    kept = max(min_segments, math.ceil(round((1 - alpha) * len(segments), 6)))
    return "".join(segments[:kept])


def sections_of(urls: Sequence[str], alpha: float, min_segments: int) -> Sections:
    return _coded([generalise(url, alpha, min_segments) for url in urls])


def telling_sections(urls: Sequence[str], visits: Ragged, alpha: float) -> Sections:
    """Generalise as far as one segment, but open up any section that nearly every visit has."""
    names = [generalise(url, alpha, 1) for url in urls]
    for min_segments in range(2, DEEPEST):
        codes = _coded(names).codes
        crowded = reach(mapped(visits, codes), len(urls))[codes] > CROWDED * len(visits)
        closed = [page for page in np.flatnonzero(crowded).tolist() if names[page] != urls[page]]
        if not closed:
            break
        for page in closed:
            names[page] = generalise(urls[page], alpha, min_segments)
    return _coded(names)


def profile_name(section: str, alone: bool) -> str:
    """A name that people can read, from a profile's section; the empty one stands for the rest."""
    if not section:
        return "all visits" if alone else "other visits"
    path, mark, query = section.partition("?")
    return path[1:].replace("/", " › ") + (mark + query or "index" * path.endswith("/"))


def _coded(names: list[str]) -> Sections:
    codes = {name: code for code, name in enumerate(sorted(set(names)))}
    return Sections(list(codes), np.array([codes[name] for name in names], np.int32))
