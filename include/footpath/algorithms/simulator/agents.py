"""Simulated visitors: what the server logs of them, and the paths that they really took."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from footpath.algorithms.methods.graphs import forest
from footpath.algorithms.ragged import offsets_of, row_of_each
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.simulator.graphs import Topology
from footpath.algorithms.simulator.walking import CLICK, CLICK_BEHIND, CLICK_EARLIER, JUMP, walk
from footpath.algorithms.visits import NO_REFERRER, Visits

PAGERANK_DAMPING = 0.15
MOST_STEPS = 1000
LONGEST_GAP = 29 * 60  # Keeps every simulated visit whole.
STAY_SPREAD = 0.9


@dataclass(frozen=True)
class Behaviour:
    """The paper's four probabilities, which count in proportion, and departures from its model."""

    stp: float = 0.1  # End the visit.
    nip: float = 0.05  # Open a start page without following a link.
    lpp: float = 0.25  # Follow a link of an earlier page.
    lpc: float = 0.6  # Follow a link of the current page.
    reach: float = 1.0  # How likely going back one page more is: 1 is even, 0 the nearest only.
    back_button: float = 0.0  # Share of backward moves that only retrace the current path.
    cache: float = 1.0  # Share of repeat views that the browser serves without a request.
    shared: float = 0.0  # Share of visitors who have another's address and agent, at the same time.
    interest: float = 1.0  # How many times more a group is drawn to its own section.
    stay: float = 40.0  # Median seconds between steps.

    @property
    def ending(self) -> float:
        """The chance that a step is the visit's last."""
        return self.stp / (self.stp + self.nip + self.lpp + self.lpc)

    @classmethod
    def of_ratios(cls, nip_stp: float, lpp_lpc: float, **departures: Any) -> "Behaviour":
        """One cell of the paper's grid, with STP + NIP at PageRank's damping factor."""
        stp = PAGERANK_DAMPING / (1 + nip_stp)
        lpc = (1 - PAGERANK_DAMPING) / (1 + lpp_lpc)
        return cls(stp=stp, nip=stp * nip_stp, lpp=lpc * lpp_lpc, lpc=lpc, **departures)


def simulate(
    site: Topology, visitors: int, behaviour: Behaviour | None = None, seed: int = 0
) -> tuple[Visits, Reconstruction]:
    """The logged visits, with true referrers and times from 0, and their true reconstruction.

    Both have the same views in the same order. Visitors who share an address make one visit.
    """
    behaviour = behaviour or Behaviour()
    rng = np.random.default_rng(seed)
    steps = np.minimum(rng.geometric(behaviour.ending, visitors), MOST_STEPS)
    step_offsets = offsets_of(steps)
    step_count = step_offsets[-1]
    pages, parents = walk(
        *_choices(site, behaviour.interest),
        rng.integers(site.sections.max() + 1, size=visitors),
        step_offsets,
        _moves(behaviour, step_count, rng),
        rng.random(step_count),
        rng.random(step_count),
        rng.random(step_count) < behaviour.cache,
        float(behaviour.reach),
    )
    logged = np.flatnonzero(pages >= 0)
    walkers = row_of_each(step_offsets)[logged]
    joins = rng.random(visitors) < behaviour.shared
    joins[:1] = False
    clock = np.cumsum(rng.lognormal(np.log(behaviour.stay), STAY_SPREAD, step_count))
    delays = joins * rng.integers(min(int(4 * behaviour.stay), LONGEST_GAP) + 1, size=visitors)
    times = _times(clock[logged], walkers) + delays[walkers]
    visit_of_view = (np.cumsum(~joins) - 1)[walkers]
    order = np.lexsort((times, visit_of_view)) if joins.any() else np.arange(len(logged))
    view_of_step = np.full(step_count + 1, -1)  # The extra place keeps a parent of -1 at -1.
    view_of_step[logged[order]] = np.arange(len(logged))
    offsets = offsets_of(np.bincount(visit_of_view))
    views = logged[order]
    return _outcome(site, offsets, pages[views], times[order], view_of_step[parents[views]], rng)


def _choices(site: Topology, interest: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each page's links, then the start pages, with every group's cumulative weights."""
    start_pages = np.flatnonzero(site.starts)
    degrees = np.bincount(site.sources, minlength=len(site.page_ids))
    offsets = offsets_of(np.append(degrees, len(start_pages)))
    targets = np.concatenate([site.targets, start_pages]).astype(np.int32)
    weights = np.concatenate([site.weights, site.starts[start_pages]])
    liked = site.sections[targets] == np.arange(site.sections.max() + 1)[:, None]
    cumulative = np.cumsum(np.where(liked, weights * interest, weights), axis=1)
    return offsets, targets, np.pad(cumulative, ((0, 0), (1, 0)))


def _moves(behaviour: Behaviour, count: int, rng: np.random.Generator) -> np.ndarray:
    chances = np.zeros(4)
    chances[JUMP] = behaviour.nip
    chances[CLICK] = behaviour.lpc
    chances[CLICK_EARLIER] = behaviour.lpp * (1 - behaviour.back_button)
    chances[CLICK_BEHIND] = behaviour.lpp * behaviour.back_button
    return np.searchsorted(np.cumsum(chances)[:-1], rng.random(count) * chances.sum(), "right")


def _times(clock: np.ndarray, walkers: np.ndarray) -> np.ndarray:
    """Whole seconds from each walker's first view; time spent on cached pages is in the gaps."""
    elapsed = np.cumsum(np.clip(np.diff(clock, prepend=0), 1, LONGEST_GAP).astype(np.int64))
    firsts = np.flatnonzero(np.diff(walkers, prepend=-1))
    return elapsed - elapsed[firsts][walkers]


def _outcome(
    site: Topology,
    offsets: np.ndarray,
    pages: np.ndarray,
    times: np.ndarray,
    parents: np.ndarray,
    rng: np.random.Generator,
) -> tuple[Visits, Reconstruction]:
    visit_ids, visitors, draws = rng.integers(-(2**63), 2**63, (3, len(offsets) - 1))
    visits = Visits(
        offsets=offsets,
        pages=pages,
        times=times,
        referrers=np.where(parents >= 0, pages[parents], NO_REFERRER).astype(np.int32),
        page_ids=site.page_ids,
        visit_ids=visit_ids,
        visitors=visitors,
        draws=draws,
    )
    return visits, forest(visits, parents)
