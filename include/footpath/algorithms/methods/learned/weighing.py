"""The expectation step: one pass that weighs every view's possible parents.

Views are taken in order, since where a visitor can go back to depends on how the visit has gone
so far. `back` counts from the current page, which is 0.
"""

from typing import NamedTuple

import numpy as np

from footpath.algorithms.compiled import inlined, kernel
from footpath.algorithms.methods.learned import moves as m
from footpath.algorithms.methods.learned.candidates import REACH, SAME_PAGE, SUPERSEDED, Candidates
from footpath.algorithms.methods.learned.link_use import Shares, Tally
from footpath.algorithms.methods.learned.moves import Moves
from footpath.algorithms.methods.referrers import UNKNOWN

GAP_CLASS, COUNT_CLASS, AGE_CLASS = map(m.classes, (m.GAP_ENDS, m.COUNT_ENDS, m.AGE_ENDS))
NEGLIGIBLE = 0.01
MOST_SEEN = 0.9  # Shares are estimates, so a page never counts as wholly used up.
PROOF = 1e9  # How much likelier than all else a referrer makes its page.


class Beliefs(NamedTuple):
    moves: Moves
    shares: Shares
    entries: np.ndarray  # Per page: its share of the entries.


class Findings(NamedTuple):
    weights: np.ndarray  # Per slot: the probability that it is the parent.
    unused: np.ndarray  # Per slot: the probability that it is not, were its pair surely a link.
    clicks: np.ndarray  # Per slot: the clicks that it stands for, those on cached pages included.
    entered: np.ndarray  # Per view: the probability that it is an entry.
    tally: Tally
    made: Moves
    foreseen: Moves


class State(NamedTuple):
    trails: np.ndarray  # Per slot: the probability that it lies on the path to its view.
    links_seen: np.ndarray  # Per view: the share of its links that lead to pages seen by now.
    entries_seen: np.ndarray  # Per view: the share of entries that do, once it is open.
    # The rest is about the view being weighed.
    situation: np.ndarray  # Its rows in `Moves.kinds`.
    kinds: np.ndarray  # Each kind's probability.
    made: np.ndarray  # The same, knowing which page was opened.
    rows: np.ndarray  # Per candidate, as are the rest: its rows in `Moves.returns`.
    standings: np.ndarray  # Its draw, split among its three possible standings.
    draws: np.ndarray  # How strongly it draws a visitor who goes back.
    detours: np.ndarray  # The share of the current page's clicks that lead to it.
    if_linked: np.ndarray  # The chance of this view coming from it, were there surely a link.
    chances: np.ndarray  # The same, allowing for the odds of that.


def weigh(views: Candidates, beliefs: Beliefs, unused: np.ndarray) -> Findings:
    """`unused` is what the last pass found, if there was one, and ones elsewhere."""
    slots, count = len(views.pairs), len(views.pages)
    weights, clicks, trails = np.zeros((3, slots), np.float32)
    counts = m.no_moves(beliefs.moves), m.no_moves(beliefs.moves)
    found = Findings(weights, unused, clicks, np.ones(count), Tally.empty(len(views.keys)), *counts)
    state = State(
        trails,
        np.zeros(count),
        beliefs.entries[views.pages],
        np.zeros(1 + len(m.KIND_TABLES), np.int64),
        np.zeros(m.KINDS),
        np.zeros(m.KINDS),
        np.zeros((REACH, 6), np.int64),
        np.zeros((REACH, 3)),
        *np.zeros((4, REACH)),
    )
    _weigh(views, beliefs, found, state)
    return found


@kernel
def _weigh(views: Candidates, beliefs: Beliefs, found: Findings, state: State) -> None:
    for view in range(len(views.pages)):
        if views.offsets[view] == views.offsets[view + 1]:
            continue
        depth, draw, detour = _survey_earlier_views(views, beliefs, found, state, view)
        _foresee_kind(views, beliefs.moves, state, view, depth, draw, detour)
        entering, repeat = _explain(views, beliefs, found, state, view, draw, detour)
        if views.known[view] != UNKNOWN:
            entering = _obey_referrer(views, state, view)
        total = _share_out(views, beliefs.moves, found, state, view, entering, repeat, draw, detour)
        _count_moves(views, found, state, view, total, draw)
        _carry_on(views, beliefs, found, state, view, repeat)


@inlined
def _class(classes: np.ndarray, number: int) -> int:
    return classes[min(number, len(classes) - 1)]


@inlined
def _logged(seen: float, repeats: float) -> float:
    """The share of clicks that the server sees, if this share of them opens a page again."""
    return 1 - min(seen, MOST_SEEN) * (1 - repeats)


@inlined
def _share_class(share: float) -> int:
    return min(int(share * m.SHARES), m.SHARES - 1)


@inlined
def _survey_earlier_views(
    views: Candidates, beliefs: Beliefs, found: Findings, state: State, view: int
) -> tuple[float, float, float]:
    """How each earlier view draws the visitor. Gives the trail's length and the two totals."""
    returns, rows, standings = beliefs.moves.returns, state.rows, state.standings
    first, last = views.offsets[view], views.offsets[view - 1] - 1
    depth, since_entry, draw, detour = 0.0, 1.0, 0.0, 0.0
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
        draw += state.draws[back]
        if views.pairs[last + back] >= 0:
            state.detours[back] = beliefs.shares.expected[views.reverse[views.pairs[last + back]]]
            detour += state.detours[back]
    return depth, draw, detour


@inlined
def _foresee_kind(
    views: Candidates,
    moves: Moves,
    state: State,
    view: int,
    depth: float,
    draw: float,
    detour: float,
) -> None:
    situation, kinds = state.situation, state.kinds
    situation[1] = m.BY_DEPTH + min(int(depth + 0.5), m.DEPTHS - 1)
    situation[2] = m.BY_POSITION + _class(
        COUNT_CLASS, views.offsets[view + 1] - views.offsets[view]
    )
    situation[3] = m.BY_GAP + _class(GAP_CLASS, views.times[view] - views.times[view - 1])
    situation[4] = m.BY_LINKS_SEEN + _share_class(state.links_seen[view - 1])
    situation[5] = m.BY_ENTRIES_SEEN + _share_class(state.entries_seen[view - 1])
    situation[6] = m.BY_CURRENT_PAGE + views.pages[view - 1]
    kinds[m.ENTER] = kinds[m.CLICK] = kinds[m.RELOAD] = 1
    kinds[m.GO_BACK] = kinds[m.RETURN] = draw > 0
    kinds[m.DETOUR] = detour
    total = 0.0
    for kind in range(m.KINDS):
        for table in range(len(situation)):
            kinds[kind] *= moves.kinds[situation[table], kind]
        total += kinds[kind]
    for kind in range(m.KINDS):
        kinds[kind] /= total


@inlined
def _explain(
    views: Candidates,
    beliefs: Beliefs,
    found: Findings,
    state: State,
    view: int,
    draw: float,
    detour: float,
) -> tuple[float, bool]:
    """Each candidate's chance of leading to this page. Gives an entry's, and whether it repeats."""
    shares, kinds, repeats = beliefs.shares, state.kinds, beliefs.moves.repeats[0]
    first, count = views.offsets[view], views.offsets[view + 1] - views.offsets[view]
    repeat = False
    for back in range(count):
        repeat |= views.pairs[first + back] == SAME_PAGE
    kept = repeats if repeat else 1.0
    going_back, detouring = (
        kinds[m.GO_BACK] / max(draw, 1e-99),
        kinds[m.DETOUR] / max(detour, 1e-99),
    )
    for back in range(count):
        pair = views.pairs[first + back]
        state.chances[back] = state.if_linked[back] = 0
        if pair == SAME_PAGE:
            state.chances[back] = (
                kinds[m.RETURN] * state.draws[back] / draw if back else kinds[m.RELOAD]
            )
        elif pair >= 0 and shares.odds[pair] > 0:
            there = (
                going_back * state.draws[back] + detouring * state.detours[back]
                if back
                else kinds[m.CLICK]
            )
            # Leave out what this very view added to the pair, or every pair would prove itself.
            unused = found.unused[first + back]
            odds, claim = shares.odds[pair] * unused, shares.claims[pair] - (1 - unused)
            room = shares.room[pair] * _logged(state.links_seen[view - 1 - back], repeats)
            state.if_linked[back] = there * kept * claim / room
            state.chances[back] = state.if_linked[back] * odds / (1 + odds)
    entry = beliefs.entries[views.pages[view]] / _logged(state.entries_seen[view - 1], repeats)
    return kinds[m.ENTER] * kept * entry, repeat


@inlined
def _obey_referrer(views: Candidates, state: State, view: int) -> float:
    """Leave only the page that the referrer names. Gives an entry's chance."""
    first, parent, entering = views.offsets[view], views.known[view], 1.0
    for back in range(views.offsets[view + 1] - first):
        state.chances[back] = state.if_linked[back] = 0
        named = parent >= 0 and views.pages[view - 1 - back] == views.pages[parent]
        if named and views.pairs[first + back] >= 0:
            state.chances[back] = state.if_linked[back] = PROOF
    return entering


@inlined
def _share_out(
    views: Candidates,
    moves: Moves,
    found: Findings,
    state: State,
    view: int,
    entering: float,
    repeat: bool,
    draw: float,
    detour: float,
) -> float:
    """Turn the chances into weights, and tally the links' uses. Gives the chances' total."""
    first, count = views.offsets[view], views.offsets[view + 1] - views.offsets[view]
    kinds, made, repeats = state.kinds, state.made, moves.repeats[0]
    total = entering
    for back in range(count):
        total += state.chances[back]
    for kind in range(m.KINDS):
        made[kind] = 0
    made[m.ENTER] = found.entered[view] = entering / total
    for back in range(count):
        pair, weight = views.pairs[first + back], state.chances[back] / total
        if pair == SAME_PAGE:
            made[m.RETURN if back else m.RELOAD] += weight
            _inherit(found.weights, views.offsets, view, back, weight)
        elif state.if_linked[back] > 0:
            found.weights[first + back] += weight
            seen = min(state.links_seen[view - 1 - back], MOST_SEEN)
            found.clicks[first + back] = clicks = weight / _logged(seen, repeats)
            found.made.repeats[0] += weight * repeat
            found.foreseen.repeats[0] += clicks * seen * repeats
            if back:
                going_back = kinds[m.GO_BACK] * state.draws[back] / draw
                detouring = kinds[m.DETOUR] * state.detours[back] / max(detour, 1e-99)
                went_back = weight * going_back / (going_back + detouring)
                made[m.GO_BACK] += went_back
                made[m.DETOUR] += weight - went_back
                weight = went_back
            else:
                made[m.CLICK] += weight
            rivals = max(total - state.chances[back], entering, state.if_linked[back] / PROOF)
            found.unused[first + back] = unused = rivals / (rivals + state.if_linked[back])
            found.tally.uses[pair] += 1 - unused
            found.tally.squares[pair] += (1 - unused) ** 2
            found.tally.missed[pair] *= unused
        state.chances[back] = weight
    return total


@inlined
def _count_moves(
    views: Candidates, found: Findings, state: State, view: int, total: float, draw: float
) -> None:
    for table in range(len(state.situation)):
        for kind in range(m.KINDS):
            found.made.kinds[state.situation[table], kind] += state.made[kind]
            found.foreseen.kinds[state.situation[table], kind] += state.kinds[kind]
    went_back = state.made[m.GO_BACK] + state.made[m.RETURN]
    if went_back < NEGLIGIBLE:
        return
    for back in range(1, views.offsets[view + 1] - views.offsets[view]):
        if state.draws[back] > 0:
            _count_return(found.foreseen.returns, state, back, went_back / draw)
            if state.chances[back] > 0:
                _count_return(
                    found.made.returns, state, back, state.chances[back] / state.draws[back]
                )


@inlined
def _count_return(returns: np.ndarray, state: State, back: int, scale: float) -> None:
    for standing in range(3):
        returns[state.rows[back, standing]] += scale * state.standings[back, standing]
        returns[state.rows[back, 3 + standing]] += scale * state.draws[back]


@inlined
def _carry_on(
    views: Candidates, beliefs: Beliefs, found: Findings, state: State, view: int, repeat: bool
) -> None:
    """Note the path that leads to this view, and that its page is seen now."""
    first, expected = views.offsets[view], beliefs.shares.expected
    for back in range(views.offsets[view + 1] - first):
        pair, weight = views.pairs[first + back], found.weights[first + back]
        if weight > NEGLIGIBLE:
            state.trails[first + back] += weight
            _inherit(state.trails, views.offsets, view, back, weight)
        if pair >= 0:
            state.links_seen[view] += expected[views.reverse[pair]]
            state.links_seen[view - 1 - back] += 0 if repeat else expected[pair]
    state.entries_seen[view] = state.entries_seen[view - 1] + (
        0 if repeat else state.entries_seen[view]
    )


@inlined
def _inherit(slots: np.ndarray, offsets: np.ndarray, view: int, back: int, weight: float) -> None:
    """Add an earlier view's slots, so weighted, to this view's slots for the same views."""
    beyond = offsets[view] + back + 1
    for slot in range(offsets[view + 1] - beyond):
        slots[beyond + slot] += weight * slots[offsets[view - 1 - back] + slot]


@kernel
def tally_clicks(
    views: Candidates, clicks: np.ndarray, cached: float, hidden: np.ndarray
) -> np.ndarray:
    """Once both of a pair's pages are seen, no later click on one shows the link to the other."""
    later = np.zeros(len(views.pages))
    for view in range(len(later) - 1, -1, -1):
        first, count = views.offsets[view], views.offsets[view + 1] - views.offsets[view]
        repeat = False
        for back in range(count):
            repeat |= views.pairs[first + back] == SAME_PAGE
        for back in range(count):
            pair, source = views.pairs[first + back], view - 1 - back
            if pair >= 0:
                hidden[views.reverse[pair]] += cached * later[view]
                hidden[pair] += 0 if repeat else cached * later[source]
                later[source] += clicks[first + back]
    return later
