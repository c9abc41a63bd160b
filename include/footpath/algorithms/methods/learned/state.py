"""The arrays of one pass over the views. `back` counts from the current page, which is 0."""

from typing import NamedTuple

import numpy as np

from footpath.algorithms.methods.learned.candidates import REACH, Candidates
from footpath.algorithms.methods.learned.link_use import Shares, Tally
from footpath.algorithms.methods.learned.moves import KIND_TABLES, KINDS, Moves, no_moves

STANDINGS = 3


class Beliefs(NamedTuple):
    moves: Moves
    shares: Shares
    entries: np.ndarray  # Per page: its share of the entries.


class Findings(NamedTuple):
    weights: np.ndarray  # Per slot: the probability that it is the parent.
    clicks: np.ndarray  # Per slot: the clicks that it stands for, those on cached pages included.
    unused: np.ndarray  # Per slot: the probability that it is not, were its pair surely a link.
    entered: np.ndarray  # Per view: the probability that it is an entry.
    tally: Tally
    made: Moves
    foreseen: Moves

    @classmethod
    def empty(cls, views: Candidates, moves: Moves, unused: np.ndarray) -> "Findings":
        weights, clicks = np.zeros((2, len(unused)), np.float32)
        entered, tally = np.ones(len(views.pages)), Tally.empty(len(views.keys))
        return cls(weights, clicks, unused, entered, tally, no_moves(moves), no_moves(moves))


class State(NamedTuple):
    trails: np.ndarray  # Per slot: the probability that it lies on the path to its view.
    links_seen: np.ndarray  # Per view: the share of its links that lead to pages seen by now.
    entries_seen: np.ndarray  # Per view: the share of entries that do, once it is open.
    # The rest is about the view being weighed.
    situation: np.ndarray  # Its rows in `Moves.kinds`.
    kinds: np.ndarray  # Each kind's probability.
    made: np.ndarray  # The same, knowing which page was opened.
    rows: np.ndarray  # Per candidate, as are the rest: its rows in `Moves.returns`.
    standings: np.ndarray  # Its draw, split among its possible standings.
    draws: np.ndarray  # How strongly it draws a visitor who goes back.
    detours: np.ndarray  # The share of the current page's clicks that lead to it.
    if_linked: np.ndarray  # The chance of this view coming from it, were there surely a link.
    chances: np.ndarray  # The same, allowing for the odds of that.

    @classmethod
    def initial(cls, views: Candidates, entries: np.ndarray) -> "State":
        return cls(
            np.zeros(len(views.pairs), np.float32),
            np.zeros(len(views.pages)),
            entries[views.pages],
            np.zeros(1 + len(KIND_TABLES), np.int64),
            np.zeros(KINDS),
            np.zeros(KINDS),
            np.zeros((REACH, 2 * STANDINGS), np.int64),
            np.zeros((REACH, STANDINGS)),
            *np.zeros((4, REACH)),
        )


class Outlook(NamedTuple):
    """What turns a candidate's draw or detour into the probability of that move."""

    go_back: float
    detour: float
    come_back: float  # For RETURN.
    draws: float  # Their sum.
