"""Decides what a file adds for each of the sites that read it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from footpath.algorithms.hashing import text_ids
from footpath.ingest.identity import Kinship, Survey, pieces_after, seed_of
from footpath.ingest.ledger import Entry, Ledger, Sighting
from footpath.ingest.logfile import LogFile, Opening, Piece
from footpath.ingest.sources import Source

RANK_BITS = 23


@dataclass
class Load:
    """A file's new lines, for the sites that lack the same ones."""

    source: Source
    ledgers: list[Ledger] = field(default_factory=list)
    entry: Entry | None = None  # Moves on as lines are stored.
    log: LogFile | None = None  # None if it has nothing new.
    rank: int = 0
    replaces: int | None = None
    problem: str | None = None
    is_settled: bool = True  # Else it is read again next time, changed or not.

    def pieces(self, key: bytes) -> Iterable[Piece]:
        if self.log is None or self.entry is None:
            return ()
        return pieces_after(self.log, replace(self.entry), seed_of(key))

    def sighting(self, ledger: Ledger) -> Sighting:
        is_settled = self.is_settled and not (self.log and self.log.is_unfinished)
        stamp = ledger.stamp(self.source) if is_settled else None
        file_id = self.entry.file_id if self.entry else None
        return Sighting(self.source.name, stamp, file_id, self.problem)


def head_of(opening: Opening, key: bytes) -> int:
    return int(text_ids([opening.line], key)[0])


def plan(
    log: LogFile, opening: Opening, head: int, ledgers: Sequence[Ledger], key: bytes
) -> list[Load]:
    source = log.source
    unknown = [ledger for ledger in ledgers if not ledger.renamed(source, head)]
    relatives = [entry for ledger in unknown for entry in ledger.relatives(source, head)]
    survey = Survey.of(log, relatives, seed_of(key)) if relatives else Survey()
    rank, file_id = text_ids([opening.line, f"{head} {source.name} {source.stamp}"]).tolist()
    new = Entry(file_id, source.name, head, opening.format, {})
    loads: dict[tuple[object, ...], Load] = {}
    for ledger in ledgers:
        kinship, known = _kin(ledger, source, head, survey, opening)
        load = Load(source, [], replace(new), log, rank & ((1 << RANK_BITS) - 1))
        covers = kinship in (Kinship.EQUAL, Kinship.LONGER)
        if known and (kinship == Kinship.MENDED or (covers and not ledger.is_current(known))):
            load.entry, load.replaces = replace(new, file_id=known.file_id), known.file_id
        elif known and kinship == Kinship.LONGER:
            load.entry = replace(known, name=source.name)
        elif known:
            load = Load(source, [], known, is_settled=not log.is_unfinished)
        assert load.entry
        same = (load.entry.file_id, load.entry.lines, load.replaces, load.log, *load.entry.settings)
        loads.setdefault(same, load).ledgers.append(ledger)
    return list(loads.values())


def _kin(
    ledger: Ledger, source: Source, head: int, survey: Survey, opening: Opening
) -> tuple[Kinship | None, Entry | None]:
    if entry := ledger.renamed(source, head):
        return Kinship.SHORTER, entry
    for entry in sorted(ledger.relatives(source, head), key=lambda entry: -entry.lines):
        marks = partial(ledger.marks, entry.file_id)
        if kinship := survey.kinship(entry, opening.line_number, marks):
            return kinship, entry
    return None, None
