"""Counts patterns on a graph, one length at a time, without listing the graph's paths."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from footpath.algorithms.compiled import kernel
from footpath.algorithms.hashing import mix
from footpath.algorithms.mining.lookup import is_among
from footpath.algorithms.reconstruction import Reconstruction

WEIGHT_BITS = 16
ONE = 1 << WEIGHT_BITS  # The weight of a certain occurrence. Integers add up alike in any order.
EMPTY = 0  # The key of the pattern with no pages.
MOST_OCCURRENCES = 80_000_000
U = np.uint64  # An unsigned index spares numba's check for a negative one.

# The kernel's record of a candidate.
PAIR, WEIGHT, MARKS, LAST_VISIT, BEST, LAST_OCCURRENCE = range(6)


class TooManyPatternsError(ValueError):
    """The threshold is so low that patterns explode."""


class Level(NamedTuple):
    """The candidates of one length that occur. A key is a hash of a pattern's page ids."""

    keys: np.ndarray
    prefixes: np.ndarray  # The key without the last page.
    suffixes: np.ndarray  # The key without the first page.
    pages: np.ndarray  # The last page's id.
    weights: np.ndarray  # Summed over visits, each with its likeliest occurrence.
    marks: np.ndarray  # The bitwise or of those visits' marks.


def levels(
    graph: Reconstruction, extend: Callable[[Level], np.ndarray], marks: np.ndarray | None = None
) -> Iterator[tuple[Level, np.ndarray]]:
    """Each length's candidates, and the mask that `extend` gave for them.

    As in Apriori, a pattern is a candidate if both its prefix and its suffix were extended.
    """
    count = len(graph.pages)
    visit_of = np.repeat(np.arange(len(graph), dtype=np.int32), np.diff(graph.offsets))
    marks = np.zeros(len(graph), np.int64) if marks is None else marks
    strengths = np.rint(graph.weights * ONE).astype(np.int32)
    # Every node starts with an occurrence of the empty pattern, and an edge to itself.
    nodes = np.arange(count, dtype=np.int32)
    edges = (np.arange(count + 1), nodes.copy(), np.full(count, ONE, np.int32))
    spans = np.column_stack([nodes, nodes + 1])
    occurrences = np.column_stack([np.zeros(count, np.int32), edges[2]])
    keys, suffixes = np.array([EMPTY]), None
    while len(nodes):
        records, occurrences, ends = _next_length(
            (graph.pages, visit_of, marks, *edges), nodes, spans, occurrences
        )
        prefixes, pages = records[:, PAIR] >> 32, graph.page_ids[records[:, PAIR] & 0xFFFFFFFF]
        suffixes = (
            np.full(len(pages), EMPTY) if suffixes is None else mix(suffixes[prefixes], pages)
        )
        rows = np.flatnonzero(is_among(suffixes, np.sort(keys)))
        prefixes, pages = keys[prefixes[rows]], pages[rows]
        counted = records[rows, WEIGHT], records[rows, MARKS]
        level = Level(mix(prefixes, pages), prefixes, suffixes[rows], pages, *counted)
        extended = extend(level)
        yield level, extended
        keys, suffixes = level.keys[extended], level.suffixes[extended]
        numbers = np.full(len(records), -1, np.int32)
        numbers[rows[extended]] = np.arange(len(keys))
        nodes = nodes[: _keep(numbers, nodes, ends, spans, occurrences)]
        edges = (graph.parent_offsets, graph.parents, strengths)


def _next_length(
    graph: tuple[np.ndarray, ...], nodes: np.ndarray, spans: np.ndarray, occurrences: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Run the kernel, with more room each time that it runs out."""
    room = int(spans[nodes[-1], 1]) * 2
    candidates = 1 << min(room, 1 << 17).bit_length()
    ends = np.empty(len(nodes), np.int32)
    while True:
        records, longer = np.empty((candidates, 6), np.int64), np.empty((room, 2), np.int32)
        index = np.full(4 * candidates, -1, np.int32)
        found = _extend(*graph, nodes, spans, occurrences, index, records, longer, ends)  # type: ignore[call-arg]
        if found >= 0:
            return records[:found], longer, ends
        if max(room, 4 * candidates) >= MOST_OCCURRENCES:
            raise TooManyPatternsError(f"patterns occur over {MOST_OCCURRENCES:,} times at once")
        if found == -1:
            candidates *= 4
        else:
            room = min(room * 4, MOST_OCCURRENCES)


@kernel
def _extend(
    pages: np.ndarray,
    visit_of: np.ndarray,
    marks: np.ndarray,
    parent_offsets: np.ndarray,
    parents: np.ndarray,
    strengths: np.ndarray,
    nodes: np.ndarray,
    spans: np.ndarray,
    occurrences: np.ndarray,
    index: np.ndarray,
    records: np.ndarray,
    longer: np.ndarray,
    ends: np.ndarray,
) -> int:
    """Carry each (pattern, weight) occurrence along the edges into `nodes`, and count the results.

    Returns the number of candidates, or -1 if `records` is full, or -2 if `longer` is.
    """
    found = written = 0
    last_slot = U(len(index) - 1)
    for place in range(len(nodes)):
        node, first_here = U(nodes[place]), written
        visit, page = visit_of[node], pages[node]
        for edge in range(U(parent_offsets[node]), U(parent_offsets[node + U(1)])):
            parent, strength = U(parents[edge]), np.int64(strengths[edge])
            for earlier in range(U(spans[parent, 0]), U(spans[parent, 1])):
                weight = (occurrences[earlier, 1] * strength) >> WEIGHT_BITS
                if weight == 0:
                    continue
                pair = np.int64(occurrences[earlier, 0]) << 32 | page
                slot = U((pair ^ (pair >> 29)) * 0x2545F4914F6CDD1D >> 36) & last_slot
                while index[slot] >= 0 and records[U(index[slot]), PAIR] != pair:
                    slot = (slot + U(1)) & last_slot
                if index[slot] < 0:
                    if found == len(records):
                        return -1
                    index[slot] = found
                    records[found, PAIR] = pair
                    records[found, WEIGHT] = records[found, MARKS] = 0
                    records[found, LAST_VISIT] = records[found, LAST_OCCURRENCE] = -1
                    found += 1
                row = U(index[slot])
                best = records[row, BEST] if records[row, LAST_VISIT] == visit else 0
                records[row, WEIGHT] += max(weight - best, 0)
                records[row, MARKS] |= marks[U(visit)]
                records[row, LAST_VISIT], records[row, BEST] = visit, max(weight, best)
                twin = records[row, LAST_OCCURRENCE]
                if twin >= first_here:
                    longer[twin, 1] = max(weight, longer[twin, 1])
                elif written == len(longer):
                    return -2
                else:
                    longer[U(written), 0], longer[U(written), 1] = row, weight
                    records[row, LAST_OCCURRENCE] = written
                    written += 1
        ends[place] = written
    return found


@kernel
def _keep(
    numbers: np.ndarray,
    nodes: np.ndarray,
    ends: np.ndarray,
    spans: np.ndarray,
    occurrences: np.ndarray,
) -> int:
    """Keep the occurrences of numbered patterns and the nodes that have any, in place.

    A node with none can end no longer candidate, whose suffix would have to end there too.
    """
    read = written = active = 0
    for place in range(len(nodes)):
        node = nodes[place]
        spans[node, 0] = written
        while read < ends[place]:
            number = numbers[occurrences[read, 0]]
            occurrences[written, 0], occurrences[written, 1] = number, occurrences[read, 1]
            written += number >= 0
            read += 1
        spans[node, 1] = written
        nodes[active] = node
        active += written > spans[node, 0]
    return active
