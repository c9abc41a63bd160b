"""Reads IP addresses, and finds the client in a list of hops."""

from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import ip_network
from typing import Self

import numpy as np

from footpath.algorithms.compiled import kernel
from footpath.algorithms.parsing.interning import hexadecimal
from footpath.algorithms.parsing.memory import address_of, byte_at, find, span, subroutine
from footpath.algorithms.parsing.times import number

DOT, COLON, COMMA, SPACE, OPEN, CLOSE, PERCENT = b".:, []%"
# IPv4 addresses are held as IPv6 maps them, so that one table serves both.
MAPPED = 0xFFFF << 32
MOST_HOPS = 16


@dataclass(frozen=True)
class Networks:
    """Sorted bounds: an address lies in a network when an odd number of them are not above it."""

    bounds: np.ndarray

    @classmethod
    def of(cls, networks: Iterable[str]) -> Self:
        ranges = []
        for network in map(ip_network, networks):
            first = int(network.network_address) + (MAPPED if network.version == 4 else 0)
            ranges.append((first, min(first + network.num_addresses, (1 << 128) - 1)))
        bounds: list[int] = []
        for first, end in sorted(ranges):
            if bounds and first <= bounds[-1]:
                bounds[-1] = max(bounds[-1], end)
            else:
                bounds += [first, end]
        return cls(np.array([bound.to_bytes(16) for bound in bounds], "S16"))

    def hold(self, addresses: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.bounds, addresses, side="right") % 2 == 1


def first_untrusted(data: np.ndarray, lists: np.ndarray, trusted: Networks) -> np.ndarray:
    """Walk each comma-separated list from its end, for as long as the hops are trusted.

    Returns addresses of 16 bytes, all zero where a list does not end in an address.
    """
    found = np.zeros(len(lists), "S16")
    rows, left = np.arange(len(lists)), lists.copy()
    for _ in range(MOST_HOPS):
        groups = np.zeros((len(rows), 8), np.uint16)
        _take_last(address_of(data), left, groups)
        hops = groups.astype(">u2").view("S16")[:, 0]
        valid = hops != b""
        found[rows[valid]] = hops[valid]
        more = np.flatnonzero(valid & (left[:, 1] > left[:, 0]))
        more = more[trusted.hold(hops[more])]
        if not len(more):
            break
        rows, left = rows[more], left[more]
    return found


@subroutine
def _ipv4(base: int, place: int, end: int) -> int:
    value = 0
    for octet in range(4):
        finish = place
        while finish < end and byte_at(base, finish) != DOT:
            finish += 1
        part = number(base, place, finish) if 0 < finish - place <= 3 else -1
        if not 0 <= part <= 255 or (finish == end) != (octet == 3):
            return -1
        value, place = value << 8 | part, finish + 1
    return value


@subroutine
def _ipv6(base: int, place: int, end: int, groups: np.ndarray, row: int) -> bool:
    count, gap = 0, -1
    if end - place < 2 or byte_at(base, end - 1) == COLON != byte_at(base, end - 2):
        return False
    if byte_at(base, place) == COLON:
        place += 1
    while place < end and count < 8:
        finish = find(base, COLON, place, end)
        if finish == place and gap < 0:
            gap = count
        elif 0 < finish - place <= 4 and hexadecimal(base, place, finish, end) >= 0:
            groups[row, count] = hexadecimal(base, place, finish, end)
            count += 1
        else:
            value = _ipv4(base, place, end)
            if value < 0 or count > 6:
                return False
            groups[row, count], groups[row, count + 1] = value >> 16, value & 0xFFFF
            count += 2
        place = finish + 1
    if gap >= 0:
        for group in range(7, gap - 1, -1):
            moved = group - (8 - count)
            groups[row, group] = groups[row, moved] if moved >= gap else 0
    return end - place <= (count == 7) and (count == 8 or gap >= 0)


@kernel
def _take_last(base: int, lists: np.ndarray, groups: np.ndarray) -> None:
    """Read the last address of each list, with or without a port, and cut it off the list."""
    for row in range(len(lists)):
        first, end = span(lists, row)
        start = end
        while start > first and byte_at(base, start - 1) != COMMA:
            start -= 1
        lists[row, 1] = max(start - 1, first)
        # IIS writes the space as a plus sign, and CloudFront as %20.
        while start < end and byte_at(base, start) in (SPACE, OPEN, ord("+"), PERCENT):
            start += 3 if byte_at(base, start) == PERCENT else 1
        while end > start and byte_at(base, end - 1) == SPACE:
            end -= 1
        colon = find(base, COLON, start, end)
        value = _ipv4(base, start, colon)
        if value >= 0:
            groups[row, 5], groups[row, 6], groups[row, 7] = 0xFFFF, value >> 16, value & 0xFFFF
        elif colon < end:
            end = find(base, PERCENT, start, find(base, CLOSE, start, end))
            port = end - 1
            while port > start and byte_at(base, port) != COLON:
                port -= 1
            # Amazon's balancers add the port with no brackets.
            if not (_ipv6(base, start, end, groups, row) or _ipv6(base, start, port, groups, row)):
                for group in range(8):
                    groups[row, group] = 0
