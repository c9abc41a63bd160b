import gzip
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from footpath.algorithms.parsing.fields import LONGEST_LINE
from footpath.algorithms.requests import Flag
from tests.ingest.parsing import one, read
from tests.ingest.writers import WRITERS, Hit, log_of
from tests.logs import BROWSER, NOON, line

AT = int(NOON.timestamp())
GOOD = line("/good").encode() + b"\n"


def with_request(request, rest='200 5 "-" "A"'):
    return f'203.0.113.1 - - [02/Mar/2026:12:00:00 +0000] "{request}" {rest}'


@pytest.mark.parametrize(
    ("request_line", "method", "url"),
    [
        ("GET /a", "GET", "/a"),
        ("GET /a b.html HTTP/1.0", "GET", "/a b.html"),
        ("GET /a b.html", "GET", "/a b.html"),
        ("GET  /a   HTTP/V1.0", "GET", "/a"),
        ("GET http://user:secret@example.com:80/a?x=1 HTTP/1.1", "GET", "/a"),
        ("GET https://example.com HTTP/1.1", "GET", "/"),
        ("GET //a//b HTTP/1.1", "GET", "//a//b"),
        ("GET /go/http://example.org/a HTTP/1.1", "GET", "/go/http://example.org/a"),
        ("GET /a;jsessionid=F00?p=1#top HTTP/1.1", "GET", "/a?p=1"),
        ("GET /a;b HTTP/1.1", "GET", "/a;b"),
        (r"GET /a\"b\" 404 HTTP/1.1", "GET", '/a"b" 404'),
        (r"GET /a\x22b\\ HTTP/1.1", "GET", '/a"b\\'),
        ('GET /a" HTTP/1.0', "GET", '/a"'),
        (r"GET /caf\xc3\xa9\xff\x00\n HTTP/1.1", "GET", "/café%FF%00%0A"),
        ("GET /" + "x" * 8192 + " HTTP/1.1", "GET", "/" + "x" * 8192),
        ("PROPFIND /a HTTP/1.1", "OTHER", "/a"),
        ("OPTIONS * HTTP/1.0", "OPTIONS", "*"),
        ("CONNECT example.org:443 HTTP/1.1", "CONNECT", ""),
        ("-", "OTHER", ""),
        ("", "OTHER", ""),
        (r"\x16\x03\x01\x02\x00/secret \xfc", "OTHER", ""),
    ],
    ids=lambda value: value[:30],
)
def test_request_lines(request_line, method, url):
    request = one(with_request(request_line))
    assert (request.method, request.url, request.status, request.agent) == (method, url, 200, "A")


@pytest.mark.parametrize(
    ("rest", "referrer", "agent"),
    [
        ("200 -", "", ""),
        ("200 5 0.003 upstream", "", ""),
        ('200 - "-" "-"', "", ""),
        ('200 5 "" ""', "", ""),
        ('200 5 "-" "A"\t0.1', "", "A"),
        ('200 5 1250 "http://a.example/b" "A"', "http://a.example/b", "A"),
        ('200 5 "A" "http://a.example/b?token=1"', "", "http://a.example/b"),
        ('200 5 "-" "198.51.100.7, 2001:db8::1"', "", ""),
        ('200 5 "http://a.example/b"', "http://a.example/b", ""),
        (
            r'200 5 "http://a.example/\"b\"" "A \"B\" \x22C\x22 \\"',
            'http://a.example/"b"',
            'A "B" "C" \\',
        ),
        (
            '200 5 "HTTPS://u:p@A.example:8443?q=x#y" "A" "-" rt=0.1 "more"',
            "https://a.example/",
            "A",
        ),
        ('200 5 "android-app://com.slack" "A"', "android-app://com.slack/", "A"),
        ('200 5 "http://198.51.100.7/a" "A"', "http://address.invalid/a", "A"),
        ('200 5 "file:///C:/Users/alice/a.html" "A"', "", "A"),
        ('200 5 "alice was here" "A"', "", "A"),
    ],
)
def test_what_follows_the_request(rest, referrer, agent):
    request = one(with_request("GET /a HTTP/1.1", rest))
    assert (request.url, request.referrer, request.agent) == ("/a", referrer, agent)


@pytest.mark.parametrize("names", ["- alice", "- alice smith", "- a [b] c", "ident alice"])
def test_logins(names):
    request = one(line("/a").replace("- -", names))
    assert (request.url, request.at, request.host) == ("/a", AT, "")
    assert request.visitor == one(line()).visitor
    assert Flag.HAD_LOGIN in request.flags


def test_an_empty_login_is_none():
    assert Flag.HAD_LOGIN not in one(line().replace("- -", '- ""')).flags


def test_bytes_that_are_not_utf8():
    request = one(line("/X", agent="X é").encode().replace(b"X", b"\xe9\x00") + b"\n")
    assert (request.url, request.agent) == ("/%E9%00", "%E9%00 é")


def test_offsets_may_change_and_have_minutes():
    times = ("12:00:00 +0000", "17:30:00 +0530", "08:30:00 -0330", "13:00:00 +01:00")
    requests, _ = read([line().replace("12:00:00 +0000", time) for time in times])
    assert [request.at for request in requests] == [AT] * 4


@pytest.mark.parametrize(
    ("log", "reasons"),
    [
        (b"\xef\xbb\xbf" + GOOD + GOOD, ["", ""]),
        (GOOD.replace(b"\n", b"\r\n") * 2, ["", ""]),
        (b"\n" + GOOD + b" \t\r\n" + GOOD, ["blank", "", "blank", ""]),
        (b"\0" * 3_000_000 + GOOD + b"\0" + GOOD + b"\0" * 9, ["", ""]),
        (
            GOOD + GOOD[:50] + b"\0" * 99 + GOOD,
            ["", "does not fit the format, or is cut short", ""],
        ),
        ((GOOD * 2).decode().encode("utf-16"), ["", ""]),
    ],
    ids=["mark", "crlf", "blank", "nuls", "nuls in a line", "utf-16"],
)
def test_what_lies_between_lines(log, reasons):
    requests, found = read(log)
    assert found == reasons
    assert [(r.url, r.agent, r.visitor) for r in requests] == [
        ("/good", BROWSER, one(GOOD).visitor)
    ] * 2


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (line().replace("02/Mar", "30/Feb"), "unreadable time"),
        (line().replace("Mar", "Mxr"), "unreadable time"),
        (line().replace(":12:", ":25:"), "unreadable time"),
        (line().replace("2026", "9999"), "unreadable time"),
        (line(status="2x0"), "unreadable status"),
        (line()[:-9], "does not fit the format, or is cut short"),
        (line()[:55] + line(), "does not fit the format, or is cut short"),
        (line()[:-9] + line(), "does not fit the format, or is cut short"),
        (line("/" + "x" * LONGEST_LINE), "longer than 1 MiB"),
    ],
    ids=lambda value: value[:70],
)
def test_a_bad_line_is_rejected_with_its_reason(bad, reason):
    assert read([line(), bad, line()])[1] == ["", reason, ""]


@pytest.mark.parametrize("writer", WRITERS)
def test_a_line_that_runs_into_the_next_leaks_no_address(writer):
    *header, whole = log_of([Hit("/a", referrer="http://a.example/")], writer).splitlines(True)
    spliced = [whole[:cut] + whole for cut in range(1, len(whole) - 1)]
    requests, _ = read(b"".join([*header, whole, *spliced]))
    assert not [r for r in requests if Hit().client in r.url + r.referrer + r.agent + r.host]


def test_an_endless_line_takes_little_memory():
    log = gzip.compress(GOOD) + gzip.compress(b"x" * (1 << 22)) * 50 + gzip.compress(b"\n" + GOOD)
    tracemalloc.start()
    reasons = read(log)[1]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert reasons == ["", "longer than 1 MiB", ""]
    assert peak < 60_000_000


@given(st.sampled_from(WRITERS), st.data())
def test_a_damaged_line_never_costs_another(writer, data):
    good = log_of([Hit("/good")], writer)
    damaged = bytearray(writer(Hit("/a?p=1", referrer="http://a.example/")).encode())
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(damaged)))
        patch = st.lists(st.sampled_from(b' "\\[]{}:,-/%xu0\t\xff\xc3'), max_size=4)
        damaged[start : start + data.draw(st.integers(0, 40))] = data.draw(patch)
    requests, reasons = read(good + bytes(damaged) + b"\n" + good)
    assert len(reasons) == 2 * good.count(b"\n") + 1
    assert vars(requests[0]) | {"position": 0} == vars(requests[-1]) | {"position": 0}
    assert requests[0].url == "/good"
