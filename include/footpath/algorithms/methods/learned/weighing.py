"""The expectation step: one pass that weighs every view's possible parents.

Views are taken in order, since where a visitor can go back to depends on the visit so far.
"""

import numpy as np

from footpath.algorithms.compiled import bare_kernel, inlined, kernel
from footpath.algorithms.methods.learned import moves as m
from footpath.algorithms.methods.learned.candidates import SAME_PAGE, Candidates, turned
from footpath.algorithms.methods.learned.foresight import foresee
from footpath.algorithms.methods.learned.state import STANDINGS, Beliefs, Findings, Outlook, State
from footpath.algorithms.visits import NO_REFERRER

NEGLIGIBLE = 0.01
MOST_SEEN = 0.9  # Shares are estimates, so a page's links never count as all seen.
PROOF = 1e9  # How much likelier than all else a referrer makes its page.


def weigh(views: Candidates, beliefs: Beliefs, unused: np.ndarray) -> Findings:
    """`unused` is what the last pass over these views found, or else ones. It is updated."""
    found = Findings.empty(views, beliefs.moves, unused)
    _weigh(views, beliefs, found, State.initial(views, beliefs.entries))
    return found


@bare_kernel
def _weigh(views: Candidates, beliefs: Beliefs, found: Findings, state: State) -> None:
    for view in range(len(views.pages)):
        if views.offsets[view] == views.offsets[view + 1]:
            continue
        outlook = foresee(views, beliefs, found, state, view)
        repeat = _is_repeat(views, view)
        if views.referrers[view] == NO_REFERRER:
            entering = _explain(views, beliefs, found, state, view, outlook, repeat)
        else:
            entering = _obey_referrer(views, state, view)
        total = _settle(views, found, state, view, entering)
        _tally_links(views, beliefs, found, state, view, total, repeat)
        _count_moves(views, found, state, view, outlook, total)
        _carry_on(views, beliefs, found, state, view, repeat)


@inlined
def _is_repeat(views: Candidates, view: int) -> bool:
    repeat = False
    for slot in range(views.offsets[view], views.offsets[view + 1]):
        repeat |= views.pairs[slot] == SAME_PAGE
    return repeat


@inlined
def _logged(seen: float, repeats: float) -> float:
    """The share of clicks that the server sees, if this share of them opens a page again."""
    return 1 - min(seen, MOST_SEEN) * (1 - repeats)


@inlined
def _explain(
    views: Candidates,
    beliefs: Beliefs,
    found: Findings,
    state: State,
    view: int,
    outlook: Outlook,
    repeat: bool,
) -> float:
    """Each candidate's chance of leading to this page. Gives an entry's chance."""
    shares, kinds, repeats = beliefs.shares, state.kinds, beliefs.moves.repeats[0]
    first, kept = views.offsets[view], repeats if repeat else 1.0
    for back in range(views.offsets[view + 1] - first):
        pair = views.pairs[first + back]
        state.chances[back] = state.if_linked[back] = 0
        if pair == SAME_PAGE:
            state.chances[back] = outlook.come_back * state.draws[back] if back else kinds[m.RELOAD]
        elif pair >= 0 and shares.odds[pair] > 0:
            there = outlook.go_back * state.draws[back] + outlook.detour * state.detours[back]
            # Leave out what this very view added to the pair, or every pair would prove itself.
            unused = found.unused[first + back]
            odds, claim = shares.odds[pair] * unused, shares.claims[pair] - (1 - unused)
            room = shares.room[pair] * _logged(state.links_seen[view - 1 - back], repeats)
            state.if_linked[back] = (there if back else kinds[m.CLICK]) * kept * claim / room
            state.chances[back] = state.if_linked[back] * odds / (1 + odds)
    entry = beliefs.entries[views.pages[view]] / _logged(state.entries_seen[view - 1], repeats)
    return kinds[m.ENTER] * kept * entry


@inlined
def _obey_referrer(views: Candidates, state: State, view: int) -> float:
    """Leave only the page that the referrer names, if any. Gives an entry's chance."""
    first = views.offsets[view]
    for back in range(views.offsets[view + 1] - first):
        named = views.pages[view - 1 - back] == views.referrers[view]
        named &= views.pairs[first + back] >= 0
        state.chances[back] = state.if_linked[back] = PROOF * named
    return 1.0


@inlined
def _settle(views: Candidates, found: Findings, state: State, view: int, entering: float) -> float:
    """Turn the chances into weights. Gives their total."""
    first, total = views.offsets[view], entering
    for back in range(views.offsets[view + 1] - first):
        total += state.chances[back]
    found.entered[view] = entering / total
    for back in range(views.offsets[view + 1] - first):
        if views.pairs[first + back] == SAME_PAGE:
            # A page requested again is no step: the visitor is where that page's view was.
            _inherit(found.weights, views.offsets, view, back, state.chances[back] / total)
        elif state.chances[back] > 0:
            found.weights[first + back] += state.chances[back] / total
    return total


@inlined
def _tally_links(
    views: Candidates,
    beliefs: Beliefs,
    found: Findings,
    state: State,
    view: int,
    total: float,
    repeat: bool,
) -> None:
    first, repeats = views.offsets[view], beliefs.moves.repeats[0]
    for back in range(views.offsets[view + 1] - first):
        pair, chance, if_linked = (
            views.pairs[first + back],
            state.chances[back],
            state.if_linked[back],
        )
        if if_linked > 0:
            rivals = max(total - chance, total * found.entered[view], if_linked / PROOF)
            found.unused[first + back] = unused = rivals / (rivals + if_linked)
            found.tally.uses[pair] += 1 - unused
            found.tally.squares[pair] += (1 - unused) ** 2
            found.tally.missed[pair] *= unused
            seen = min(state.links_seen[view - 1 - back], MOST_SEEN)
            found.clicks[first + back] = clicks = chance / (total * _logged(seen, repeats))
            found.made.repeats[0] += chance / total if repeat else 0
            found.foreseen.repeats[0] += clicks * seen * repeats


@inlined
def _count_moves(
    views: Candidates, found: Findings, state: State, view: int, outlook: Outlook, total: float
) -> None:
    first, made = views.offsets[view], state.made
    for kind in range(m.KINDS):
        made[kind] = 0
    made[m.ENTER] = found.entered[view]
    made[m.RELOAD if views.pairs[first] == SAME_PAGE else m.CLICK] = state.chances[0] / total
    for back in range(1, views.offsets[view + 1] - first):
        if state.chances[back] > NEGLIGIBLE**2 * total:
            weight = state.chances[back] / total
            if views.pairs[first + back] == SAME_PAGE:
                made[m.RETURN] += weight
            else:
                detouring = outlook.detour * state.detours[back]
                detoured = weight * detouring / (detouring + outlook.go_back * state.draws[back])
                made[m.DETOUR] += detoured
                weight -= detoured
                made[m.GO_BACK] += weight
            _count_return(found.made.returns, state, back, weight / state.draws[back])
    went_back = made[m.GO_BACK] + made[m.RETURN]
    for back in range(1, views.offsets[view + 1] - first if went_back else 0):
        if state.draws[back] > 0:
            _count_return(found.foreseen.returns, state, back, went_back / outlook.draws)
    for table in range(len(state.situation)):
        for kind in range(m.KINDS):
            found.made.kinds[state.situation[table], kind] += made[kind]
            found.foreseen.kinds[state.situation[table], kind] += state.kinds[kind]


@inlined
def _count_return(returns: np.ndarray, state: State, back: int, scale: float) -> None:
    for place in range(STANDINGS):
        returns[state.rows[back, place]] += scale * state.standings[back, place]
        returns[state.rows[back, STANDINGS + place]] += scale * state.draws[back]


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
            state.links_seen[view] += expected[turned(pair)]
            state.links_seen[view - 1 - back] += 0 if repeat else expected[pair]
            state.entries_seen[view] += beliefs.entries[views.pages[view - 1 - back]]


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
    """Each view's clicks. Adds to `hidden` those made once a pair's other page was seen."""
    later = np.zeros(len(views.pages))
    for view in range(len(later) - 1, -1, -1):
        first, repeat = views.offsets[view], _is_repeat(views, view)
        for back in range(views.offsets[view + 1] - first):
            pair, source = views.pairs[first + back], view - 1 - back
            if pair >= 0:
                hidden[turned(pair)] += cached * later[view]
                hidden[pair] += 0 if repeat else cached * later[source]
                later[source] += clicks[first + back]
    return later
