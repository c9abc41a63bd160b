"""Loads one large file, or many small ones, in one transaction: all of it or nothing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np

from footpath.ingest.files.chunks import pack
from footpath.ingest.files.ledger import Entry, Ledger
from footpath.ingest.files.logfile import Piece
from footpath.ingest.files.planning import Load
from footpath.ingest.lines.parse import Parsed, parse
from footpath.ingest.rules import OPTIONAL, Rules
from footpath.ingest.writing.accounts import Accounts, remove_file
from footpath.ingest.writing.batch import Batch
from footpath.ingest.writing.storing import Store, other_hosts
from footpath.workers import spread

# Larger batches give blocks with narrower ranges of visitors, which a large day is read by.
BATCH_LINES = 500_000
BATCH_TEXT_BYTES = 1 << 26


class Transaction:
    """All of the loads are for the same sites."""

    def __init__(self, loads: Sequence[Load], stores: list[Store], key: bytes) -> None:
        self.loads, self.stores, self.key = loads, stores, key
        self.counts: defaultdict[Ledger, Counter[str]] = defaultdict(Counter)
        self.has_identities = False
        self._growing = [load for load in loads if load.log and load.entry]
        self._entries = [load.entry for load in self._growing if load.entry]
        self._file_ids = np.array([entry.file_id for entry in self._entries], np.int64)
        self._matters = [set(entry.settings) for entry in self._entries]

    def run(self, advance: Callable[[float], None]) -> None:
        db, ledgers = self.stores[0].ledger.db, [store.ledger for store in self.stores]
        replaced = [load.entry.file_id for load in self.loads if load.entry and load.replaces]
        try:
            for ledger in ledgers:
                for file_id in replaced:
                    remove_file(ledger, file_id)
            self._load_lines(advance)
            entries = [self._entries_for(ledger) for ledger in ledgers]
            for ledger, own in zip(ledgers, entries, strict=True):
                ledger.write(own, [load.sighting(ledger) for load in self.loads])
            db.commit()
        except BaseException:
            db.rollback()
            raise
        for ledger, own in zip(ledgers, entries, strict=True):
            ledger.note(own)
            self.counts[ledger].update(files=len(own), reloaded_files=len(replaced))

    def _load_lines(self, advance: Callable[[float], None]) -> None:
        # Writing has a thread of its own, so that reading and parsing go on meanwhile.
        with ThreadPoolExecutor(1, thread_name_prefix="writer") as writer:
            writing: Future[None] | None = None
            for chunks in self._batches(advance):
                if writing:
                    writing.result()
                writing = writer.submit(self._write, chunks)
            if writing:
                writing.result()

    def _batches(self, advance: Callable[[float], None]) -> Iterator[list[Parsed]]:
        chunks: list[Parsed] = []
        rules = Rules.of(self.stores[0].site)
        for chunk in spread(partial(parse, rules, self.key), pack(self._pieces(advance))):
            chunks.append(chunk)
            lines, texts = sum(len(c.fates) for c in chunks), sum(c.texts.nbytes for c in chunks)
            if lines >= BATCH_LINES or texts >= BATCH_TEXT_BYTES:
                yield chunks
                chunks = []
        if chunks:
            yield chunks

    def _pieces(self, advance: Callable[[float], None]) -> Iterator[tuple[int, int, Piece]]:
        for file, load in enumerate(self._growing):
            done = 0
            for piece in load.pieces(self.key):
                yield file, load.rank, piece
                advance(piece.progress - done)
                done = piece.progress

    def _write(self, chunks: list[Parsed]) -> None:
        batch = Batch.of(chunks)
        accounts = Accounts(chunks, batch, self._entries)
        self.has_identities |= any(chunk.has_identities for chunk in chunks)
        for setting, rows in (("hosts", batch.has_host), ("timezone", batch.zoneless)):
            for file in np.flatnonzero(np.bincount(batch.files[rows])):
                self._matters[file].add(setting)
        others = other_hosts(batch, self._file_ids, self.stores)
        for store, left in zip(self.stores, others, strict=True):
            tally = store.add(batch, self._file_ids) + left
            self.counts[store.ledger] += accounts.write(store.ledger, tally)

    def _entries_for(self, ledger: Ledger) -> list[Entry]:
        settings = ledger.settings.items()
        return [
            replace(
                entry, settings={k: v for k, v in settings if k in matters or k not in OPTIONAL}
            )
            for entry, matters in zip(self._entries, self._matters, strict=True)
        ]
