from datetime import UTC, datetime, timedelta

import pytest

from footpath.algorithms.requests import Flag
from tests.ingest.parsing import one
from tests.logs import line

ALWAYS = Flag.AGENT_LOGGED | Flag.REFERRER_LOGGED
FORMAT = (
    '%h %l %u %t "%r" %s %b "%{Referer}i" "%{User-Agent}i" "%{Sec-Purpose}i" "%{Sec-Fetch-Dest}i" '
    '"%{Next-Router-Prefetch}i" "%{Content-Type}o"'
)


@pytest.mark.parametrize(
    ("logged", "stored", "flags"),
    [
        ("/?p=12", "/?p=12", Flag(0)),
        ("/index.php?page=about&utm_source=x", "/index.php?page=about", Flag.HAD_QUERY),
        ("/?option=com_content&id=7:news", "/?option=com_content&id=7:news", Flag(0)),
        ("/?q=node/7", "/?q=node/7", Flag(0)),
        ("/?q=shoes&p=shoes&id=9f86d081&xp=1", "/", Flag.HAD_QUERY),
        ("/?title=a+phrase&page=a%40b.example&view=a%20b", "/", Flag.HAD_QUERY),
        ("/?page=a;sid=1&route=%2Fa%3Ftoken%3D1", "/", Flag.HAD_QUERY),
        ("/a?", "/a", Flag(0)),
        ("/a?_rsc=1x2", "/a", Flag.HAD_QUERY | Flag.ROUTER),
        ("/_next/data/b/a.json", "/_next/data/b/a.json", Flag.ROUTER),
        ("/a?x=1&gclid=E", "/a", Flag.HAD_QUERY | Flag.PAID),
        ("/a?utm_medium=CPC", "/a", Flag.HAD_QUERY | Flag.PAID),
        ("/a?utm_source=chatgpt.com", "/a", Flag.HAD_QUERY | Flag.ASSISTANT),
        ("/a?not_rsc=1", "/a", Flag.HAD_QUERY),
    ],
)
def test_a_query_is_judged_and_then_dropped(logged, stored, flags):
    request = one(line(logged, referrer=f"https://example.com{logged}"))
    assert (request.url, request.flags) == (stored, ALWAYS | flags)
    assert request.referrer == f"https://example.com{stored}"


def test_allowed_keys_keep_any_value():
    url = "/?q=a+b&secret=1&f%5Bsize%5D=9&print&p=1"
    request = one(line(url), pages={"keep_query": ["q", "f[size]", "print"]})
    assert request.url == "/?q=a+b&f%5Bsize%5D=9&print&p=1"


@pytest.mark.parametrize(
    ("url", "headers", "flags"),
    [
        ("/a", '"-" "-" "-" "-"', Flag(0)),
        ("/a", '"-" "document" "-" "-"', Flag.DOCUMENT),
        ("/a", '"prefetch;prerender" "document" "-" "-"', Flag.DOCUMENT | Flag.PREFETCH),
        ("/a", '"-" "image" "-" "text/html"', Flag.NOT_DOCUMENT),
        ("/a", '"-" "empty" "-" "-"', Flag.NOT_DOCUMENT),
        ("/a", '"-" "empty" "-" "text/html; charset=utf-8"', Flag.DOCUMENT),
        ("/a", '"-" "-" "-" "application/json"', Flag.NOT_DOCUMENT),
        ("/a?_rsc=1", '"-" "empty" "1" "-"', Flag.HAD_QUERY | Flag.ROUTER | Flag.PREFETCH),
    ],
)
def test_headers(url, headers, flags):
    assert one(f"{line(url)} {headers}", format=FORMAT).flags == ALWAYS | flags


def test_a_time_in_the_future():
    assert one(line(at=datetime.now(UTC) + timedelta(hours=2))).flags == ALWAYS | Flag.AHEAD
