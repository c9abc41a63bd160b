"""The expectation step: one pass that weighs every view's possible parents."""

from typing import NamedTuple

import numpy as np

from footpath.algorithms.compiled import inlined, kernel
from footpath.algorithms.methods.graphs import NO_PARENT
from footpath.algorithms.methods.learned import moves as m
from footpath.algorithms.methods.learned.candidates import REACH, SAME_PAGE, SUPERSEDED, Candidates
from footpath.algorithms.methods.learned.link_use import Tally
from footpath.algorithms.methods.learned.moves import Moves
from footpath.algorithms.methods.referrers import UNKNOWN

GAP_CLASS, COUNT_CLASS, AGE_CLASS = map(m.classes, (m.GAP_ENDS, m.COUNT_ENDS, m.AGE_ENDS))
NEGLIGIBLE = 0.01


class Beliefs(NamedTuple):
    moves: Moves
    entries: np.ndarray  # Per page: its share of the entries.
    odds: np.ndarray  # Per pair: that it is a link.
    uses: np.ndarray  # Per pair: its uses if it is one. A link's share is (uses + evenness) / room.
    evenness: float
    room: np.ndarray  # Per page.


class Findings(NamedTuple):
    weights: np.ndarray  # Per slot: the probability that it is the parent.
    unused: np.ndarray  # Per slot: the probability that it is not, were its pair surely a link.
    entered: np.ndarray  # Per view: the probability that it is an entry.
    tally: Tally
    clicks: np.ndarray  # Per page.
    made: Moves
    foreseen: Moves


@kernel
def weigh(views: Candidates, beliefs: Beliefs, found: Findings) -> None:
    """Fill in `found`. It comes with `unused` as the last pass left it."""
    offsets, pairs, _, pages, times, known = views
    kinds, returns = beliefs.moves
    weights, unused = found.weights, found.unused
    trails = np.zeros(len(pairs), np.float32)
    draw = np.zeros(REACH)
    share = np.zeros(REACH)
    chance = np.zeros(REACH)
    parts = np.zeros((REACH, 3))
    rows = np.zeros((REACH, 4), np.int64)
    situation = np.zeros(5, np.int64)
    kind = np.zeros(m.KINDS)
    made = np.zeros(m.KINDS)
    for view in range(len(pages)):
        first, count = offsets[view], offsets[view + 1] - offsets[view]
        if count == 0:
            found.entered[view] = 1
            continue
        # Where would the visitor go back to?
        depth, since_entry, total = 0.0, 1.0, 0.0
        for back in range(1, count):
            source = view - 1 - back
            on_trail = trails[offsets[view - 1] + back - 1]
            since_entry *= 1 - found.entered[source + 1]
            depth += on_trail
            draw[back] = 0
            if pairs[first + back] == SUPERSEDED:
                continue
            distance = COUNT_CLASS[min(back, len(COUNT_CLASS) - 1)]
            rows[back, 0] = (
                m.ON_TRAIL + COUNT_CLASS[min(int(depth - on_trail + 1.5), len(COUNT_CLASS) - 1)]
            )
            rows[back, 1] = distance
            rows[back, 2] = (
                m.BY_AGE + AGE_CLASS[min(times[view] - times[source], len(AGE_CLASS) - 1)]
            )
            rows[back, 3] = m.BY_EARLIER_PAGE + pages[source]
            factor = returns[rows[back, 2], 0] * returns[rows[back, 3], 0]
            parts[back, 0] = factor * on_trail * returns[rows[back, 0], 0]
            parts[back, 1] = (
                factor * max(since_entry - on_trail, 0) * returns[m.ON_BRANCH + distance, 0]
            )
            parts[back, 2] = (
                factor
                * max(1 - max(since_entry, on_trail), 0)
                * returns[m.BEFORE_ENTRY + distance, 0]
            )
            draw[back] = parts[back, 0] + parts[back, 1] + parts[back, 2]
            total += draw[back]
        # Which kind of move?
        situation[1] = m.BY_DEPTH + min(int(depth + 0.5), m.DEPTHS - 1)
        situation[2] = m.BY_POSITION + COUNT_CLASS[min(count, len(COUNT_CLASS) - 1)]
        situation[3] = m.BY_GAP + GAP_CLASS[min(times[view] - times[view - 1], len(GAP_CLASS) - 1)]
        situation[4] = m.BY_CURRENT_PAGE + pages[view - 1]
        kind_total = 0.0
        for k in range(m.KINDS):
            kind[k] = total > 0 or (k != m.CLICK_EARLIER and k != m.RETURN)
            for row in situation:
                kind[k] *= kinds[row, k]
            kind_total += kind[k]
        scale = 1 / total if total > 0 else 0.0
        entering = kind[m.ENTER] * beliefs.entries[pages[view]]
        everything = entering
        for back in range(count):
            pair = pairs[first + back]
            chance[back] = share[back] = 0
            if pair == SAME_PAGE:
                chance[back] = kind[m.RETURN] * draw[back] * scale if back else kind[m.RELOAD]
            elif pair >= 0 and beliefs.odds[pair] > 0:
                left = unused[first + back]
                odds = beliefs.odds[pair] * left
                share[back] = (
                    (kind[m.CLICK_EARLIER] * draw[back] * scale if back else kind[m.CLICK])
                    * (max(beliefs.uses[pair] - 1 + left, 0) + beliefs.evenness)
                    / beliefs.room[pages[view - 1 - back]]
                )
                chance[back] = share[back] * odds / (1 + odds)
            everything += chance[back]
        if known[view] != UNKNOWN:
            entering = everything = 1.0
            for back in range(count):
                named = (
                    known[view] != NO_PARENT
                    and pairs[first + back] >= 0
                    and pages[view - 1 - back] == pages[known[view]]
                )
                chance[back], share[back] = named, named * 1e9
                if named:
                    entering = 0.0
        made[:] = 0
        made[m.ENTER] = found.entered[view] = entering / everything
        weights[first : first + count] = 0
        for back in range(count):
            pair, source = pairs[first + back], view - 1 - back
            weight = chance[back] / everything
            if pair == SAME_PAGE:
                made[m.RETURN if back else m.RELOAD] += weight
                for further in range(count - back - 1):
                    weights[first + back + 1 + further] += (
                        weight * weights[offsets[source] + further]
                    )
            elif share[back] > 0:
                made[m.CLICK_EARLIER if back else m.CLICK] += weight
                weights[first + back] += weight
                found.clicks[pages[source]] += weight
                rivals = max(everything - chance[back], entering, 1e-9 * share[back])
                left = rivals / (rivals + share[back])
                unused[first + back] = left
                found.tally.uses[pair] += 1 - left
                found.tally.squares[pair] += (1 - left) ** 2
                found.tally.missed[pair] *= left
            if weights[first + back] > NEGLIGIBLE:
                trails[first + back] += weights[first + back]
                for further in range(count - back - 1):
                    trails[first + back + 1 + further] += (
                        weights[first + back] * trails[offsets[source] + further]
                    )
        for row in situation:
            for k in range(m.KINDS):
                found.made.kinds[row, k] += made[k]
                found.foreseen.kinds[row, k] += kind[k] / kind_total
        went_back = (made[m.CLICK_EARLIER] + made[m.RETURN]) * scale
        if went_back / max(scale, 1e-300) > NEGLIGIBLE:
            for back in range(1, count):
                if draw[back] > 0:
                    _count(found.foreseen.returns, rows, parts, back, went_back, draw[back])
                    if chance[back] > 0:
                        _count(
                            found.made.returns,
                            rows,
                            parts,
                            back,
                            chance[back] / everything / draw[back],
                            draw[back],
                        )


@inlined
def _count(
    returns: np.ndarray, rows: np.ndarray, parts: np.ndarray, back: int, scale: float, draw: float
) -> None:
    returns[rows[back, 0], 0] += scale * parts[back, 0]
    returns[m.ON_BRANCH + rows[back, 1], 0] += scale * parts[back, 1]
    returns[m.BEFORE_ENTRY + rows[back, 1], 0] += scale * parts[back, 2]
    returns[rows[back, 2], 0] += scale * draw
    returns[rows[back, 3], 0] += scale * draw
