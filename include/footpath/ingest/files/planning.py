"""Decides what a file adds for each of the sites that read it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial

from footpath.algorithms.hashing import text_ids
from footpath.ingest.files.identity import Kinship, Survey, pieces_after, seed_of
from footpath.ingest.files.ledger import Entry, Ledger, Sighting
from footpath.ingest.files.logfile import LogFile, Opening, Piece
from footpath.ingest.files.sources import Source

RANKS = 1 << 23  # What a request's position has room for, above its line number.


class Action(Enum):
    NOTHING = auto()
    ADD = auto()
    REPLACE = auto()


@dataclass
class Load:
    """A file's new lines, for the sites that lack the same ones."""

    source: Source
    ledgers: list[Ledger] = field(default_factory=list)
    entry: Entry | None = None  # Moves on as lines are stored.
    log: LogFile | None = None  # None if it has nothing new.
    rank: int = 0
    replaces: bool = False  # What its entry has stored so far.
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
        entry, action = _decide(ledger, source, new, survey, opening)
        load = Load(source, [], entry, log, rank % RANKS, replaces=action == Action.REPLACE)
        if action == Action.NOTHING:
            load = Load(source, [], entry, is_settled=not log.is_unfinished)
        same = (action, entry.file_id, entry.lines, frozenset(entry.settings))
        loads.setdefault(same, load).ledgers.append(ledger)
    return list(loads.values())


def _decide(
    ledger: Ledger, source: Source, new: Entry, survey: Survey, opening: Opening
) -> tuple[Entry, Action]:
    """The entry that the file's lines belong to, as a copy that the load may move on."""
    if renamed := ledger.renamed(source, new.head):
        return renamed, Action.NOTHING
    for known in sorted(ledger.relatives(source, new.head), key=lambda entry: -entry.lines):
        kinship = survey.kinship(known, opening.line_number, partial(ledger.marks, known.file_id))
        covers = kinship in (Kinship.EQUAL, Kinship.LONGER)
        if kinship == Kinship.MENDED or (covers and not ledger.is_current(known)):
            return replace(new, file_id=known.file_id), Action.REPLACE
        if kinship == Kinship.LONGER:
            return replace(known, name=source.name), Action.ADD
        if kinship:
            return known, Action.NOTHING
    return replace(new), Action.ADD
