"""Accounts for lines: their marks, what became of them, and where the rejected ones are."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from footpath.algorithms.parsing.fields import Fate
from footpath.algorithms.ragged import Ragged, offsets_of
from footpath.ingest.chunks import Part
from footpath.ingest.fates import REASONS, outcome_of
from footpath.ingest.identity import marks_of, running_sums
from footpath.ingest.ledger import Entry, Ledger
from footpath.ingest.parse import Parsed
from footpath.warehouse import copy, requests

# Lines by file id, fate and host.
Tally = Counter[tuple[int, int, str]]


@dataclass
class Accounts:
    """What is the same for every site that reads the lines."""

    tally: Tally = field(default_factory=Counter)
    marks: list[tuple[int, int, bytes]] = field(default_factory=list)
    rejections: list[tuple[int, str, np.ndarray, np.ndarray]] = field(default_factory=list)

    def add(self, chunk: Parsed, entries: Sequence[Entry]) -> None:
        """Also moves each file's entry on past these lines."""
        bounds = offsets_of([part.lines for part in chunk.parts])
        rows = np.searchsorted(chunk.lines, bounds)
        for place, part in enumerate(chunk.parts):
            entry, lines = entries[part.file], slice(*bounds[place : place + 2])
            times = chunk.requests.at[rows[place] : rows[place + 1]]
            if len(times) < part.lines:
                self._add_unstored(entry, part, chunk.fates[lines], times)
            sums = running_sums(chunk.digests[lines], part.first_line, entry.digest)
            self.marks.append((entry.file_id, part.first_line, marks_of(sums)))
            entry.lines, entry.digest = part.first_line + part.lines, int(sums[-1])
            entry.last_at = int(times[-1]) if len(times) else entry.last_at
            entry.tail_length = part.tail_length

    def write(self, ledger: Ledger, requests_tally: Tally) -> Counter[str]:
        """Returns the number of lines by outcome."""
        file_ids, first_lines, marks = map(list, zip(*self.marks, strict=True))
        columns = {"file_id": file_ids, "first_line": first_lines, "marks": marks}
        copy.write(ledger.db, "line_marks", {"site_id": ledger.site_id, **columns})
        if self.rejections:
            self._write_rejections(ledger)
        return _write_tally(ledger, self.tally + requests_tally)

    def _add_unstored(self, entry: Entry, part: Part, fates: np.ndarray, times: np.ndarray) -> None:
        # A rejected line is dated by the request before it or, at a file's start, after it.
        start = entry.last_at or (times[0] if len(times) else 0)
        near = np.append(start, times)[np.cumsum(fates == Fate.STORED)]
        for fate in set(np.flatnonzero(np.bincount(fates)).tolist()) - {Fate.STORED}:
            lines = np.flatnonzero(fates == fate)
            self.tally[entry.file_id, fate, ""] += len(lines)
            if fate >= Fate.UNMATCHED:
                numbers = part.first_line + lines + 1
                self.rejections.append((entry.file_id, REASONS[fate], numbers, near[lines]))

    def _write_rejections(self, ledger: Ledger) -> None:
        file_ids, reasons, numbers, times = map(list, zip(*self.rejections, strict=True))
        offsets, near = offsets_of([len(lines) for lines in numbers]), np.concatenate(times)
        columns = {
            "site_id": ledger.site_id,
            "file_id": file_ids,
            "reason": reasons,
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
        (file_id, outcome_of(fate), REASONS[Fate(fate)], host, lines)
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
