"""Accounts for lines: their marks, what became of them, and where the rejected ones are."""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from footpath.algorithms.parsing.fields import Fate
from footpath.algorithms.ragged import Ragged, offsets_of
from footpath.ingest.files.chunks import Part
from footpath.ingest.files.identity import marks_of, running_sums
from footpath.ingest.files.ledger import Entry, Ledger
from footpath.ingest.lines.fates import REASONS, outcome_of
from footpath.ingest.lines.parse import Parsed
from footpath.ingest.writing.batch import Batch
from footpath.warehouse import copy, requests

# Lines by file id, fate and host.
Tally = Counter[tuple[int, int, str]]


class Rejection(NamedTuple):
    file_id: int
    reason: str
    line_numbers: np.ndarray
    # A rejected line counts for the time and the host of the request before it.
    near_rows: np.ndarray  # In the batch; -1 where that request came earlier,
    earlier: int  # at this time.


class Accounts:
    """What is the same for every site that reads a batch's lines."""

    def __init__(self, chunks: Sequence[Parsed], batch: Batch, entries: Sequence[Entry]) -> None:
        """Also moves each file's entry on past these lines."""
        self._batch = batch
        self._tally: Tally = Counter()
        self._marks: list[tuple[int, int, bytes]] = []
        self._rejections: list[Rejection] = []
        self._row = 0
        for chunk in chunks:
            bounds = offsets_of([part.lines for part in chunk.parts]).tolist()
            for part, (start, end) in zip(chunk.parts, pairwise(bounds), strict=True):
                self._add(
                    entries[part.file], part, chunk.fates[start:end], chunk.digests[start:end]
                )

    def write(self, ledger: Ledger, requests_tally: Tally) -> Counter[str]:
        """Returns the number of lines by outcome."""
        file_ids, first_lines, marks = map(list, zip(*self._marks, strict=True))
        columns = {"file_id": file_ids, "first_line": first_lines, "marks": marks}
        copy.write(ledger.db, "line_marks", {"site_id": ledger.site_id, **columns})
        if self._rejections:
            self._write_rejections(ledger)
        return _write_tally(ledger, self._tally + requests_tally)

    def _add(self, entry: Entry, part: Part, fates: np.ndarray, digests: np.ndarray) -> None:
        count = part.lines - int(np.count_nonzero(fates))
        if count < part.lines:
            self._add_unstored(entry, part, fates)
        sums = running_sums(digests, part.first_line, entry.digest)
        self._marks.append((entry.file_id, part.first_line, marks_of(sums)))
        entry.lines, entry.digest = part.first_line + part.lines, int(sums[-1])
        entry.tail_length = part.tail_length
        self._row += count
        if count:
            entry.last_at = self._batch.time_for_all(self._row - 1)

    def _add_unstored(self, entry: Entry, part: Part, fates: np.ndarray) -> None:
        before = np.cumsum(fates == Fate.STORED) - 1
        if before[-1] >= 0 and not entry.last_at:
            before = np.maximum(before, 0)  # With none before it, the request after it will do.
        near = np.where(before < 0, -1, self._row + before)
        for fate in set(np.flatnonzero(np.bincount(fates)).tolist()) - {Fate.STORED}:
            lines = np.flatnonzero(fates == fate)
            self._tally[entry.file_id, fate, ""] += len(lines)
            if fate >= Fate.UNMATCHED:
                numbers = part.first_line + lines + 1
                self._rejections.append(
                    Rejection(entry.file_id, REASONS[fate], numbers, near[lines], entry.last_at)
                )

    def _write_rejections(self, ledger: Ledger) -> None:
        file_ids, reasons, numbers, near_rows, earlier = zip(*self._rejections, strict=True)
        offsets, rows = offsets_of([len(lines) for lines in numbers]), np.concatenate(near_rows)
        near = np.repeat(earlier, np.diff(offsets))
        near[rows >= 0] = self._batch.times_for(ledger.site, rows[rows >= 0])
        columns = {
            "site_id": ledger.site_id,
            "file_id": list(file_ids),
            "reason": list(reasons),
            "line_numbers": Ragged(offsets, np.concatenate(numbers)),
            "near": Ragged(offsets, near),
        }
        copy.write(ledger.db, "rejections", columns)
        requests.count_rejected(ledger.db, ledger.site_id, near[near > 0], 1)


def remove_file(ledger: Ledger, file_id: int) -> None:
    """Leave no trace of a file that is about to be loaded again."""
    requests.remove_file(ledger.db, ledger.site_id, file_id)
    rejected = ledger.query(
        """SELECT at, count(*) FROM rejections, unnest(near) AS at
           WHERE {site} AND file_id = :file_id AND at > 0 GROUP BY at""",
        file_id=file_id,
    )
    near, lines = np.array(rejected, np.int64).reshape(-1, 2).T
    requests.count_rejected(ledger.db, ledger.site_id, near, -lines)
    tables = ("log_files", "line_marks", "line_counts", "rejections")
    deletions = [f"DELETE FROM {table} WHERE {{site}} AND file_id = :file_id" for table in tables]
    ledger.query("; ".join([*deletions, "DELETE FROM sweeps WHERE {site}"]), file_id=file_id)


def _write_tally(ledger: Ledger, tally: Tally) -> Counter[str]:
    rows = [
        (file_id, outcome_of(fate), REASONS[fate], host, lines)
        for (file_id, fate, host), lines in tally.items()
    ]
    ledger.query(
        """INSERT INTO line_counts AS c
           SELECT :site_id, (r ->> 0)::bigint, r ->> 1, r ->> 2, r ->> 3, (r ->> 4)::bigint
           FROM jsonb_array_elements(:rows) AS r
           ON CONFLICT (site_id, file_id, reason, md5(host))
           DO UPDATE SET lines = c.lines + excluded.lines""",
        rows=json.dumps(rows),
    )
    outcomes: Counter[str] = Counter()
    for _, outcome, _, _, lines in rows:
        outcomes[outcome] += lines
    return outcomes
