"""How visitors move: which kind of move comes next, and which earlier page they go back to.

Both are products of factors, one from each of a few tables. A factor starts at its prior and
leaves it only as fast as the evidence for that one cell grows.
"""

from typing import NamedTuple

import numpy as np

# Enter afresh; click on the current page; click on an earlier one; request either of them again.
ENTER, CLICK, CLICK_EARLIER, RELOAD, RETURN = range(5)
KINDS = 5

# Upper ends of the classes of seconds since the last view, and of counts of views.
GAP_ENDS = (1, 4, 10, 25, 60, 150, 300, 600, 1000)
COUNT_ENDS = (1, 2, 3, 5, 9, 17, 40)
AGE_ENDS = (60, 300, 600, 1800)
GAPS, COUNTS, AGES = len(GAP_ENDS) + 1, len(COUNT_ENDS) + 1, len(AGE_ENDS) + 1
DEPTHS = 3

# The first rows of the tables in `Moves.kinds`, after the one row that always applies.
BY_DEPTH = 1  # Clicks from the path's start to the current page.
BY_POSITION = BY_DEPTH + DEPTHS  # Views so far.
BY_GAP = BY_POSITION + COUNTS
BY_CURRENT_PAGE = BY_GAP + GAPS

# The first rows of the tables in `Moves.returns`. The first three share out one earlier view.
ON_TRAIL = 0  # The back button reaches it: by presses.
ON_BRANCH = ON_TRAIL + COUNTS  # Else opened since the visitor last entered: by views since.
BEFORE_ENTRY = ON_BRANCH + COUNTS
BY_AGE = BEFORE_ENTRY + COUNTS
BY_EARLIER_PAGE = BY_AGE + AGES

# How many moves' worth of evidence a prior counts for.
FIRMNESS = 5.0
PAGE_FIRMNESS = 20.0


class Moves(NamedTuple):
    kinds: np.ndarray  # A column for each kind.
    returns: np.ndarray  # One column.


def classes(ends: tuple[int, ...]) -> np.ndarray:
    """The class of each number up to one past the last end, which stands for all above."""
    return np.searchsorted(ends, np.arange(ends[-1] + 2))


def prior_moves(page_count: int) -> Moves:
    kinds = np.ones((BY_CURRENT_PAGE + page_count, KINDS))
    kinds[0] = 0.1, 0.65, 0.17, 0.04, 0.04
    kinds[BY_GAP : BY_GAP + GAPS, ENTER] = 1, 1, 1, 1, 1, 1.2, 1.6, 2.2, 3.5, 5
    returns = np.ones((BY_EARLIER_PAGE + page_count, 1))
    fading = np.array([1, 0.6, 0.45, 0.3, 0.2, 0.12, 0.08, 0.05])
    returns[:BY_AGE, 0] = np.concatenate([fading, 0.3 * fading, 0.2 * fading])
    return Moves(kinds, returns)


def no_moves(like: Moves) -> Moves:
    return Moves(np.zeros_like(like.kinds), np.zeros_like(like.returns))


def refit_moves(moves: Moves, made: Moves, foreseen: Moves, prior: Moves) -> Moves:
    """Scale each factor by how much more often its move was made than it foresaw."""
    kinds, returns = zip(moves, made, foreseen, prior, strict=True)
    return Moves(
        _refit(*kinds, starts=(0, BY_DEPTH, BY_POSITION, BY_GAP, BY_CURRENT_PAGE)),
        _refit(*returns, starts=(0, BY_AGE, BY_EARLIER_PAGE)),
    )


def _refit(
    factors: np.ndarray,
    made: np.ndarray,
    foreseen: np.ndarray,
    prior: np.ndarray,
    starts: tuple[int, ...],
) -> np.ndarray:
    chances = foreseen / factors
    # The first table takes up what all share, or each would correct the same error.
    chances[starts[1] :] *= (made[: starts[1]].sum(0) + 1) / (foreseen[: starts[1]].sum(0) + 1)
    firmness = np.full((len(factors), 1), FIRMNESS)
    firmness[starts[-1] :] = PAGE_FIRMNESS
    return (made + firmness) / (chances + firmness / prior)
