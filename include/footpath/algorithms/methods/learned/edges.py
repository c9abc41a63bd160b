"""Reconstructs visits by a site's habits, a bounded batch at a time."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from footpath.algorithms.methods.graphs import graph
from footpath.algorithms.methods.learned.candidates import candidates_of, slot_offsets
from footpath.algorithms.methods.learned.habits import LONGEST_PIECE, Habits, apply
from footpath.algorithms.methods.referrers import evidence_of
from footpath.algorithms.ragged import offsets_of, row_of_each
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.visits import NO_REFERRER, Visits

LEAST_WEIGHT = 0.03  # The miner walks every edge, so lighter ones are dropped.
BATCH_SLOTS = 1_000_000


def by_habits(visits: Visits, habits: Habits) -> Reconstruction:
    evidence = evidence_of(visits)
    visits = evidence.visits
    referred = np.flatnonzero(evidence.parents >= 0)
    edges = [(referred, evidence.parents[referred], np.ones(len(referred)))]
    for first, batch in _batches(visits):
        children, parents, weights = _guessed_edges(batch, habits)
        edges.append((first + children, first + parents, weights))
    children, parents, weights = map(np.concatenate, zip(*edges, strict=True))
    order = np.argsort(children, kind="stable")
    offsets = offsets_of(np.bincount(children, minlength=len(visits.pages)))
    weights = weights[order].astype(np.float32)
    return graph(visits, offsets, parents[order], weights, evidence.inferred)


def _batches(visits: Visits) -> Iterator[tuple[int, Visits]]:
    """Each batch's first view, and its visits or pieces, with only the pages that they name."""
    places = np.arange(len(visits.pages)) - visits.offsets[row_of_each(visits.offsets)]
    offsets = np.append(np.flatnonzero(places % LONGEST_PIECE == 0), len(places))
    numbers = np.arange(len(offsets) - 1)
    pieces = replace(visits, offsets=offsets, visit_ids=numbers, visitors=numbers, draws=numbers)
    batches = slot_offsets(pieces)[offsets[:-1]] // BATCH_SLOTS
    for first, end in pairwise([*np.flatnonzero(np.diff(batches, prepend=-1)), len(numbers)]):
        yield offsets[first], pieces.take(numbers[first:end]).sample(end - first)


def _guessed_edges(visits: Visits, habits: Habits) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Children, parents and weights. What is negligible is shared among the rest."""
    views = candidates_of(visits, habits.link_use.links)
    weighed = apply(habits, visits, views).weights
    totals = np.add.reduceat(np.append(weighed, np.float32(0)), views.offsets[:-1])
    parentless = np.where(totals > 1 - LEAST_WEIGHT, 0, 1 - totals)
    slots = np.flatnonzero(weighed >= LEAST_WEIGHT)
    children = np.searchsorted(views.offsets, slots, "right") - 1
    parents, weights = children - 1 - (slots - views.offsets[children]), weighed[slots]
    weights = weights / (np.bincount(children, weights, len(totals)) + parentless)[children]
    guessed = visits.referrers[children] == NO_REFERRER
    return children[guessed], parents[guessed], weights[guessed]
