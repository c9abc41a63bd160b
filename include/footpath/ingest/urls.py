"""Each request's URL, referrer and host, without the parts that must not be stored."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from footpath.algorithms.parsing.fields import Field
from footpath.algorithms.parsing.interning import Column, distinct
from footpath.algorithms.parsing.targets import HOST, PATH, QUERY, SCHEME, split_urls
from footpath.algorithms.ragged import offsets_of
from footpath.algorithms.requests import Flag
from footpath.ingest.formats.scan import Scan
from footpath.ingest.rules import Rules

HIDDEN_ADDRESS = "address.invalid"
QUERY_FLAGS = {
    Flag.ROUTER: r"_rsc(?:=|&|$)|_data=(?:routes|root)",
    Flag.PAID: r"(?:gclid|gbraid|wbraid|dclid|msclkid|ttclid|gad_source)="
    r"|utm_medium=(?i:cpc|ppc|cpm|paid|display)",
    Flag.ASSISTANT: r"utm_source=(?i:chatgpt|openai|perplexity|copilot|gemini|claude)",
}
EMPTY = pa.scalar("")


def targets(scan: Scan, rules: Rules) -> tuple[Column, np.ndarray, Column]:
    """Each request's URL, the flags that its query gives, and the host that it names."""
    codes, urls = distinct(scan.data, scan.of(Field.TARGET))
    parts = split_urls(scan.data, urls)
    if Field.QUERY in scan.spans:
        codes, parts = _with_logged_queries(scan, codes, parts)
    paths, queries = _texts(scan, parts[PATH]), _column(scan, parts[QUERY])
    kept = _kept(queries.texts, rules.kept_pair)
    flags = _query_flags(queries.texts, kept)[queries.codes]
    flags[np.asarray(pc.starts_with(paths, "/_next/data/"))] |= Flag.ROUTER
    texts = _joined(_rooted(paths, parts), kept.take(queries.codes))
    hosts = _hosts(scan, parts[HOST], rules)
    # What is neither a path nor a full URL, such as a TLS handshake, could hold anything.
    odd = _is_empty(parts[SCHEME]) & (~_is_empty(parts[HOST]) | _is_empty(parts[PATH]))
    stars = pc.if_else(pc.equal(hosts.texts, "*"), hosts.texts, EMPTY)
    texts = pc.if_else(odd, stars.take(hosts.codes), texts)
    return Column(codes, texts), flags[codes], Column(hosts.codes[codes], hosts.texts)


def referrers(scan: Scan, rules: Rules) -> Column:
    codes, urls = distinct(scan.data, scan.of(Field.REFERRER))
    parts = split_urls(scan.data, urls)
    schemes, hosts = scan.column(parts[SCHEME]), _hosts(scan, parts[HOST], rules)
    queries = _column(scan, parts[QUERY])
    is_web = pc.match_substring_regex(schemes.texts, "^(?:(?i:https?|android-app|ios-app)|)$")
    scheme = pc.if_else(pc.equal(schemes.texts, EMPTY), "http", pc.ascii_lower(schemes.texts))
    texts = pc.binary_join_element_wise(
        scheme.take(schemes.codes),
        "://",
        hosts.texts.take(hosts.codes),
        _rooted(_texts(scan, parts[PATH]), parts),
        EMPTY,
    )
    texts = _joined(texts, _kept(queries.texts, rules.kept_pair).take(queries.codes))
    # A file: URL tells of the visitor's own computer, and free text could tell anything.
    is_host = pc.match_substring_regex(hosts.texts, r"^[^\x00-,/;-@]+$")
    is_named = (schemes.codes > 0) | np.asarray(pc.match_substring(hosts.texts, "."))[hosts.codes]
    usable = np.asarray(is_web)[schemes.codes] & np.asarray(is_host)[hosts.codes] & is_named
    return Column(codes, pc.if_else(usable, texts, EMPTY))


def served_hosts(scan: Scan, in_targets: Column, rules: Rules) -> Column:
    """The host that each request was for; empty where the log does not say."""
    columns, codes = [pa.array([""])], np.zeros(len(scan), np.intp)
    balanced = np.array([layout.has_host_in_target for layout in scan.layouts])[scan.layout]
    sources = [(in_targets, balanced)] if balanced.any() else []
    if Field.BUCKET in scan.spans:
        buckets = _hosts(scan, scan.of(Field.BUCKET), rules)
        sources.append((buckets, np.asarray(pc.match_substring(buckets.texts, "."))[buckets.codes]))
    if Field.HOST in scan.spans:
        named = _hosts(scan, scan.of(Field.HOST), rules)
        sources.append((named, named.codes > 0))
    for column, rows in sources:
        codes = np.where(rows, column.codes + sum(map(len, columns)), codes)
        columns.append(column.texts)
    return Column(codes, pa.concat_arrays(columns))


def _with_logged_queries(
    scan: Scan, codes: np.ndarray, parts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For formats with the query in a field of its own: one code for each target and query."""
    query_codes, queries = distinct(scan.data, scan.of(Field.QUERY))
    queries[1:, 0] += scan.data[queries[1:, 0]] == ord("?")
    pairs = pa.array(np.append(0, codes * len(queries) + query_codes)).dictionary_encode()
    target, query = np.divmod(np.asarray(pairs.dictionary), len(queries))
    parts = parts.take(target, axis=1)
    absent = _is_empty(parts[QUERY])
    parts[QUERY][absent] = queries[query[absent]]
    return np.asarray(pairs.indices)[1:].astype(np.intp), parts


def _texts(scan: Scan, spans: np.ndarray) -> pa.Array:
    texts = scan.decode(spans)
    # CloudFront encodes the URL's own percent signs once more.
    return pc.replace_substring(texts, "%25", "%") if scan.dialect == "cloudfront" else texts


def _column(scan: Scan, spans: np.ndarray) -> Column:
    codes, firsts = distinct(scan.data, spans)
    return Column(codes, _texts(scan, firsts))


def _hosts(scan: Scan, spans: np.ndarray, rules: Rules) -> Column:
    """In lower case and without ports. An address might be a visitor's, so it is hidden."""
    hosts = scan.column(spans)
    bare = pc.replace_substring_regex(pc.ascii_lower(hosts.texts), r"\.?:[0-9]*$|\.$", "")
    own = pa.array(
        [f"[{host}]" if ":" in host else host for host in rules.address_hosts], pa.string()
    )
    is_address = pc.match_substring_regex(bare, r"^[0-9.]+$|[:,\[]")
    hidden = pc.and_not(is_address, pc.is_in(bare, own))
    return Column(hosts.codes, pc.if_else(hidden, HIDDEN_ADDRESS, bare))


def _kept(queries: pa.Array, kept_pair: str) -> pa.Array:
    pairs = pc.split_pattern(queries, "&")
    keep = np.asarray(pc.match_substring_regex(pairs.values, f"^{kept_pair}$"))
    offsets = offsets_of(keep)[np.asarray(pairs.offsets)].astype(np.int32)
    return pc.binary_join(pa.ListArray.from_arrays(offsets, pairs.values.filter(keep)), "&")


def _query_flags(queries: pa.Array, kept: pa.Array) -> np.ndarray:
    flags = np.where(np.asarray(pc.not_equal(queries, kept)), Flag.HAD_QUERY, 0).astype(np.int32)
    telling = np.flatnonzero(pc.match_substring_regex(queries, "|".join(QUERY_FLAGS.values())))
    for flag, pattern in QUERY_FLAGS.items() if len(telling) else ():
        found = pc.match_substring_regex(queries.take(telling), f"(?:^|&)(?:{pattern})")
        flags[telling[np.asarray(found)]] |= flag
    return flags


def _is_empty(spans: np.ndarray) -> np.ndarray:
    return spans[:, 0] == spans[:, 1]


def _rooted(paths: pa.Array, parts: np.ndarray) -> pa.Array:
    return pc.if_else(_is_empty(parts[PATH]), "/", paths)


def _joined(paths: pa.Array, queries: pa.Array) -> pa.Array:
    marks = pc.if_else(pc.equal(queries, EMPTY), EMPTY, "?")
    return pc.binary_join_element_wise(paths, marks, queries, EMPTY)
