"""What servers call each field: nginx variables, W3C fields and JSON keys, in one vocabulary."""

import re
from collections.abc import Sequence

from footpath.algorithms.parsing.fields import Field


def _request_header(*headers: str) -> str:
    """As nginx, W3C, Traefik, Caddy, Cloudflare and hand-made JSON name these headers."""
    prefixes = ("http_", "cs_", "request_", "request.headers.", "RequestHeaders.", "")
    return " ".join(prefix + header for header in headers for prefix in prefixes)


# Where a line has several names for a field, the first listed wins.
NAMES = {
    Field.ADDRESS: """remote_addr c-ip request.client_ip request.remote_ip request.remote_addr
        ClientHost ClientIP ClientAddr remote_ip remote_address remote_host ip client remote""",
    Field.FORWARDED: _request_header("X-Forwarded-For")
    + " proxy_add_x_forwarded_for forwarded_for x_forward_for xff",
    Field.CDN_CLIENT: _request_header(
        "CF-Connecting-IP", "True-Client-IP", "Fastly-Client-IP", "X-Azure-ClientIP", "X-Real-IP"
    )
    + " proxy_protocol_addr OriginalIP",
    Field.SERVER: "server_addr s-ip",
    Field.LOGIN: "remote_user cs-username ClientUsername user_id user username login",
    Field.COOKIES: _request_header("Cookie"),
    Field.TIME: """StartUTC StartLocal EdgeStartTimestamp time_iso8601 time_local ts @timestamp
        timestamp msec datetime time time-utc EdgeEndTimestamp""",
    Field.DATE: "date date-utc date-local",
    Field.REQUEST: "request request_line",
    Field.METHOD: "request_method cs-method ClientRequestMethod method http_method verb",
    Field.TARGET: """request_uri ClientRequestURI RequestPath cs-uri-stem cs-uri ClientRequestPath
        request_url uri url path document_uri""",
    Field.QUERY: "args query_string cs-uri-query request_query query",
    Field.STATUS: """status sc-status DownstreamStatus EdgeResponseStatus status_code
        response_status response_code http_status""",
    Field.HOST: """x-host-header host http_host cs-host RequestHost ClientRequestHost vhost
        virtual_host server_name domain""",
    Field.BUCKET: "bucket",
    Field.REFERRER: _request_header("Referer", "Referrer") + " ClientRequestReferer",
    Field.AGENT: _request_header("User-Agent") + " ClientRequestUserAgent agent ua",
    Field.ALL_HEADERS: "request.proto",
    Field.PURPOSE: _request_header("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz"),
    Field.ROUTER: _request_header("RSC", "X-Nextjs-Data"),
    Field.ROUTER_PREFETCH: _request_header("Next-Router-Prefetch", "X-Middleware-Prefetch"),
    Field.DESTINATION: _request_header("Sec-Fetch-Dest"),
    Field.CONTENT_TYPE: """sent_http_content_type sc-content-type resp_headers.Content-Type
        downstream_Content-Type EdgeResponseContentType upstream_http_content_type""",
}


def folded(name: str) -> str:
    """`cs(User-Agent)` and `cs_user_agent` are one name."""
    return re.sub("[^a-z0-9]", "", name.lower())


VOCABULARY = [(name, field) for field, names in NAMES.items() for name in names.split()]
_RANKED = {folded(name): (field, rank) for rank, (name, field) in enumerate(VOCABULARY)}


def field_named(name: str) -> Field:
    return _RANKED.get(folded(name), (Field.NONE, 0))[0]


def identity_names(id_field: str | None) -> list[str]:
    """The names under which a format may log `clients.id_field`, as a field of its own."""
    if not id_field:
        return []
    return [*_request_header(id_field).split(), f"cookie_{id_field}", f"cookies.{id_field}"]


def assign(names: Sequence[str], id_field: str | None) -> list[Field]:
    """The field that each of a format's names fills; each field goes to its best name."""
    fields = [Field.NONE] * len(names)
    identities = set(map(folded, identity_names(id_field)))
    known = [
        (_RANKED[folded(name)], place) for place, name in enumerate(names) if field_named(name)
    ]
    known += [
        ((Field.IDENTITY, 0), p) for p, name in enumerate(names) if folded(name) in identities
    ]
    for (field, _), place in sorted(known):
        if field not in fields and fields[place] == Field.NONE:
            fields[place] = field
    return fields


def missing(fields: Sequence[Field]) -> str | None:
    """What a format lacks, of the fields that no request can do without."""
    needed = {
        "the client's address": {Field.ADDRESS, Field.FORWARDED, Field.CDN_CLIENT},
        "the time": {Field.TIME},
        "the request": {Field.REQUEST, Field.TARGET},
        "the status": {Field.STATUS},
    }
    return (
        " and ".join(what for what, any_of in needed.items() if any_of.isdisjoint(fields)) or None
    )
