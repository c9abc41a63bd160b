"""The methods as Smart Miner prints them, on one visit: a list of views."""

from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from footpath.algorithms.methods.listing import list_paths
from footpath.algorithms.visits import EXTERNAL, Visits

PAGE_STAY, DURATION = 600, 1800


class View(NamedTuple):
    number: int
    page: int
    time: int
    referrer: int


def by_time(visit, page_stay=float("inf"), duration=float("inf")):
    sessions = []
    for view in visit:
        if (
            sessions
            and view.time - sessions[-1][-1].time <= page_stay
            and view.time - sessions[-1][0].time <= duration
        ):
            sessions[-1].append(view)
        else:
            sessions.append([view])
    return sessions


def by_navigation(visit, link):
    sessions = [[]]
    for view in visit:
        session = sessions[-1]
        referring = [place for place, earlier in enumerate(session) if link(earlier, view)]
        if referring:
            session += [*reversed(session[referring[-1] : -1]), view]
        else:
            sessions.append([view])
    return sessions[1:]


def smart_sra(visit, link):
    """Algorithm 1, with its lines 8 to 10 read as Table 2 has them."""

    def follows(earlier, view):
        in_time = earlier.number < view.number and view.time - earlier.time <= PAGE_STAY
        return in_time and link(earlier, view)

    found = []
    for candidate in by_time(visit, PAGE_STAY, DURATION):
        sessions = []
        while candidate:
            starts = [view for view in candidate if not any(follows(e, view) for e in candidate)]
            candidate = [view for view in candidate if view not in starts]
            if not sessions:
                sessions = [[view] for view in starts]
                continue
            longer = [[*s, view] for view in starts for s in sessions if follows(s[-1], view)]
            extended = [session[:-1] for session in longer]
            sessions = longer + [session for session in sessions if session not in extended]
        found += sessions
    return found


def pages_of(sessions):
    return {tuple(view.page for view in session) for session in sessions}


def paths_of(graph):
    """Each visit's listed paths."""
    listing = list_paths(graph)
    paths = [set() for _ in range(len(graph))]
    for pages, visits in zip(listing.pages.tolist(), listing.visits.tolist(), strict=True):
        for visit in visits:
            paths[visit].add(tuple(graph.page_ids[pages].tolist()))
    return paths


def arrays_of(visits):
    columns = ("page", "time", "referrer")
    return Visits.of(*([[getattr(v, name) for v in visit] for visit in visits] for name in columns))


def links_of(pairs):
    return tuple(np.array(list(pairs), np.int64).reshape(-1, 2).T)


def _visit(steps):
    times = np.cumsum([gap for _, gap, _ in steps]).tolist()
    return [View(n, page, times[n], referrer) for n, (page, _, referrer) in enumerate(steps)]


pages = st.integers(0, 4)
gaps = st.sampled_from([0, 1, 5, 5, 300, 599, 600, 600, 601])
steps = st.lists(st.tuples(pages, gaps, st.integers(EXTERNAL, 4)), min_size=1, max_size=8)
visit_lists = st.lists(steps.map(_visit), max_size=5)
link_sets = st.sets(st.tuples(pages, pages), max_size=18)
