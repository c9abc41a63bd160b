"""Goes through the files that may hold something new. One bad file does not stop the others."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from footpath import progress
from footpath.ingest.files.ledger import Ledger
from footpath.ingest.files.logfile import LogFile
from footpath.ingest.files.planning import Load, head_of, plan
from footpath.ingest.files.reading import UnreadableError
from footpath.ingest.files.sources import Source
from footpath.ingest.formats.known import layouts
from footpath.ingest.rules import Rules
from footpath.ingest.writing.storing import Store
from footpath.ingest.writing.transaction import Transaction

logger = logging.getLogger(__name__)

# Small files wait in memory, to be loaded together.
WAITING_BYTES = 1 << 27
WAITING_FILES = 2000


class Loader:
    """For sites that read the same files by the same rules."""

    def __init__(self, ledgers: Sequence[Ledger], key: bytes) -> None:
        self.counts: defaultdict[Ledger, Counter[str]] = defaultdict(Counter)
        self.passing: list[str] = []  # Faults that may be gone on the next try.
        self._rules, self._key = Rules.of(ledgers[0].site), key
        self._stores = {ledger: Store(ledger) for ledger in ledgers}
        self._waiting: list[Load] = []
        self._waiting_heads: set[int] = set()
        self._waiting_bytes = 0
        self._has_identities = False
        self._advance: Callable[[float], None] = lambda amount: None

    def load(self, sources: Sequence[Source], description: str) -> None:
        layouts(self._rules.format)  # A bad format is no file's fault.
        with progress.bar(description, sum(source.size for source in sources)) as self._advance:
            for source in sources:
                self._load_file(source)
            self._flush()
        stored = any(counts["stored"] for counts in self.counts.values())
        if self._rules.id_field and stored and not self._has_identities:
            logger.warning(
                f"No line has the field {self._rules.id_field} (clients.id_field), so visitors "
                "are told apart by address and agent. If it is logged, pass the log's format."
            )

    def _load_file(self, source: Source) -> None:
        ledgers = [ledger for ledger in self._stores if ledger.is_new(source)]
        try:
            for load in self._plan(LogFile(source, self._rules), ledgers):
                self._add(load)
        except FileNotFoundError:
            logger.info(f"{source.name} has vanished; if it was rotated, the next ingest finds it.")
        except UnreadableError as error:
            if error.is_other_file:
                logger.warning(f"{source.name} is not an access log, and was left out.")
            elif error.is_passing:
                self.passing.append(f"{source.name}: {error}.")
            self._add(Load(source, ledgers, problem=str(error), is_settled=error.is_other_file))

    def _plan(self, log: LogFile, ledgers: list[Ledger]) -> list[Load]:
        opening = log.opening()
        if opening is None:
            if log.is_unfinished:
                logger.warning(f"{log.source.name} has no whole line yet.")
            return [Load(log.source, ledgers, is_settled=not log.is_unfinished)]
        # It may be the same as a file that waits, which the ledger does not know yet.
        head = head_of(opening, self._key)
        if head in self._waiting_heads:
            self._flush()
        return plan(log, opening, head, ledgers, self._key)

    def _add(self, load: Load) -> None:
        size = load.log.size_if_small() if load.log else 0
        if size is None or (self._waiting and self._waiting[0].ledgers != load.ledgers):
            self._flush()
        if size is None:
            self._run([load])
            return
        self._waiting.append(load)
        self._waiting_bytes += size
        if load.log and load.entry:
            self._waiting_heads.add(load.entry.head)
        else:
            self._advance(load.source.size)
        if self._waiting_bytes > WAITING_BYTES or len(self._waiting) >= WAITING_FILES:
            self._flush()

    def _flush(self) -> None:
        if self._waiting:
            self._run(self._waiting)
        self._waiting, self._waiting_heads, self._waiting_bytes = [], set(), 0

    def _run(self, loads: list[Load]) -> None:
        stores = [self._stores[ledger] for ledger in loads[0].ledgers]
        transaction = Transaction(loads, stores, self._key)
        transaction.run(self._advance)
        self._has_identities |= transaction.has_identities
        for ledger, counts in transaction.counts.items():
            self.counts[ledger] += counts
