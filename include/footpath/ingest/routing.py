"""Points out dropped query keys by which a site may choose its pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

PAGE = re.compile(r"(?i)(/[^./]*|\.(s?html?|php|aspx?|jsp|cfm|cgi|pl|do|action))$")
KEY = re.compile(r"[A-Za-z][\w.%\[\]-]{0,39}")
# Campaigns, searches, secrets and cache busters.
NOT_ROUTING = re.compile(
    r"(?i)utm_.*|mc_.*|.*clid|.*braid|gad_.*|ref|source|q|s|query|search|keywords?|v|ver|version"
    r"|.*(token|sess|nonce|passw|mail|redirect|cron|secret).*|sid|key|code|state|user.*|login"
)
# More requests than this with no value seen twice are tokens, not pages.
FEW = 20


class Candidate(NamedTuple):
    key: str
    requests: int
    values: int


def routing_candidates(views: Mapping[str, int], kept_pair: str) -> list[Candidate]:
    """From whole URLs with their requests: keys that take several values on one path."""
    seen: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for url, requests in views.items():
        path, _, query = url.partition("?")
        for pair in query.split("&") if PAGE.search(path) else ():
            key, _, value = pair.partition("=")
            if KEY.fullmatch(key) and not (
                NOT_ROUTING.fullmatch(key) or re.fullmatch(kept_pair, pair)
            ):
                seen[key, path][value] += requests
    by_key: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (key, _), values in seen.items():
        if len(values) > 1:
            by_key[key] += values
    found = [Candidate(key, values.total(), len(values)) for key, values in by_key.items()]
    likely = [each for each in found if each.requests <= FEW or each.values < each.requests]
    return sorted(likely, key=lambda each: -each.requests)
