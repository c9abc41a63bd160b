"""Scans lines that follow a template: literal text and fields in turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from footpath.algorithms.compiled import kernel
from footpath.algorithms.parsing.fields import Field
from footpath.algorithms.parsing.memory import address_of, byte_at, find, span, subroutine

TAB, SPACE, QUOTE, BACKSLASH, COMMA, DASH, BRACKET, ZERO, NINE, A, Z = b'\t "\\,-]09AZ'


class Shape(IntEnum):
    """How the end of a field is found."""

    WORD = 0  # At the first byte that can begin what follows. Lists such as `a, b` stay whole.
    QUOTED = 1  # At the closing quote, which belongs to this step.
    LOOSE = 2  # Where all of the next literal follows: a login may hold spaces.
    CELL = 3  # A word or a quoted text, after any number of separators.


@dataclass(frozen=True)
class Step:
    literal: bytes  # What comes before the field.
    field: Field
    shape: Shape
    stop: int  # The byte that follows the field.
    stops_inside: int = 0  # How often that byte is part of the field, as a space is in a time.


@dataclass(frozen=True)
class Template:
    """Whatever follows the last step is ignored, so that extra fields do no harm."""

    steps: Sequence[Step]
    required: int  # Steps from this one on may be missing.

    @cached_property
    def filled(self) -> set[Field]:
        return {step.field for step in self.steps}

    def scan(self, data: np.ndarray, bounds: np.ndarray, spans: np.ndarray) -> np.ndarray:
        """Fill `spans[field, line]` for each (start, end, line) that fits; say which did."""
        literals, steps = self._arrays
        found, fits = np.empty((len(steps), 2), np.int32), np.empty(len(bounds), np.bool_)
        base = address_of(data)
        _scan(base, bounds, address_of(literals), steps, self.required, found, spans, fits)
        return fits

    @cached_property
    def _arrays(self) -> tuple[np.ndarray, np.ndarray]:
        table, place = [], 0
        for step in self.steps:
            size = len(step.literal)
            table.append((place, size, step.field, step.shape, step.stop, step.stops_inside))
            place += size
        literals = np.frombuffer(b"".join(step.literal for step in self.steps) + b"\0", np.uint8)
        return literals, np.array([*table, (place, 0, Field.NONE, 0, 0, 0)], np.int64)


@subroutine
def _starts_with(base: int, place: int, end: int, literal: int, size: int) -> bool:
    matched = 0
    while matched < min(size, end - place):
        if byte_at(base, place + matched) != byte_at(literal, matched):
            return False
        matched += 1
    return matched == size


@subroutine
def closing_quote(base: int, start: int, end: int) -> int:
    """The first quote that no backslash escapes, or `end`."""
    place = find(base, QUOTE, start, end)
    while place < end:
        before = place
        while before > start and byte_at(base, before - 1) == BACKSLASH:
            before -= 1
        if (place - before) % 2 == 0:
            break
        place = find(base, QUOTE, place + 1, end)
    return place


@subroutine
def _can_begin(base: int, place: int, end: int, field: int) -> bool:
    """Times and statuses are told from the text before them by their first byte."""
    if field != Field.STATUS and field != Field.TIME:
        return True
    return place < end and (ZERO <= byte_at(base, place) <= NINE or byte_at(base, place) == DASH)


@subroutine
def _opens_a_request(base: int, quote: int, start: int, end: int) -> bool:
    """Whether a quote follows a bracketed time, or a space and comes before a method."""
    if quote - 2 < start or quote + 2 >= end or byte_at(base, quote - 1) != SPACE:
        return False
    is_method = A <= byte_at(base, quote + 1) <= Z and A <= byte_at(base, quote + 2) <= Z
    return is_method or byte_at(base, quote - 2) == BRACKET


@subroutine
def _quoted_end(base: int, start: int, end: int, stop: int, size: int, following: int) -> int:
    """Old servers leave quotes unescaped, so a closing quote is one that the next step follows."""
    place = closing_quote(base, start, end)
    while place + 1 < end:
        after = byte_at(base, place + 1)
        if after in (stop, TAB) and _can_begin(base, place + 1 + size, end, following):
            break
        if _opens_a_request(base, place, start, end):
            return end  # Another line has run into this one, with its client's address.
        place = closing_quote(base, place + 1, end)
    return place


@subroutine
def _word_end(base: int, start: int, end: int, stop: int, stops_inside: int) -> int:
    place = start
    while place < end:
        if byte_at(base, place) == stop and (place == start or byte_at(base, place - 1) != COMMA):
            if stops_inside == 0:
                break
            stops_inside -= 1
        place += 1
    return place


@kernel
def _scan(
    base: int,
    bounds: np.ndarray,
    literals: int,
    steps: np.ndarray,
    required: int,
    found: np.ndarray,
    spans: np.ndarray,
    fits: np.ndarray,
) -> None:
    for row in range(len(bounds)):
        place, end = span(bounds, row)
        step, cut_short = 0, False
        while step < len(steps) - 1:
            size, shape, stop = steps[step, 1], steps[step, 3], steps[step, 4]
            next_size, next_field = steps[step + 1, 1], steps[step + 1, 2]
            if not _starts_with(base, place, end, literals + steps[step, 0], size):
                break
            start = place + size
            if step == 0 and shape == Shape.WORD and not _can_begin(base, start, end, steps[0, 2]):
                break
            if shape == Shape.CELL:
                while start < end and byte_at(base, start) == stop:
                    start += 1
                finish = place = find(base, stop, start, end)
                if start < end and byte_at(base, start) == QUOTE:
                    quote = _quoted_end(base, start + 1, end, stop, next_size, Field.NONE.value)
                    if quote < end:
                        start, finish, place = start + 1, quote, quote + 1
            elif shape == Shape.QUOTED:
                finish = _quoted_end(base, start, end, stop, next_size, next_field)
                place = finish + 1
                if finish == end:
                    cut_short = True
                    break
            else:
                place = _word_end(base, start, end, stop, steps[step, 5])
                while shape == Shape.LOOSE and place < end:
                    literal = literals + steps[step + 1, 0]
                    if _starts_with(base, place, end, literal, next_size) and _can_begin(
                        base, place + next_size, end, next_field
                    ):
                        break
                    place = find(base, stop, place + 1, end)
                finish = place
                # Servers escape quotes in a login, so this one has run on into other fields.
                is_login = steps[step, 2] == Field.LOGIN and finish - start > len('""')
                if is_login and closing_quote(base, start, finish) < finish:
                    break
            found[step, 0], found[step, 1] = start, finish
            step += 1
        fits[row] = step >= required and not cut_short
        if fits[row]:
            for done in range(step):
                spans[steps[done, 2], bounds[row, 2], 0] = found[done, 0]
                spans[steps[done, 2], bounds[row, 2], 1] = found[done, 1]
