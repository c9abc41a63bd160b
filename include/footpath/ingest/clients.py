"""Who made each request. Addresses, logins and ids leave here only as keyed hashes."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
import pyarrow.compute as pc

from footpath.algorithms.hashing import span_ids, text_ids
from footpath.algorithms.parsing.addresses import Networks, first_untrusted
from footpath.algorithms.parsing.fields import Field
from footpath.algorithms.parsing.interning import decode, distinct
from footpath.algorithms.requests import Flag
from footpath.ingest.formats.names import field_named
from footpath.ingest.formats.scan import Scan
from footpath.ingest.rules import Rules

LOOPBACK = Networks.of(["127.0.0.0/8", "::1/128"])
IPV4 = Networks.of(["0.0.0.0/0"])
# In the order of belief: a proxy appends to forwarded-for, but may pass the others on unchecked.
SOURCES = (Field.ADDRESS, Field.FORWARDED, Field.CDN_CLIENT)


@dataclass
class Hops:
    """For each row, the hop nearest to the visitor that can be believed so far."""

    client: np.ndarray
    flags: np.ndarray
    is_address: np.ndarray


def client_of(address: str, key: bytes) -> int:
    """The `client` hash of an address or host name. For IPv6 it stands for the whole /64."""
    data = np.frombuffer(address.strip().encode(), np.uint8)
    spans = np.array([[0, len(data)]], np.int32)
    return int(_hops(data, spans, _trusted(()), key).client[0])


def clients(scan: Scan, rules: Rules, key: bytes) -> tuple[np.ndarray, np.ndarray]:
    """Each request's `client` hash, and the flags that tell of it."""
    trusted = _trusted(rules.trusted_proxies)
    nearest, *further = [field for field in SOURCES if field in scan.spans] or [Field.ADDRESS]
    found = _hops(scan.data, scan.of(nearest), trusted, key)
    for field in further:
        rows = np.flatnonzero(found.flags & Flag.FROM_PROXY)
        told = _hops(scan.data, scan.of(field)[rows], trusted, key)
        better = told.is_address & ((field == Field.FORWARDED) | (told.flags == 0))
        found.client[rows[better]] = told.client[better]
        found.flags[rows[better]] = told.flags[better]
    if Field.SERVER in scan.spans:
        server = _hops(scan.data, scan.of(Field.SERVER), trusted, key)
        found.flags[server.is_address & (server.client == found.client)] |= Flag.FROM_SELF
    if Field.LOGIN in scan.spans:
        found.flags[scan.column(scan.of(Field.LOGIN)).matches('[^"]')] |= Flag.HAD_LOGIN
    return found.client, found.flags


def identities(scan: Scan, id_field: str | None, key: bytes) -> np.ndarray:
    """The keyed hash of each request's `clients.id_field`; 0 where it has none."""
    if not id_field:
        return np.zeros(len(scan), np.int64)
    field = Field.IDENTITY if Field.IDENTITY in scan.spans else field_named(id_field)
    if field in scan.spans or Field.COOKIES not in scan.spans:
        column = scan.column(scan.of(field))
        texts = column.texts
    else:
        column = scan.column(scan.of(Field.COOKIES))
        name = re.escape(id_field.removeprefix("cookie_"))
        cookies = pc.extract_regex(column.texts, f"(?:^|;(?: |\\+|%20|%2520)*){name}=(?P<id>[^;]*)")
        texts = pc.struct_field(cookies, "id")
    # Apache writes an empty login as two quotes.
    return text_ids(pc.utf8_trim(texts, '"'), key)[column.codes]


@cache
def _trusted(networks: tuple[str, ...]) -> Networks:
    defaults = re.sub("#.*", "", files(__package__).joinpath("proxies.txt").read_text()).split()
    return Networks.of([*defaults, *networks])


def _hops(data: np.ndarray, spans: np.ndarray, trusted: Networks, key: bytes) -> Hops:
    codes, firsts = distinct(data, spans)
    addresses = first_untrusted(data, firsts, trusted)
    is_address = addresses != b""
    flags = np.where(trusted.hold(addresses), Flag.FROM_PROXY, 0).astype(np.int32)
    proxies = np.flatnonzero(flags)
    flags[proxies[LOOPBACK.hold(addresses[proxies])]] |= Flag.FROM_SELF
    starts = np.arange(len(addresses)) * 16
    ends = starts + np.where(IPV4.hold(addresses), 16, 8)
    hashes = span_ids(addresses.view(np.uint8), starts, ends, key)
    named = np.flatnonzero(~is_address)[1:]  # The first is the empty text.
    if len(named):
        names = pc.ascii_lower(decode(data, firsts[named], backslashes=False))
        hashes[named] = text_ids(names, key)
        local = np.asarray(pc.match_substring_regex(names, "^(localhost|unix:|@)"))
        flags[named[local]] = Flag.FROM_PROXY | Flag.FROM_SELF
    return Hops(hashes[codes], flags[codes], is_address[codes])
