"""Reads a log's bytes as ingest does, but with no database."""

from types import SimpleNamespace

from fsspec.implementations.memory import MemoryFileSystem

from footpath.algorithms.requests import METHODS, Flag
from footpath.ingest.files.chunks import pack
from footpath.ingest.files.logfile import LogFile
from footpath.ingest.files.sources import Source
from footpath.ingest.lines.fates import REASONS
from footpath.ingest.lines.parse import parse
from footpath.ingest.rules import Rules
from footpath.ingest.writing.batch import Batch
from footpath.settings.site import Site

KEY = b"0123456789abcdef"


def read(log, **settings):
    """The requests, and each line's reason: empty for those that are requests."""
    data = log if isinstance(log, bytes) else "".join(f"{line}\n" for line in log).encode()
    site, store = Site(name="site", logs=("log",), **settings), MemoryFileSystem()
    store.pipe("/log", data)
    file = LogFile(Source(store, "/log", "log", len(data), 0, ""), Rules.of(site))
    chunks = [parse(file.rules, KEY, chunk) for chunk in pack((0, 0, p) for p in file.pieces())]
    batch = Batch.of(chunks)
    texts = dict(zip(batch.text_ids.tolist(), batch.texts.to_pylist(), strict=True))
    columns = {name: c.tolist() for name, c in vars(batch.of_site(site, slice(None))).items()}
    columns |= {name: [texts[i] for i in columns[name]] for name in ("url", "referrer", "agent")}
    columns["method"] = [METHODS[method] for method in columns["method"]]
    columns["flags"] = list(map(Flag, columns["flags"]))
    columns["host"] = batch.hosts.values().to_pylist()
    rows = zip(*columns.values(), strict=True)
    requests = [SimpleNamespace(**dict(zip(columns, row, strict=True))) for row in rows]
    return requests, [REASONS[fate] for chunk in chunks for fate in chunk.fates]


def one(line, **settings):
    [request], _ = read(line if isinstance(line, bytes) else [line], **settings)
    return request
