"""What each site has loaded: the files by content, and the names under which they were seen."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import Connection

from footpath.ingest.files.sources import Source
from footpath.ingest.rules import recorded
from footpath.settings.site import Site
from footpath.warehouse.connection import query

COLUMNS = "file_id, name, head, format, settings, lines, digest, tail_length, last_at"


@dataclass
class Entry:
    """A row of `log_files`."""

    file_id: int
    name: str
    head: int
    format: str
    settings: dict[str, Any]
    lines: int = 0
    digest: int = 0
    tail_length: int = 0
    last_at: int = 0


class Sighting(NamedTuple):
    """A row of `log_paths`."""

    name: str
    stamp: str | None = None
    file_id: int | None = None
    problem: str | None = None


class Ledger:
    """Read under the site's ingest lock, so that nobody else changes it meanwhile."""

    def __init__(self, db: Connection, site: Site, site_id: int) -> None:
        self.db, self.site, self.site_id = db, site, site_id
        self.settings = recorded(site)
        self._settings_hash = hashlib.sha256(json.dumps(self.settings).encode()).hexdigest()[:16]
        rows = self.query("SELECT name, stamp, file_id, problem FROM log_paths WHERE {site}")
        self.sightings = {row.name: Sighting(*row) for row in rows}
        self._by_stamp = {row.stamp: row.file_id for row in rows}

    def query(self, sql: str, **parameters: Any) -> list[Any]:
        """`{site}` in the statement stands for the condition that picks this site's rows."""
        sql = sql.replace("{site}", "site_id = :site_id")
        return query(self.db, sql, site_id=self.site_id, **parameters)

    def stamp(self, source: Source) -> str:
        return f"{source.stamp} {self._settings_hash}"

    def is_new(self, source: Source) -> bool:
        seen = self.sightings.get(source.name)
        return seen is None or seen.stamp != self.stamp(source)

    def is_current(self, entry: Entry) -> bool:
        return entry.settings.items() <= self.settings.items()

    def renamed(self, source: Source, head: int) -> Entry | None:
        """The entry that was read from this very file under another name."""
        entry = self.entries.get(self._by_stamp.get(self.stamp(source), 0))
        return entry if entry and entry.head == head else None

    def relatives(self, source: Source, head: int) -> list[Entry]:
        """The entries that a file may be the same as."""
        before = self.sightings.get(source.name, Sighting("")).file_id
        ids = self._by_head[head] | {before}
        return [self.entries[file_id] for file_id in ids if file_id in self.entries]

    def marks(self, file_id: int, first: int, end: int) -> bytes:
        rows = self.query(
            """SELECT substr(marks, 2 * (greatest(:first, first_line) - first_line)::int + 1,
                             2 * (:end - greatest(:first, first_line))::int)
               FROM line_marks WHERE {site} AND file_id = :file_id
                 AND first_line < :end AND first_line + length(marks) / 2 > :first
               ORDER BY first_line""",
            file_id=file_id,
            first=first,
            end=end,
        )
        return b"".join(row[0] for row in rows)

    def write(self, entries: Sequence[Entry], sightings: Sequence[Sighting]) -> None:
        self._replace("log_files", "file_id", [vars(entry) for entry in entries])
        self._replace("log_paths", "name", [sighting._asdict() for sighting in sightings])

    def note(self, entries: Iterable[Entry]) -> None:
        """Once they have been written and committed."""
        for entry in entries:
            self.entries[entry.file_id] = entry
            self._by_head[entry.head].add(entry.file_id)

    def drop_vanished(self, sources: Iterable[Source]) -> None:
        if gone := list(self.sightings.keys() - {source.name for source in sources}):
            self.query("DELETE FROM log_paths WHERE {site} AND name = ANY (:gone)", gone=gone)

    @cached_property
    def entries(self) -> dict[int, Entry]:
        rows = self.query(f"SELECT {COLUMNS} FROM log_files WHERE {{site}}")
        return {row.file_id: Entry(*row) for row in rows}

    @cached_property
    def _by_head(self) -> defaultdict[int, set[int | None]]:
        by_head: defaultdict[int, set[int | None]] = defaultdict(set)
        for entry in self.entries.values():
            by_head[entry.head].add(entry.file_id)
        return by_head

    def _replace(self, table: str, key: str, rows: list[dict[str, Any]]) -> None:
        if rows:
            self.query(
                f"""DELETE FROM {table} WHERE {{site}} AND {key} = ANY (:keys);
                    INSERT INTO {table}
                    SELECT * FROM json_populate_recordset(NULL::{table}, :rows)""",
                keys=[row[key] for row in rows],
                rows=json.dumps([row | {"site_id": self.site_id} for row in rows]),
            )
