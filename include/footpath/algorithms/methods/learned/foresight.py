"""What a visitor is expected to do next, before it is known which page they opened."""

import numpy as np

from footpath.algorithms.compiled import inlined
from footpath.algorithms.methods.learned import moves as m
from footpath.algorithms.methods.learned.candidates import SUPERSEDED, Candidates, turned
from footpath.algorithms.methods.learned.state import Beliefs, Findings, Outlook, State

# The class of each number up to one past the last end, which stands for all above.
GAP_CLASS, COUNT_CLASS, AGE_CLASS = (
    np.searchsorted(ends, np.arange(ends[-1] + 2))
    for ends in (m.GAP_ENDS, m.COUNT_ENDS, m.AGE_ENDS)
)
TINY = 1e-99


@inlined
def foresee(
    views: Candidates, beliefs: Beliefs, found: Findings, state: State, view: int
) -> Outlook:
    """Fill in the state's kinds, draws and detours."""
    depth, draws, detours = _survey_earlier_views(views, beliefs, found, state, view)
    situation, kinds = state.situation, state.kinds
    position = views.offsets[view + 1] - views.offsets[view]
    situation[1] = m.BY_DEPTH + min(int(depth + 0.5), m.DEPTHS - 1)
    situation[2] = m.BY_POSITION + _class(COUNT_CLASS, position)
    situation[3] = m.BY_GAP + _class(GAP_CLASS, views.times[view] - views.times[view - 1])
    situation[4] = m.BY_LINKS_SEEN + _share_class(state.links_seen[view - 1])
    situation[5] = m.BY_ENTRIES_SEEN + _share_class(state.entries_seen[view - 1])
    situation[6] = m.BY_CURRENT_PAGE + views.pages[view - 1]
    kinds[m.ENTER] = kinds[m.CLICK] = kinds[m.RELOAD] = 1
    kinds[m.GO_BACK] = kinds[m.RETURN] = draws > 0
    kinds[m.DETOUR] = detours
    total = 0.0
    for kind in range(m.KINDS):
        for table in range(len(situation)):
            kinds[kind] *= beliefs.moves.kinds[situation[table], kind]
        total += kinds[kind]
    for kind in range(m.KINDS):
        kinds[kind] /= total
    draws, detours = max(draws, TINY), max(detours, TINY)
    return Outlook(
        kinds[m.GO_BACK] / draws, kinds[m.DETOUR] / detours, kinds[m.RETURN] / draws, draws
    )


@inlined
def _survey_earlier_views(
    views: Candidates, beliefs: Beliefs, found: Findings, state: State, view: int
) -> tuple[float, float, float]:
    """How each earlier view draws the visitor. Gives the trail's length and the two totals."""
    returns, rows, standings = beliefs.moves.returns, state.rows, state.standings
    first, last = views.offsets[view], views.offsets[view - 1] - 1
    depth, since_entry, draws, detours = 0.0, 1.0, 0.0, 0.0
    for back in range(1, views.offsets[view + 1] - first):
        source, on_trail = view - 1 - back, state.trails[last + back]
        since_entry *= 1 - found.entered[source + 1]
        presses, distance = _class(COUNT_CLASS, int(depth + 1.5)), _class(COUNT_CLASS, back)
        depth += on_trail
        state.draws[back] = state.detours[back] = 0
        if views.pairs[first + back] == SUPERSEDED:
            continue
        rows[back, 0] = m.ON_TRAIL + presses
        rows[back, 1] = m.ON_BRANCH + distance
        rows[back, 2] = m.BEFORE_ENTRY + distance
        rows[back, 3] = m.BY_AGE + _class(AGE_CLASS, views.times[view] - views.times[source])
        rows[back, 4] = m.BY_ITS_LINKS_SEEN + _share_class(state.links_seen[source])
        rows[back, 5] = m.BY_EARLIER_PAGE + views.pages[source]
        factor = returns[rows[back, 3]] * returns[rows[back, 4]] * returns[rows[back, 5]]
        near = min(max(since_entry, on_trail), 1)
        standings[back, 0] = factor * returns[rows[back, 0]] * on_trail
        standings[back, 1] = factor * returns[rows[back, 1]] * max(near - on_trail, 0)
        standings[back, 2] = factor * returns[rows[back, 2]] * (1 - near)
        state.draws[back] = standings[back, 0] + standings[back, 1] + standings[back, 2]
        draws += state.draws[back]
        if views.pairs[last + back] >= 0:
            state.detours[back] = beliefs.shares.expected[turned(views.pairs[last + back])]
            detours += state.detours[back]
    return depth, draws, detours


@inlined
def _class(classes: np.ndarray, number: int) -> int:
    return classes[min(max(number, 0), len(classes) - 1)]


@inlined
def _share_class(share: float) -> int:
    return min(max(int(share * m.SHARES), 0), m.SHARES - 1)
