"""Turns ids into small codes, so that later work indexes arrays and never hashes."""

import numpy as np

from footpath.algorithms.compiled import kernel
from footpath.algorithms.hashing import mix

U = np.uint64


def encode(ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct ids in order of first appearance, and each id's place among them."""
    codes, distinct = np.empty(len(ids), np.int64), np.empty(len(ids), np.int64)
    bits, done, found = 12, 0, 0
    # The table grows with the distinct ids, not the rows, so that it stays in the cache.
    while done < len(ids):
        table = np.full(1 << bits, -1, np.int32)
        done, found = _encode(ids, done, found, table, bits, codes, distinct)
        bits += 2
    return distinct[:found].copy(), codes


def combinations(*columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One code for each row's values together, and one row for each such code."""
    distinct, codes = encode(mix(*columns)[: len(columns[0])])
    rows = np.empty(len(distinct), np.int64)
    rows[codes] = np.arange(len(codes))
    return codes, rows


def seen_before(groups: np.ndarray, seen: np.ndarray, asked: np.ndarray) -> np.ndarray:
    """Whether an earlier row of the same group has `seen` equal to this row's `asked`.

    The rows of a group lie together. A code of -1 is never seen.
    """
    last_group = np.full(max(seen.max(initial=0), asked.max(initial=0)) + 1, -1, np.int32)
    answers = np.empty(len(groups), bool)
    groups, seen, asked = (np.ascontiguousarray(a, np.int32) for a in (groups, seen, asked))
    _recall(groups, seen, asked, last_group, answers)
    return answers


def first_in_group(groups: np.ndarray, codes: np.ndarray) -> np.ndarray:
    return ~seen_before(groups, codes, codes)


@kernel
def _encode(
    ids: np.ndarray,
    done: int,
    found: int,
    table: np.ndarray,
    bits: int,
    codes: np.ndarray,
    distinct: np.ndarray,
) -> tuple[int, int]:
    """Go on from row `done` until the table is a quarter full. Negative rows refill it first."""
    known, mask = found, U(len(table) - 1)
    for step in range(-known, len(ids) - done):
        value = distinct[known + step] if step < 0 else ids[U(done + step)]
        slot = (U(value) * U(0x9E3779B97F4A7C15)) >> U(64 - bits)
        while table[slot] >= 0 and distinct[U(table[slot])] != value:
            slot = (slot + U(1)) & mask
        if step < 0:
            table[slot] = known + step
            continue
        if table[slot] < 0:
            if 4 * found >= len(table):
                return done + step, found
            table[slot], distinct[found] = found, value
            found += 1
        codes[U(done + step)] = table[slot]
    return len(ids), found


@kernel
def _recall(
    groups: np.ndarray,
    seen: np.ndarray,
    asked: np.ndarray,
    last_group: np.ndarray,
    answers: np.ndarray,
) -> None:
    for row in range(len(groups)):
        answers[row] = asked[row] >= 0 and last_group[asked[row]] == groups[row]
        if seen[row] >= 0:
            last_group[seen[row]] = groups[row]
