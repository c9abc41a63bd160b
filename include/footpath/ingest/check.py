"""Tries a site's settings on a sample of its logs, with no database."""

import secrets
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date

import numpy as np

from footpath.algorithms.parsing.fields import Fate
from footpath.algorithms.requests import GET, Flag
from footpath.ingest.files.chunks import Chunk, pack
from footpath.ingest.files.logfile import LogFile
from footpath.ingest.files.reading import UnreadableError
from footpath.ingest.files.sources import Source, find_sources, nothing_found
from footpath.ingest.formats.known import layouts
from footpath.ingest.lines.fates import REASONS
from footpath.ingest.lines.parse import Parsed, parse
from footpath.ingest.routing import Candidate, routing_candidates
from footpath.ingest.rules import Rules
from footpath.ingest.writing.batch import Batch
from footpath.sessionize.visits.preview import Preview, preview
from footpath.settings.site import Site

SAMPLE_BYTES = 1 << 25
SAMPLE_FILES = 200
EVERY_PAIR = "[^&]*"


@dataclass
class Findings:
    files: int
    formats: Counter[str] = field(default_factory=Counter)  # Of the files in the sample.
    problems: list[str] = field(default_factory=list)
    other_files: list[str] = field(default_factory=list)  # No access logs at all.
    lines: int = 0
    rejected: Counter[str] = field(default_factory=Counter)
    first_rejected: dict[str, str] = field(default_factory=dict)  # By reason.
    hosts: list[tuple[str, int, bool]] = field(default_factory=list)  # And if they are the site's.
    days: Counter[date] = field(default_factory=Counter)
    proxy_share: float = 0
    routing: list[Candidate] = field(default_factory=list)
    visits: Preview | None = None


def check(site: Site) -> Findings:
    """The sample is the start of the newest files."""
    sources, rules, key = find_sources(site.logs)[::-1], Rules.of(site), secrets.token_bytes(16)
    if not sources:
        raise nothing_found(site)
    layouts(rules.format)  # A bad format is no file's fault.
    findings = Findings(len(sources))
    chunks = list(_sample(sources[:SAMPLE_FILES], rules, findings))
    if not chunks:
        return findings
    parsed = [parse(rules, key, chunk) for chunk in chunks]
    for each in parsed:
        _count_lines(each, sources, findings)
    batch = Batch.of(parsed)
    rows = _own_rows(site, batch, findings)
    if len(rows):
        _describe_requests(site, batch, rows, findings)
        whole = Batch.of(
            [parse(replace(rules, kept_pair=EVERY_PAIR), key, each) for each in chunks]
        )
        findings.routing = routing_candidates(_views(whole, rows), rules.kept_pair)
    return findings


def _sample(sources: list[Source], rules: Rules, findings: Findings) -> Iterator[Chunk]:
    size = 0
    for file, source in enumerate(sources):
        log = LogFile(source, rules)
        try:
            opening, pieces = log.opening(), list(log.first_pieces())
        except UnreadableError as error:
            listed = findings.other_files if error.is_other_file else findings.problems
            listed.append(f"{source.name} cannot be loaded: {error}.")
            continue
        if opening:
            findings.formats[opening.format] += 1
            yield from pack((file, file, piece) for piece in pieces)
            size += sum(len(piece.data) for piece in pieces)
        if size > SAMPLE_BYTES:
            return


def _count_lines(parsed: Parsed, sources: list[Source], findings: Findings) -> None:
    findings.lines += len(parsed.fates)
    part = parsed.parts[0]
    for fate in np.unique(parsed.fates[parsed.fates >= Fate.UNMATCHED]).tolist():
        lines = np.flatnonzero(parsed.fates == fate)
        findings.rejected[REASONS[fate]] += len(lines)
        place = f"{sources[part.file].name}, line {part.first_line + lines[0] + 1}"
        findings.first_rejected.setdefault(REASONS[fate], place)


def _own_rows(site: Site, batch: Batch, findings: Findings) -> np.ndarray:
    claimed = batch.claimed_hosts(site)
    counts = np.bincount(batch.hosts.codes, minlength=len(claimed)).tolist()
    hosts = zip(batch.hosts.texts.to_pylist(), counts, claimed.tolist(), strict=True)
    findings.hosts = sorted((host for host in hosts if all(host[:2])), key=lambda host: -host[1])
    return np.flatnonzero(claimed[batch.hosts.codes])


def _describe_requests(site: Site, batch: Batch, rows: np.ndarray, findings: Findings) -> None:
    requests = batch.of_site(site, rows)
    for minute, count in zip(*np.unique(requests.at // 60, return_counts=True), strict=True):
        findings.days[site.day_of(60 * int(minute))] += int(count)
    findings.proxy_share = float(np.mean(requests.flags & Flag.FROM_PROXY > 0))
    texts = dict(zip(batch.text_ids.tolist(), batch.texts.to_pylist(), strict=True))
    findings.visits = preview(site, requests, texts)


def _views(batch: Batch, rows: np.ndarray) -> Counter[str]:
    requests = batch.requests.take(rows)
    served = rows[(requests.method == GET) & (requests.status == 200)]
    return Counter(batch.texts.take(batch.text_codes[0, served]).to_pylist())
