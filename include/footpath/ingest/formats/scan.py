"""Finds the fields, time and status of each line of a block, whatever its format."""

from dataclasses import dataclass

import numpy as np

from footpath.algorithms.parsing.fields import Fate, Field
from footpath.algorithms.parsing.interning import Column, decode, distinct
from footpath.algorithms.parsing.lines import Lines
from footpath.algorithms.parsing.targets import split_requests
from footpath.algorithms.parsing.times import read_times
from footpath.ingest.formats.known import Layout


@dataclass(frozen=True)
class Scan:
    """A row for each line that is a request."""

    data: np.ndarray
    layouts: list[Layout]
    lines: np.ndarray  # Each row's place among the block's lines.
    layout: np.ndarray  # Which layout read it.
    spans: dict[Field, np.ndarray]  # Only the fields that some row has; (0, 0) where one has not.
    at: np.ndarray
    zoneless: np.ndarray
    status: np.ndarray

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def dialect(self) -> str:
        """W3C formats are never mixed with others, and have their own ways of escaping."""
        return self.layouts[0].name if self.layouts[0].name in ("w3c", "cloudfront") else ""

    def of(self, field: Field) -> np.ndarray:
        return self.spans[field] if field in self.spans else np.zeros((len(self), 2), np.int32)

    def has(self, field: Field) -> np.ndarray:
        """Whether each row's format logs the field, even as empty."""
        return self.of(field)[:, 1] > 0

    def column(self, spans: np.ndarray) -> Column:
        codes, firsts = distinct(self.data, spans)
        return Column(codes, decode(self.data, firsts, backslashes=not self.dialect))


def scan(block: bytes, lines: Lines, layouts: list[Layout]) -> Scan:
    """Also settles the fate of each line in `lines`."""
    data = np.frombuffer(block, np.uint8)
    open_lines = np.flatnonzero(lines.fates == Fate.UNMATCHED)
    count = len(open_lines)
    spans = np.zeros((len(Field), count, 2), np.int32)
    bounds = np.stack(
        [lines.starts[open_lines], lines.ends[open_lines], np.arange(count, dtype=np.int32)], axis=1
    )
    layout, filled = np.full(count, -1, np.int8), {Field.METHOD, Field.TARGET}
    for number, candidate in enumerate(layouts):
        if not len(bounds):
            break
        fits = candidate.scanner.scan(data, bounds, spans)
        if fits.any():
            layout[bounds[:, 2][fits]] = number
            filled |= candidate.scanner.filled
            bounds = bounds[~fits]
    status = split_requests(data, spans)
    at, zoneless = read_times(data, spans[Field.TIME], spans[Field.DATE])
    zoneless &= not layouts[0].is_utc
    fates = _fates(spans, layout, at, status)
    lines.fates[open_lines] = fates
    rows = np.flatnonzero(fates == Fate.STORED) if fates.any() else slice(None)
    found = {field: spans[field][rows] for field in filled - {Field.NONE} if spans[field].any()}
    columns = (at[rows], zoneless[rows], status[rows])
    return Scan(data, layouts, open_lines[rows], layout[rows], found, *columns)


def _fates(spans: np.ndarray, layout: np.ndarray, at: np.ndarray, status: np.ndarray) -> np.ndarray:
    fates = np.zeros(len(at), np.uint8)
    targets = spans[Field.TARGET]
    fates[status < 0] = Fate.BAD_STATUS
    fates[at == 0] = Fate.BAD_TIME
    fates[(layout < 0) | (targets[:, 1] == 0) | ((status < 0) & (at == 0))] = Fate.UNMATCHED
    # A balancer's TCP connections, and a server's own messages among its JSON lines.
    odd = np.flatnonzero((status <= 0) & (at > 0) & (layout >= 0))
    no_status = (status[odd] == 0) | (spans[Field.STATUS][odd, 1] == 0)
    no_method = np.diff(spans[Field.METHOD][odd])[:, 0] <= 1
    no_target = (np.diff(targets[odd])[:, 0] == 0) | (spans[Field.REQUEST][odd, 1] > 0)
    fates[odd[no_status & no_method & no_target]] = Fate.NO_REQUEST
    return fates
