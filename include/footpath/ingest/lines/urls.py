"""Each request's URL, referrer and host, without the parts that must not be stored."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from footpath.algorithms.cutting.codes import combinations
from footpath.algorithms.parsing.fields import Field
from footpath.algorithms.parsing.interning import Column, distinct
from footpath.algorithms.parsing.targets import HOST, PATH, QUERY, SCHEME, split_urls
from footpath.algorithms.requests import Flag
from footpath.ingest.formats.scan import Scan
from footpath.ingest.lines.queries import kept_queries
from footpath.ingest.rules import Rules

HIDDEN_ADDRESS = "address.invalid"


@dataclass(frozen=True)
class Urls:
    """Parts of the URLs that differ in what is kept of them."""

    codes: np.ndarray  # For each request, its URL.
    flags: np.ndarray  # For each request, what its query said.
    schemes: Column
    hosts: Column
    paths: Column
    queries: Column

    @classmethod
    def of(cls, scan: Scan, field: Field, rules: Rules) -> Self:
        codes, spans = distinct(scan.data, scan.of(field))
        parts = split_urls(scan.data, spans)
        if field == Field.TARGET and Field.QUERY in scan.spans:
            codes, parts = _with_logged_queries(scan, codes, parts)
        queries, flags = kept_queries(_column(scan, parts[QUERY]), rules.kept_pair)
        hosts, paths = _hosts(scan, parts[HOST], rules), _column(scan, parts[PATH])
        columns = (scan.column(parts[SCHEME]), hosts, paths, queries)
        joint, firsts = combinations(*(column.codes for column in columns))
        return cls(joint[codes], flags[codes], *(column.take(firsts) for column in columns))

    def from_the_root(self) -> pa.Array:
        paths = pc.if_else(self.paths.codes == 0, "/", self.paths.values())
        marks = pc.if_else(self.queries.codes == 0, "", "?")
        return pc.binary_join_element_wise(paths, marks, self.queries.values(), "")


def targets(scan: Scan, rules: Rules) -> tuple[Column, np.ndarray, Column]:
    """Each request's URL, the flags that it gives, and the host that it names."""
    urls = Urls.of(scan, Field.TARGET, rules)
    routed = urls.paths.matches("^/_next/data/")[urls.codes] * np.int32(Flag.ROUTER)
    # What is neither a path nor a full URL, such as a TLS handshake, could hold anything.
    odd = (urls.schemes.codes == 0) & ((urls.hosts.codes > 0) | (urls.paths.codes == 0))
    stars = pc.if_else(urls.hosts.matches(r"^\*$"), "*", "")
    texts = pc.if_else(odd, stars, urls.from_the_root())
    return Column(urls.codes, texts), urls.flags | routed, urls.hosts.take(urls.codes)


def referrers(scan: Scan, rules: Rules) -> Column:
    urls = Urls.of(scan, Field.REFERRER, rules)
    schemes = pc.if_else(urls.schemes.codes == 0, "http", pc.ascii_lower(urls.schemes.values()))
    texts = pc.binary_join_element_wise(
        schemes, "://", urls.hosts.values(), urls.from_the_root(), ""
    )
    # A file: URL tells of the visitor's own computer, and free text could tell anything.
    is_web = urls.schemes.matches("^(?i:https?|android-app|ios-app)$")
    is_web |= (urls.schemes.codes == 0) & urls.hosts.matches(r"\.")
    is_host = urls.hosts.matches(r"^[^\x00-,/;-@]+$")
    return Column(urls.codes, pc.if_else(is_web & is_host, texts, ""))


def served_hosts(scan: Scan, in_targets: Column, rules: Rules) -> Column:
    """The host that each request was for; empty where the log does not say."""
    balanced = np.array([layout.has_host_in_target for layout in scan.layouts])[scan.layout]
    sources = [(in_targets, balanced)] if balanced.any() else []
    for field, pattern in ((Field.BUCKET, r"\."), (Field.HOST, ".")):
        if field in scan.spans:
            named = _hosts(scan, scan.of(field), rules)
            sources.append((named, named.matches(pattern)))
    texts, codes = [pa.array([""])], np.zeros(len(scan), np.intp)
    for column, rows in sources:
        codes = np.where(rows, column.codes + sum(map(len, texts)), codes)
        texts.append(column.texts)
    return Column(codes, pa.concat_arrays(texts))


def _with_logged_queries(
    scan: Scan, codes: np.ndarray, parts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For formats with the query in a field of its own: one code for each target and query."""
    query_codes, queries = distinct(scan.data, scan.of(Field.QUERY))
    queries[1:, 0] += scan.data[queries[1:, 0]] == ord("?")
    joint, firsts = combinations(codes, query_codes)
    parts = parts.take(codes[firsts], axis=1)
    absent = parts[QUERY][:, 0] == parts[QUERY][:, 1]
    parts[QUERY][absent] = queries[query_codes[firsts[absent]]]
    return joint, parts


def _column(scan: Scan, spans: np.ndarray) -> Column:
    column = scan.column(spans)
    if scan.dialect == "cloudfront":  # It encodes the URL's own percent signs once more.
        return Column(column.codes, pc.replace_substring(column.texts, "%25", "%"))
    return column


def _hosts(scan: Scan, spans: np.ndarray, rules: Rules) -> Column:
    """In lower case and without ports. An address might be a visitor's, so it is hidden."""
    hosts = scan.column(spans)
    if len(hosts.texts) == 1:
        return hosts
    bare = pc.replace_substring_regex(pc.ascii_lower(hosts.texts), r"\.?:[0-9]*$|\.$", "")
    own = [f"[{host}]" if ":" in host else host for host in rules.address_hosts]
    is_address = pc.match_substring_regex(bare, r"^[0-9.]+$|[:,\[]")
    hidden = pc.and_not(is_address, pc.is_in(bare, pa.array(own, pa.string())))
    return Column(hosts.codes, pc.if_else(hidden, HIDDEN_ADDRESS, bare))
