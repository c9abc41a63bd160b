"""Takes request lines and URLs apart."""

import numpy as np

from footpath.algorithms.compiled import kernel
from footpath.algorithms.parsing.fields import Field
from footpath.algorithms.parsing.memory import (
    address_of,
    byte_at,
    find,
    look_ahead,
    span,
    subroutine,
)
from footpath.algorithms.parsing.times import number

SPACE, SLASH, COLON, AT, MARK, HASH, DASH, SEMICOLON, EQUALS, H, P, A, Z = b" /:@?#-;=HPAZ"
SCHEME, HOST, PATH, QUERY = range(4)


def split_requests(data: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """Fill METHOD and TARGET from REQUEST. Returns statuses: 0 for none, negative if unreadable."""
    statuses = np.empty(spans.shape[1], np.int16)
    _split_requests(address_of(data), spans, statuses)
    return statuses


def split_urls(data: np.ndarray, urls: np.ndarray) -> np.ndarray:
    """The spans of each URL's SCHEME, HOST (with its port), PATH and QUERY.

    Credentials, the fragment and parameters such as `;jsessionid=…` are in none of them.
    """
    parts = np.zeros((4, len(urls), 2), np.int32)
    _split_urls(address_of(data), urls, parts)
    return parts


@subroutine
def _without_protocol(base: int, start: int, end: int) -> int:
    word = end
    while word > max(start, end - 10) and byte_at(base, word - 1) != SPACE:
        word -= 1
    if (
        start < word <= end - 4
        and byte_at(base, word - 1) == SPACE
        and byte_at(base, word) & ~SPACE == H
        and byte_at(base, word + 3) & ~SPACE == P
        and (word + 4 == end or byte_at(base, word + 4) == SLASH)
    ):
        end = word
    while end > start and byte_at(base, end - 1) == SPACE:
        end -= 1
    return end


@kernel
def _split_requests(base: int, spans: np.ndarray, statuses: np.ndarray) -> None:
    requests, logged = spans[Field.REQUEST.value], spans[Field.STATUS.value]
    method, target = Field.METHOD.value, Field.TARGET.value
    for line in range(len(statuses)):
        look_ahead(base, requests, line)
        start, end = span(logged, line)
        if end - start == 3:
            statuses[line] = max(number(base, start, end), -1)
        else:
            lone = byte_at(base, start) if end - start == 1 else 0
            statuses[line] = 0 if lone == DASH or lone == ord("0") else -1

        start, end = span(requests, line)
        if end == 0:
            continue
        place = start
        while place < end and (A <= byte_at(base, place) <= Z or byte_at(base, place) == DASH):
            place += 1
        if start == end or byte_at(base, start) != SLASH:
            spans[method, line, 0], spans[method, line, 1] = start, place
            if place in (start, end) or byte_at(base, place) != SPACE:
                place = end
        while place < end and byte_at(base, place) == SPACE:
            place += 1
        spans[target, line, 0], spans[target, line, 1] = place, _without_protocol(base, place, end)


@kernel
def _split_urls(base: int, urls: np.ndarray, parts: np.ndarray) -> None:
    for row in range(len(urls)):
        look_ahead(base, urls, row)
        start, end = span(urls, row)
        end = find(base, HASH, start, end)
        mark = find(base, MARK, start, end)
        parts[QUERY, row, 0], parts[QUERY, row, 1] = min(mark + 1, end), end
        slash = find(base, SLASH, start, mark)
        if start < slash < mark - 1 and byte_at(base, slash - 1) == COLON:
            parts[SCHEME, row, 0], parts[SCHEME, row, 1] = start, slash - 1
            start = slash + 1 + (byte_at(base, slash + 1) == SLASH)
            slash = find(base, SLASH, start, mark)
        host = slash
        while host > start and byte_at(base, host - 1) != AT:
            host -= 1
        parts[HOST, row, 0], parts[HOST, row, 1] = host, slash
        parameters = find(base, SEMICOLON, slash, mark)
        parts[PATH, row, 0] = slash
        parts[PATH, row, 1] = parameters if find(base, EQUALS, parameters, mark) < mark else mark
