"""Scans lines that are JSON objects, for the values at known keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from footpath.algorithms.compiled import kernel
from footpath.algorithms.parsing.fields import Field
from footpath.algorithms.parsing.memory import address_of, byte_at, span, subroutine
from footpath.algorithms.parsing.templates import closing_quote

SPACE, QUOTE, COMMA, COLON, DASH, NULL = b' ",:-n'
OPEN, CLOSE, OPEN_LIST, CLOSE_LIST = b"{}[]"
DEEPEST = 32
SLOTS = 2048
FACTOR = 1_000_003
MASK = (1 << 42) - 1
# Keys are compared by their letters and digits alone, in lower case.
FOLDED = np.array([ord(c.lower()) * c.isalnum() for c in map(chr, range(128))] + [0] * 128)


@dataclass(frozen=True)
class Keys:
    """Nested keys are joined. Where a line has two keys for a field, the earlier listed wins."""

    fields: Sequence[tuple[str, Field]]

    @cached_property
    def filled(self) -> set[Field]:
        return {field for _, field in self.fields}

    def scan(self, data: np.ndarray, bounds: np.ndarray, spans: np.ndarray) -> np.ndarray:
        """Fill `spans[field, line]` for each (start, end, line) that fits; say which did."""
        found, fits = np.empty((len(Field), 3), np.int32), np.zeros(len(bounds), np.bool_)
        parents = np.empty(DEEPEST, np.int64)
        _scan(address_of(data), bounds, self._table, parents, found, spans, fits)
        return fits

    @cached_property
    def _table(self) -> np.ndarray:
        """An open hash table of (key's hash, field, rank)."""
        table = np.zeros((SLOTS, 3), np.int64)
        for rank, (name, field) in enumerate(self.fields):
            letters = [letter for letter in FOLDED[list(name.encode())].tolist() if letter]
            key = reduce(lambda key, letter: (key * FACTOR + letter) & MASK, letters, 0)
            slot = key % SLOTS
            while table[slot, 1]:
                slot = (slot + 1) % SLOTS
            table[slot] = key, field, len(self.fields) - rank
        return table


@subroutine
def _extend_key(base: int, start: int, end: int, key: int) -> int:
    for place in range(start, end):
        letter = FOLDED[byte_at(base, place)]
        if letter:
            key = key * FACTOR + letter
    return key & MASK


@subroutine
def _value_end(base: int, place: int, end: int) -> int:
    """The end of a number, true, false or null."""
    while place < end:
        byte = byte_at(base, place)
        if byte <= SPACE or byte in (COMMA, CLOSE, CLOSE_LIST, OPEN):
            break
        place += 1
    return place


@kernel
def _scan(
    base: int,
    bounds: np.ndarray,
    table: np.ndarray,
    parents: np.ndarray,
    found: np.ndarray,
    spans: np.ndarray,
    fits: np.ndarray,
) -> None:
    for row in range(len(bounds)):
        place, end = span(bounds, row)
        if byte_at(base, place) != OPEN:
            continue
        for field in range(len(found)):
            found[field, 2] = 0
        place, depth, key, after_value = place + 1, 1, 0, False
        parents[0] = 0
        while place < end and 0 < depth < DEEPEST:
            byte, start = byte_at(base, place), place
            place += 1
            if byte <= SPACE:
                continue
            if byte in (COMMA, COLON):
                after_value = False
            elif byte in (CLOSE, CLOSE_LIST):
                depth -= 1
                key, after_value = parents[depth], True
            elif after_value:
                break  # Another line has run into this one.
            elif byte in (OPEN, OPEN_LIST):
                parents[depth] = key
                depth += 1
            else:
                after_value = True
                if byte == QUOTE:
                    start, finish = place, closing_quote(base, place, end)
                    place = finish + 1
                    while place < end and byte_at(base, place) == SPACE:
                        place += 1
                    if place < end and byte_at(base, place) == COLON:
                        key = _extend_key(base, start, finish, parents[depth - 1])
                        continue
                else:
                    place = _value_end(base, place, end)
                    finish = start if byte == NULL else place
                empty = finish == start or (finish == start + 1 and byte_at(base, start) == DASH)
                slot = key & (SLOTS - 1)
                while table[slot, 1]:
                    field, rank = table[slot, 1], 1 if empty else 1 + table[slot, 2]
                    if table[slot, 0] == key and rank >= found[field, 2]:
                        found[field, 0], found[field, 1], found[field, 2] = start, finish, rank
                    slot = (slot + 1) & (SLOTS - 1)
        fits[row] = depth == 0 and place == end
        for field in range(len(found)):
            if fits[row] and found[field, 2]:
                spans[field, bounds[row, 2], 0] = found[field, 0]
                spans[field, bounds[row, 2], 1] = found[field, 1]
