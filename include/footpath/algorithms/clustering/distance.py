"""Normalised edit distance between sequences of pages.

This is Myers's bit-parallel algorithm in its blocked form (Journal of the ACM, 1999). Visits are
short, so a word has only 16 bits, and many sequences advance side by side in lanes, which the
compiler turns into vector instructions.
"""

import numpy as np

from footpath.algorithms.compiled import inlined, kernel
from footpath.algorithms.ragged import Ragged

# Distance 1. Whole numbers add up exactly, and this one divides by every length up to 12.
FAR = 55_440
WORD = 16
LANES = 128


def distances(rows: Ragged, columns: Ragged) -> np.ndarray:
    """Edits from each row to each column, over the longer one's length, from 0 to FAR.

    Pages are codes from 0 up. Rows fill the lanes: up to LANES of them cost as much as one.
    """
    matrix = np.empty((len(rows), len(columns)), np.uint16)
    row_pages, column_pages = rows.values.astype(np.int32), columns.values.astype(np.int32)
    slots = np.zeros(max(row_pages.max(initial=0), column_pages.max(initial=0)) + 1, np.int32)
    by_length = np.argsort(rows.lengths)
    for start in range(0, len(rows), LANES):
        lanes = by_length[start : start + LANES]
        matches, lengths = _matches(rows.offsets, row_pages, lanes, slots)
        matrix[lanes] = _compare(matches, lengths, slots, columns.offsets, column_pages).T[
            : len(lanes)
        ]
    return matrix


@kernel
def _matches(
    offsets: np.ndarray, pages: np.ndarray, lanes: np.ndarray, slots: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Per page's slot, word and lane: the places that hold the page. Slot 0 matches nothing."""
    slots[:] = 0
    lengths = np.zeros(LANES, np.int32)
    used = 1
    for lane, row in enumerate(lanes):
        lengths[lane] = offsets[row + 1] - offsets[row]
        for view in range(offsets[row], offsets[row + 1]):
            if slots[pages[view]] == 0:
                slots[pages[view]] = used
                used += 1
    words = (lengths[len(lanes) - 1] + WORD - 1) // WORD
    matches = np.zeros((used, words, LANES), np.uint16)
    for lane, row in enumerate(lanes):
        for place in range(lengths[lane]):
            matches[slots[pages[offsets[row] + place]], place // WORD, lane] |= 1 << place % WORD
    return matches, lengths


@kernel
def _compare(
    matches: np.ndarray,
    lengths: np.ndarray,
    slots: np.ndarray,
    offsets: np.ndarray,
    pages: np.ndarray,
) -> np.ndarray:
    """Walk along each sequence, keeping the places where the edit table's column rises or falls."""
    words = matches.shape[1]
    found = np.empty((len(offsets) - 1, LANES), np.uint16)
    rises, falls = np.empty((words, LANES), np.uint16), np.empty((words, LANES), np.uint16)
    carried_up, carried_down = np.empty(LANES, np.uint16), np.empty(LANES, np.uint16)
    edits = np.empty(LANES, np.int32)
    for sequence in range(len(found)):
        rises[:], falls[:] = 0xFFFF, 0
        for view in range(offsets[sequence], offsets[sequence + 1]):
            slot = slots[pages[view]]
            carried_up[:], carried_down[:] = 1, 0
            for word in range(words):
                for lane in range(LANES):
                    rise, fall = rises[word, lane], falls[word, lane]
                    vertical = matches[slot, word, lane] | fall
                    match = matches[slot, word, lane] | carried_down[lane]
                    across = (((match & rise) + rise) ^ rise) | match
                    up, down = np.uint16(fall | ~(across | rise)), np.uint16(rise & across)
                    above = up << 1 | carried_up[lane]
                    rises[word, lane] = down << 1 | carried_down[lane] | ~(vertical | above)
                    falls[word, lane] = above & vertical
                    carried_up[lane], carried_down[lane] = up >> WORD - 1, down >> WORD - 1
        length = offsets[sequence + 1] - offsets[sequence]
        edits[:] = length
        for word in range(words):
            for lane in range(LANES):
                used = (1 << min(max(lengths[lane] - word * WORD, 0), WORD)) - 1
                edits[lane] += _ones(rises[word, lane] & used) - _ones(falls[word, lane] & used)
        for lane in range(LANES):
            found[sequence, lane] = edits[lane] * float(FAR) / max(lengths[lane], length, 1)
    return found


@inlined
def _ones(word: int) -> int:
    pairs = word - (word >> 1 & 0x5555)
    fours = (pairs & 0x3333) + (pairs >> 2 & 0x3333)
    eights = fours + (fours >> 4) & 0x0F0F
    return eights + (eights >> 8) & 0x1F
