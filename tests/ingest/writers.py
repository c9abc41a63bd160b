"""Writes one request in each log format, as its maker documents it."""

import bz2
import gzip
import json
import lzma
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import quote

import pyarrow as pa

from tests.logs import BROWSER, NOON

COMPRESSORS = {
    "gzip": lambda data: gzip.compress(data, 3),
    "bzip2": lambda data: bz2.compress(data, 1),
    "xz": lambda data: lzma.compress(data, preset=0),
    "zstd": lambda data: pa.compress(data, "zstd", asbytes=True),
}


class Hit(NamedTuple):
    url: str = "/"
    at: int = int(NOON.timestamp())
    client: str = "203.0.113.1"
    method: str = "GET"
    status: int = 200
    referrer: str = "-"
    agent: str = BROWSER
    host: str = "example.com"

    def time(self, pattern="%Y-%m-%dT%H:%M:%S.123456Z"):
        return datetime.fromtimestamp(self.at, UTC).strftime(pattern)

    @property
    def clf_time(self):
        return self.time("[%d/%b/%Y:%H:%M:%S +0000]")

    @property
    def path_and_query(self):
        path, _, query = self.url.partition("?")
        return path, query or "-"


def combined(hit):
    return (
        f'{hit.client} - - {hit.clf_time} "{hit.method} {hit.url} HTTP/1.1" {hit.status} 512 '
        f'"{hit.referrer}" "{hit.agent}"'
    )


def vhost(hit):
    return f"{hit.host}:443 {combined(hit)}"


def nginx(hit):
    return f'{combined(hit._replace(client="10.0.0.7"))} "{hit.client}"'


def iis(hit):
    path, query = hit.path_and_query
    return (
        f"{hit.time('%Y-%m-%d %H:%M:%S')} 10.0.0.2 {hit.method} {path} {query} 443 - {hit.client} "
        f"{hit.agent.replace(' ', '+')} {hit.referrer} {hit.status} 0 0 15"
    )


def cloudfront(hit):
    path, query = hit.path_and_query
    fields = (
        *hit.time("%Y-%m-%d %H:%M:%S").split(),
        *("FRA2", "512", hit.client, hit.method, "d1.cloudfront.net", path, str(hit.status)),
        *(hit.referrer, hit.agent.replace(" ", "%20"), query, "-", "Hit", "R=", hit.host, "https"),
    )
    return "\t".join(field if "%20" in field else field.replace("%", "%25") for field in fields)


def elb(hit):
    return (
        f"{hit.time()} balancer {hit.client}:2817 10.0.0.1:80 0.001 0.048 0.000 {hit.status} "
        f'{hit.status} 0 512 "{hit.method} https://{hit.host}:443{hit.url} HTTP/1.1" '
        f'"{hit.agent}" ECDHE-RSA-AES128-GCM-SHA256 TLSv1.2'
    )


def alb(hit):
    return f'h2 {elb(hit)} arn:aws:targets/1 "Root=1-5" "{hit.host}" "-" 0 {hit.time()} "forward"'


def s3(hit):
    return (
        f"79a59df900b949e5 {hit.host} {hit.clf_time} {hit.client} - 3E57427F WEBSITE.GET.OBJECT "
        f'{quote(hit.url[1:]) or "-"} "{hit.method} {hit.url} HTTP/1.1" {hit.status} - 512 512 7 6 '
        f'"{hit.referrer}" "{hit.agent}" - s9lzHYrF= - - - {hit.host} -'
    )


def caddy(hit):
    headers = {"Accept": ["*/*"], "User-Agent": [hit.agent], "Referer": [hit.referrer]}
    request = {"remote_ip": hit.client, "remote_port": "4100", "proto": "HTTP/2.0"}
    request |= {"method": hit.method, "host": hit.host, "uri": hit.url}
    request["headers"] = {name: values for name, values in headers.items() if values != ["-"]}
    request["tls"] = {"resumed": False, "server_name": hit.host}
    line = {"level": "info", "ts": hit.at + 0.25, "msg": "handled request", "request": request}
    line |= {"user_id": "", "size": 512, "status": hit.status}
    return json.dumps(line | {"resp_headers": {"Server": ["Caddy"]}}, separators=(",", ":"))


def traefik(hit):
    line = {"ClientAddr": "10.0.0.7:4100", "ClientHost": hit.client, "ClientUsername": "-"}
    line |= {"DownstreamStatus": hit.status, "OriginStatus": 0, "RequestHost": hit.host}
    line |= {"RequestMethod": hit.method, "RequestPath": hit.url, "ServiceURL": {"Host": "app"}}
    line |= {"StartUTC": hit.time(), "request_Referer": hit.referrer}
    line |= {"request_User-Agent": hit.agent, "time": "2030-01-01T00:00:00Z"}
    return json.dumps(line, separators=(",", ":")).replace("&", "\\u0026")


def nginx_json(hit):
    line = {"time_local": hit.clf_time[1:-1], "remote_addr": hit.client, "remote_user": ""}
    line |= {"request": f"{hit.method} {hit.url} HTTP/1.1", "status": str(hit.status)}
    return json.dumps(line | {"http_referer": hit.referrer, "http_user_agent": hit.agent})


def cloudflare(hit):
    line = {"ClientIP": hit.client, "ClientRequestHost": hit.host}
    line |= {"ClientRequestMethod": hit.method, "ClientRequestURI": hit.url}
    line |= {"ClientRequestReferer": hit.referrer, "ClientRequestUserAgent": hit.agent}
    line |= {"EdgeResponseStatus": hit.status, "EdgeStartTimestamp": hit.at * 10**9 + 5}
    return json.dumps(line, separators=(",", ":"))


WRITERS = (combined, vhost, nginx, iis, cloudfront, elb, alb, s3)
WRITERS += (caddy, traefik, nginx_json, cloudflare)
HEADERS = {
    iis: "#Software: Microsoft Internet Information Services 10.0\n#Fields: date time s-ip "
    "cs-method cs-uri-stem cs-uri-query s-port cs-username c-ip cs(User-Agent) cs(Referer) "
    "sc-status sc-substatus sc-win32-status time-taken\n",
    cloudfront: "#Version: 1.0\n#Fields: date time x-edge-location sc-bytes c-ip cs-method "
    "cs(Host) cs-uri-stem sc-status cs(Referer) cs(User-Agent) cs-uri-query cs(Cookie) "
    "x-edge-result-type x-edge-request-id x-host-header cs-protocol\n",
}


def log_of(hits, writer=combined):
    return (HEADERS.get(writer, "") + "".join(f"{writer(hit)}\n" for hit in hits)).encode()
