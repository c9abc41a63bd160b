"""Tells clicks from what browsers ask for by themselves: prefetches and redirects' targets."""

import numpy as np

BURST_SECONDS = 2
REDIRECT_SECONDS = 5


def in_bursts(
    visitors: np.ndarray, times: np.ndarray, urls: np.ndarray, sources: np.ndarray
) -> np.ndarray:
    """Which requests come in a quick run of different URLs from one page of one visitor.

    Grouping by the page that asks keeps a click apart from the burst that the clicked page fires.
    """
    order = np.lexsort((times, sources, visitors))
    visitors, times, urls, sources = visitors[order], times[order], urls[order], sources[order]
    goes_on = (np.diff(visitors) == 0) & (np.diff(sources) == 0) & (np.diff(times) <= BURST_SECONDS)
    runs = np.cumsum(np.r_[0, ~goes_on])[: len(order)]
    bursts = np.empty(len(order), bool)
    bursts[order] = np.isin(runs, runs[1:][goes_on & (np.diff(urls) != 0)])
    return bursts


def first_hops(visitors: np.ndarray, times: np.ndarray, redirected: np.ndarray) -> np.ndarray:
    """For each row, the row that was clicked: itself, or the first redirect that led to it."""
    rows = np.arange(len(times))
    follows = redirected[:-1] & (np.diff(visitors) == 0) & (np.diff(times) <= REDIRECT_SECONDS)
    rows[1:][follows] = 0
    return np.maximum.accumulate(rows)
