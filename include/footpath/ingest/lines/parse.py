"""Turns a chunk of lines into requests. Runs on a worker, and touches no file or database."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from footpath.algorithms.hashing import mix, text_ids
from footpath.algorithms.parsing.fields import Field
from footpath.algorithms.parsing.interning import Column
from footpath.algorithms.parsing.lines import split_lines
from footpath.algorithms.requests import GET, METHODS, Flag, Requests
from footpath.ingest.clients import clients, identities
from footpath.ingest.files.chunks import Chunk, Part
from footpath.ingest.files.identity import seed_of
from footpath.ingest.formats.known import layouts
from footpath.ingest.formats.scan import Scan, scan
from footpath.ingest.lines import urls
from footpath.ingest.lines.headers import agents, header_flags
from footpath.ingest.rules import Rules

LINE_BITS = 40


@dataclass(frozen=True)
class Parsed:
    parts: list[Part]
    fates: np.ndarray  # For each line.
    digests: np.ndarray
    requests: Requests
    files: np.ndarray  # Each request's `Part.file`.
    zoneless: np.ndarray  # Its time is as the site's clocks showed it.
    hosts: Column
    text_codes: np.ndarray  # The places of its URL, referrer and agent in the next two.
    text_ids: np.ndarray
    texts: pa.Array
    has_identities: bool


def parse(rules: Rules, key: bytes, chunk: Chunk) -> Parsed:
    lines = split_lines(chunk.data, seed_of(key))
    found = scan(chunk.data, lines, layouts(rules.format, chunk.header, rules.id_field))
    targets, flags, target_hosts = urls.targets(found, rules)
    columns = (targets, urls.referrers(found, rules), agents(found))
    texts = pa.concat_arrays([column.texts for column in columns])
    firsts = np.cumsum([0, *(len(column.texts) for column in columns[:-1])])
    codes = np.stack([column.codes + first for column, first in zip(columns, firsts, strict=True)])
    ids = text_ids(texts)
    url, referrer, agent = ids[codes]

    client, client_flags = clients(found, rules, key)
    identity = identities(found, rules.id_field, key)
    flags |= client_flags | header_flags(found)
    # A router fetches a page's data, not its HTML.
    flags[flags & Flag.ROUTER > 0] &= ~int(Flag.NOT_DOCUMENT)
    requests = Requests(
        at=found.at,
        visitor=np.where(identity, identity, mix(client, agent)),
        client=client,
        method=_methods(found),
        url=url,
        status=found.status,
        referrer=referrer,
        agent=agent,
        flags=flags,
        position=_positions(chunk.parts)[found.lines],
    )
    return Parsed(
        parts=chunk.parts,
        fates=lines.fates,
        digests=lines.digests,
        requests=requests,
        files=np.repeat(*np.array([(part.file, part.lines) for part in chunk.parts]).T)[
            found.lines
        ],
        zoneless=found.zoneless,
        hosts=urls.served_hosts(found, target_hosts, rules),
        text_codes=codes.astype(np.int32),
        text_ids=ids,
        texts=texts,
        has_identities=bool(identity.any()),
    )


def _methods(found: Scan) -> np.ndarray:
    column = found.column(found.of(Field.METHOD))
    known = np.asarray(pc.index_in(column.texts, pa.array(METHODS)).fill_null(0), np.int16)
    return np.where(found.has(Field.METHOD), known[column.codes], np.int16(GET))


def _positions(parts: list[Part]) -> np.ndarray:
    ranges = [
        (part.rank << LINE_BITS) + part.first_line + 1 + np.arange(part.lines) for part in parts
    ]
    return np.concatenate(ranges)
