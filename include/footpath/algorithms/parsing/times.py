"""Reads times: `10/Oct/2026:13:55:36 +0200`, ISO 8601, or a count since 1970."""

import numpy as np

from footpath.algorithms.compiled import kernel
from footpath.algorithms.parsing.memory import address_of, byte_at, look_ahead, span, subroutine

ZERO, NINE, SPACE, DASH, PLUS, SLASH, COLON, DOT, COMMA, ZULU, UTC, GMT = b"09 -+/:.,ZUG"
MONTHS = np.frombuffer(b"janfebmaraprmayjunjulaugsepoctnovdec", np.uint8)
MONTH_STARTS = np.arange("1980-01", "2100-02", dtype="M8[M]").astype("M8[s]").astype(np.int64)
EARLIEST, LATEST = MONTH_STARTS[[0, -1]].tolist()
INVALID = -(1 << 40)


def read_times(
    data: np.ndarray, times: np.ndarray, dates: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Seconds since 1970 (0 if unreadable), and whether each time came without an offset."""
    seconds, zoneless = np.empty(len(times), np.int64), np.zeros(len(times), np.bool_)
    _read(address_of(data), times, dates, seconds, zoneless)
    return seconds, zoneless


@subroutine
def number(base: int, start: int, end: int) -> int:
    """The value of a run of digits, or INVALID."""
    value = 0
    for place in range(start, end):
        byte = byte_at(base, place)
        if not ZERO <= byte <= NINE:
            return INVALID
        value = value * 10 + byte - ZERO
    return value


@subroutine
def _date(base: int, start: int, end: int) -> tuple[int, int]:
    """The day's first second, and where the date ends."""
    if end - start >= 11 and byte_at(base, start + 2) in (SLASH, DASH, SPACE):
        year, month = number(base, start + 7, start + 11), 12
        day, end = number(base, start, start + 2), start + 11
        while month and not (
            MONTHS[3 * month - 3] == byte_at(base, start + 3) | SPACE
            and MONTHS[3 * month - 2] == byte_at(base, start + 4) | SPACE
            and MONTHS[3 * month - 1] == byte_at(base, start + 5) | SPACE
        ):
            month -= 1
    elif end - start >= 10 and byte_at(base, start + 4) in (DASH, SLASH):
        year, month = number(base, start, start + 4), number(base, start + 5, start + 7)
        day, end = number(base, start + 8, start + 10), start + 10
    else:
        return INVALID, end
    index = (year - 1980) * 12 + month - 1
    if not (1 <= month <= 12 and day >= 1 and 0 <= index < len(MONTH_STARTS) - 1):
        return INVALID, end
    second = MONTH_STARTS[index] + (day - 1) * 86400
    return (second if second < MONTH_STARTS[index + 1] else INVALID), end


@subroutine
def _clock(base: int, place: int, end: int) -> tuple[int, bool]:
    """Seconds from midnight in UTC, and whether there was no offset to subtract."""
    if end - place < 8 or byte_at(base, place + 2) != COLON or byte_at(base, place + 5) != COLON:
        return INVALID, False
    hour, minute = number(base, place, place + 2), number(base, place + 3, place + 5)
    second = number(base, place + 6, place + 8)
    if not (0 <= hour < 24 and 0 <= minute < 60 and 0 <= second <= 60):
        return INVALID, False
    second += hour * 3600 + minute * 60
    place += 8
    while place < end:
        byte = byte_at(base, place)
        if not (ZERO <= byte <= NINE or byte in (DOT, COMMA, SPACE)):
            break
        place += 1
    if place == end:
        return second, True
    sign, size = byte_at(base, place), end - place
    if sign in (ZULU, UTC, GMT) and size <= 3:
        return second, False
    if sign not in (PLUS, DASH) or size not in (3, 5, 6):
        return INVALID, False
    hour = number(base, place + 1, place + 3)
    minute = number(base, end - 2, end) if size > 3 else 0
    if not (0 <= hour <= 14 and 0 <= minute < 60):
        return INVALID, False
    return second - (hour * 3600 + minute * 60) * (1 if sign == PLUS else -1), False


@subroutine
def _count(base: int, start: int, end: int) -> int:
    """Seconds, milliseconds, microseconds or nanoseconds: the number of digits tells which."""
    place = start
    while place < end and ZERO <= byte_at(base, place) <= NINE:
        place += 1
    if place < end and byte_at(base, place) != DOT:
        return INVALID
    digits = place - start
    return number(base, start, start + 9 + (digits % 3 == 1)) if 9 <= digits <= 19 else INVALID


@kernel
def _read(
    base: int, times: np.ndarray, dates: np.ndarray, seconds: np.ndarray, zoneless: np.ndarray
) -> None:
    for row in range(len(times)):
        look_ahead(base, times, row)
        start, end = span(times, row)
        if dates[row, 1] and start == end:
            start, end = span(dates, row)
        if dates[row, 1] and end - start >= 8 and byte_at(base, start + 2) == COLON:
            first, last = span(dates, row)
            second, _ = _date(base, first, last)
            place = start
        else:
            second, place = _date(base, start, end)
            place += 1
        if second == INVALID:
            second = _count(base, start, end)
        else:
            clock, zoneless[row] = _clock(base, place, end)
            second += clock
        seconds[row] = second if EARLIEST <= second < LATEST else 0
