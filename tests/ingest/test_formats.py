import json
from datetime import UTC, datetime

import pytest

from footpath.algorithms.requests import Flag
from footpath.errors import FootpathError
from footpath.ingest.formats.known import layouts
from tests.ingest import writers
from tests.ingest.parsing import one, read
from tests.ingest.writers import COMPRESSORS, WRITERS, Hit, log_of
from tests.logs import BROWSER, NOON, line

AT = int(NOON.timestamp())
ROBOT = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"
HITS = [
    Hit("/", AT),
    Hit("/caf%C3%A9/?p=12&secret=1", AT + 1, "2001:db8::1", referrer="https://example.com/?x=1"),
    Hit("/form", AT + 86_400, "198.51.100.9", "POST", 302, agent=ROBOT),
]


def kept(request, without=()):
    return {k: v for k, v in vars(request).items() if k not in ("flags", "position", *without)}


@pytest.mark.parametrize("writer", WRITERS)
def test_every_format_yields_the_same_requests(writer):
    hits = [hit._replace(client=f"[{hit.client}]") if ":" in hit.client else hit for hit in HITS]
    balanced = writer in (writers.elb, writers.alb)
    requests, _ = read(log_of(hits if balanced else HITS, writer))
    without = ("host", "referrer") if balanced else ("host",)
    expected, _ = read(log_of(HITS))
    assert [kept(r, without) for r in requests] == [kept(r, without) for r in expected]
    assert [r.url for r in requests] == ["/", "/caf%C3%A9/?p=12", "/form"]
    hostless = (writers.combined, writers.nginx, writers.iis, writers.nginx_json)
    assert {r.host for r in requests} == {"" if writer in hostless else "example.com"}
    assert all(Flag.AGENT_LOGGED in r.flags for r in requests)
    assert all((Flag.REFERRER_LOGGED in r.flags) != balanced for r in requests)


def test_common_logs_neither_agent_nor_referrer():
    request = one(line("/a", agent=None))
    assert (request.url, request.at, request.status, request.agent) == ("/a", AT, 200, "")
    assert request.flags == Flag(0)


def test_the_format_may_change_within_a_file():
    lines = [writer(Hit(f"/{n}")) for n, writer in enumerate((writers.vhost, writers.caddy))]
    requests, _ = read([*lines, line("/2", agent=None), line("/3")])
    assert [r.url for r in requests] == ["/0", "/1", "/2", "/3"]
    assert len({r.client for r in requests}) == 1


def test_w3c_fields_may_change_within_a_file():
    requests, reasons = read(
        [
            "\ufeff#Fields: date time c-ip cs-method cs-uri-stem sc-status",
            "2026-03-02 12:00:00 203.0.113.1 GET /a 200",
            "#Date: 2026-03-02 12:00:01",
            "#Fields: sc-status cs-uri-stem cs-uri-query time date cs(User-Agent) c-ip",
            "404 /b p=2&x=y 12:00:01 2026-03-02 A+B+(+http://b.example) 203.0.113.1",
            "404 /cut",
        ],
        timezone="Asia/Tokyo",
    )
    assert [(r.url, r.status, r.at, r.method, r.agent) for r in requests] == [
        ("/a", 200, AT, "GET", ""),
        ("/b?p=2", 404, AT + 1, "GET", "A B (+http://b.example)"),
    ]
    assert reasons[-1].startswith("does not fit")


def test_a_time_without_an_offset_is_the_sites():
    fields = "#Fields: date-local time-local c-ip cs-uri-stem sc-status"
    requests, _ = read(
        [fields, "2026-03-02 21:00:00.363 203.0.113.1 /a 200"], timezone="Asia/Tokyo"
    )
    assert requests[0].at == AT


def test_s3_may_leave_out_the_quotes_around_a_dash():
    assert vars(one(writers.s3(Hit()).replace('"-"', "-"))) == vars(one(writers.s3(Hit())))


def test_cloudfront_encodes_twice():
    log = log_of([Hit("/a%C3%A9", agent="AGENT")], writers.cloudfront)
    assert b"/a%25C3%25A9" in log
    request = one(log.replace(b"AGENT", b"A%2520%255BB%255D"))
    assert (request.url, request.agent) == ("/a%C3%A9", "A [B]")


@pytest.mark.parametrize(
    "time",
    [AT, AT + 0.5, AT * 1000, AT * 10**6, AT * 10**9, f"{AT}.123", "2026-03-02T17:30:00+05:30"],
)
def test_json_times(time):
    entry = {"time": time, "remote_addr": "203.0.113.1", "uri": "/a", "args": "p=1", "status": 200}
    request = one(json.dumps(entry))
    assert (request.at, request.url) == (AT, "/a?p=1")


def test_lines_that_are_no_requests_are_skipped():
    tcp = (
        "2026-03-02T12:00:00.945958Z lb 203.0.113.1:2817 10.0.0.1:80 0.001 0.000 0.000 - - 82 305 "
        '"- - - " "-" - -'
    )
    message = '{"level":"info","ts":1772452800.1,"msg":"serving initial configuration"}'
    assert read([tcp, message])[1] == ["not an HTTP request"] * 2


def test_broken_json_costs_only_its_own_line():
    whole = writers.caddy(Hit("/a"))
    broken = [whole[:cut] for cut in range(1, len(whole))]
    broken += [start + whole for start in broken[::7]] + ["{" * 99 + "}" * 99]
    requests, _ = read([*broken, whole])
    assert [r.url for r in requests] == ["/a"]


TIME = "02/Mar/2026:12:00:00 +0000"
COMBINED = line("/a?p=1", referrer="https://example.com/")
APACHE = r"%h %l %u %t \"%r\" %>s %b \"%{Referer}i\" \"%{User-agent}i\""


@pytest.mark.parametrize(
    ("format", "logged"),
    [
        (f'LogFormat "{APACHE}" combined', COMBINED),
        (f'"{APACHE}" combined', COMBINED),
        (f'"{APACHE}"', COMBINED),
        (APACHE, COMBINED),
        (APACHE.replace("\\", ""), COMBINED),
        (f'CustomLog logs/access_log "%v:%p {APACHE} %D"', f"example.com:443 {COMBINED} 17"),
        (
            """log_format  main  '$remote_addr - $remote_user [$time_local] "$request" '
                                 '$status $body_bytes_sent "$http_referer" '
                                 '"$http_user_agent"';""",
            COMBINED,
        ),
        (
            r"%{%Y-%m-%d %H:%M:%S}t.%{msec_frac}t %{%z}t"
            r"\t%a\t%m\t%U%q\t%{User-Agent}i\t%s\t%{Referer}i",
            f"2026-03-02 13:00:00.123 +0100\t203.0.113.1\tGET\t/a?p=1\t{BROWSER}\t200\thttps://example.com/",
        ),
        (
            '%{sec}t|%h|"%m %U%q %H"|%>s|%{Referer}i|%{User-Agent}i',
            f'{AT}|203.0.113.1|"GET /a?p=1 HTTP/2"|200|https://example.com/|{BROWSER}',
        ),
        (
            '"$time_local" $remote_addr $scheme://$host$request_uri $status '
            '$http_referer "$http_user_agent"',
            f'"{TIME}" 203.0.113.1 https://example.com/a?p=1 200 https://example.com/ "{BROWSER}"',
        ),
        (
            "$time_local to=$upstream_addr ${remote_addr} $uri$is_args$args $status "
            "$http_referer $http_user_agent",
            f"{TIME} to=10.0.0.1:80, 10.0.0.2:80 203.0.113.1 /a?p=1 200 "
            f"https://example.com/ {BROWSER}",
        ),
        (
            """log_format j escape=json '{"t":"$time_iso8601","a":"$remote_addr","s":$status,'
                '"r":"$request","f":"$http_referer","u":"$http_user_agent"}';""",
            '{"t":"2026-03-02T12:00:00+00:00","a":"203.0.113.1","s":200,"r":"GET /a?p=1 HTTP/1.1",'
            f'"f":"https://example.com/","u":"{BROWSER}"}}',
        ),
        ("Combined", COMBINED),
    ],
)
def test_a_format_pasted_as_it_stands(format, logged):
    assert kept(one(logged, format=format), ["host"]) == kept(one(COMBINED), ["host"])


@pytest.mark.parametrize(
    ("format", "message"),
    [
        ("combnied", "is not a log format"),
        ('%h "%r" %>s', "lacks the time"),
        ("$time_local $request", "lacks the client's address and the status"),
        ('%h %{%m/%d/%y %H:%M}t "%r" %s', "cannot read times such as 10/13/26 14:15"),
        ('%h%u %t "%r" %s', "nothing between"),
    ],
)
def test_a_format_that_cannot_work_says_why(format, message):
    with pytest.raises(FootpathError, match=message):
        layouts(format)


@pytest.mark.parametrize("compress", COMPRESSORS.values())
def test_compression_is_recognised_by_content_also_when_concatenated(compress):
    requests, _ = read(compress(log_of(HITS[:1])) + compress(log_of(HITS[1:])))
    assert requests == read(log_of(HITS))[0]


SAMPLES = {
    "alb": ("2020-01-01 00:55:04", "/path/index.html", 200, "www.example.com"),
    "amazon_cloudfront_web": ("2014-05-23 01:13:11", "/view/my/file.html", 200, "example.com"),
    "caddy_json": ("2023-12-23 23:17:54", "/beta/", 200, "example.com"),
    "common": ("2012-02-10 21:42:07", "/", 301, ""),
    "common_complete": ("2012-02-10 21:42:07", "/", 301, "www.example.com"),
    "common_vhost": ("2012-02-10 21:42:07", "/", 301, "www.example.com"),
    "elb": ("2015-05-13 23:39:43", "/path/index.html", 200, "www.example.com"),
    "iis": ("2012-04-01 00:00:13", "/foo/bar", 200, "example.com"),
    "iis_custom": ("2012-08-15 17:00:00", "/Products/theProduct", 200, "xzy.example.com"),
    "ncsa_extended": ("2012-02-10 21:42:07", "/", 301, ""),
    "nginx_json": ("2013-10-10 14:52:00", "/piwik.php", 200, "www.piwik.org"),
    "s3": ("2012-02-10 21:42:07", "/index", 200, "www.example.com"),
    "traefik_json": ("2023-08-11 11:39:21", "/my/app/auth?id=1234", 200, "localhost"),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_the_first_request_of_each_real_sample(shared, name):
    first = read((shared / f"formats/{name}.log").read_bytes())[0][0]
    at = f"{datetime.fromtimestamp(first.at, UTC):%Y-%m-%d %H:%M:%S}"
    assert (at, first.url, first.status, first.host) == SAMPLES[name]
