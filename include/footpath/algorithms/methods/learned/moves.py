"""How visitors move: which kind of move comes next, and which earlier page they go back to.

Both are products of factors, one from each of a few tables. A factor starts at its prior, and
leaves it only as fast as the evidence for that one cell grows.
"""

from typing import NamedTuple

import numpy as np

ENTER = 0  # Open a page without following a link.
CLICK = 1  # Follow a link of the current page.
GO_BACK = 2  # Follow a link of an earlier page.
DETOUR = 3  # Follow a link to a cached page, which leaves no line, and then one of its links.
RELOAD = 4  # Request the current page again.
RETURN = 5  # Go back to a page, which the browser requests again.
KINDS = 6

# The upper ends of the classes that the tables go by.
GAP_ENDS = (1, 4, 10, 25, 60, 150, 300, 600, 1000)  # Seconds since the last view.
AGE_ENDS = (60, 300, 600, 1800)  # Seconds since the earlier view.
COUNT_ENDS = (1, 2, 3, 5, 9, 17, 40)  # Views, or presses of the back button.
GAPS, AGES, COUNTS = len(GAP_ENDS) + 1, len(AGE_ENDS) + 1, len(COUNT_ENDS) + 1
DEPTHS = 3
SHARES = 8  # Equal classes from 0 to 1.

# Where each table starts in `Moves.kinds`, after the one row that always applies.
BY_DEPTH = 1  # Clicks from the path's start to the current page.
BY_POSITION = BY_DEPTH + DEPTHS  # Views so far.
BY_GAP = BY_POSITION + COUNTS
BY_LINKS_SEEN = BY_GAP + GAPS  # The share of the current page's links that lead to seen pages.
BY_ENTRIES_SEEN = BY_LINKS_SEEN + SHARES  # Likewise, of the site's entry pages.
BY_CURRENT_PAGE = BY_ENTRIES_SEEN + SHARES
KIND_TABLES = (BY_DEPTH, BY_POSITION, BY_GAP, BY_LINKS_SEEN, BY_ENTRIES_SEEN, BY_CURRENT_PAGE)

# Likewise in `Moves.returns`, where the first three make one table of an earlier view's standing.
ON_TRAIL = 0  # The back button reaches it: by presses.
ON_BRANCH = ON_TRAIL + COUNTS  # Else, opened since the visitor last entered: by views since.
BEFORE_ENTRY = ON_BRANCH + COUNTS
BY_AGE = BEFORE_ENTRY + COUNTS
BY_ITS_LINKS_SEEN = BY_AGE + AGES
BY_EARLIER_PAGE = BY_ITS_LINKS_SEEN + SHARES
RETURN_TABLES = (BY_AGE, BY_ITS_LINKS_SEEN, BY_EARLIER_PAGE)

# How many moves' worth of evidence a prior counts for.
FIRMNESS = 5.0
PAGE_FIRMNESS = 40.0

PRIOR_KINDS = (0.07, 0.8, 0.08, 0.04, 0.03, 0.01)
PRIOR_ENTRY_BY_GAP = (1, 1, 1, 1, 1, 1.2, 1.6, 2.2, 3.5, 5)
PRIOR_BY_DISTANCE = (1, 0.6, 0.45, 0.3, 0.2, 0.12, 0.08, 0.05)
PRIOR_BY_STANDING = (1, 0.3, 0.2)
PRIOR_REPEATS = 0.7


class Moves(NamedTuple):
    """Factors, or else counts of moves in the same cells."""

    kinds: np.ndarray  # A column for each kind.
    returns: np.ndarray
    repeats: np.ndarray  # One cell: how much of its usual chance a page keeps once it is seen.


def prior_moves(page_count: int) -> Moves:
    kinds = np.ones((BY_CURRENT_PAGE + page_count, KINDS))
    kinds[0] = PRIOR_KINDS
    kinds[BY_GAP : BY_GAP + GAPS, ENTER] = PRIOR_ENTRY_BY_GAP
    returns = np.ones(BY_EARLIER_PAGE + page_count)
    returns[:BY_AGE] = np.outer(PRIOR_BY_STANDING, PRIOR_BY_DISTANCE).ravel()
    return Moves(kinds, returns, np.array([PRIOR_REPEATS]))


def no_moves(like: Moves) -> Moves:
    return Moves(*map(np.zeros_like, like))


def recode_moves(moves: Moves, codes: np.ndarray) -> Moves:
    """For other pages, given by their codes here. A page that is new (-1) gets the prior."""
    recoded, old = prior_moves(len(codes)), np.flatnonzero(codes >= 0)
    for new, known, by_page in zip(
        recoded, moves, (BY_CURRENT_PAGE, BY_EARLIER_PAGE), strict=False
    ):
        new[:by_page], new[by_page + old] = known[:by_page], known[by_page + codes[old]]
    return recoded._replace(repeats=moves.repeats)


def refit_moves(moves: Moves, made: Moves, foreseen: Moves) -> Moves:
    """Scale each factor by how much more often its move was made than it foresaw."""
    prior = prior_moves(len(moves.returns) - BY_EARLIER_PAGE)
    kinds, returns, repeats = zip(moves, made, foreseen, prior, strict=True)
    return Moves(
        _refit(KIND_TABLES, *kinds), _refit(RETURN_TABLES, *returns), _refit((1,), *repeats)
    )


def _refit(
    tables: tuple[int, ...],
    factors: np.ndarray,
    made: np.ndarray,
    foreseen: np.ndarray,
    prior: np.ndarray,
) -> np.ndarray:
    second, by_page = tables[0], tables[-1]
    chances = foreseen / factors
    # The first table takes up the error that all share, or each would correct it over again.
    chances[second:] *= (made[:second].sum(0) + 1) / (foreseen[:second].sum(0) + 1)
    firmness = np.full_like(factors, FIRMNESS)
    firmness[by_page:] = PAGE_FIRMNESS
    return (made + firmness) / (chances + firmness / prior)
