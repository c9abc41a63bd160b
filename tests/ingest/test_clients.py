import json

import pytest

from footpath.algorithms.requests import Flag
from footpath.ingest.clients import client_of
from tests.ingest import writers
from tests.ingest.parsing import KEY, one, read
from tests.logs import line

VISITOR, OTHER, CLOUDFLARE, CLOUDFRONT = "203.0.113.1", "198.51.100.9", "104.16.0.1", "130.176.0.1"
COMBINED = (
    '$remote_addr - $remote_user [$time_local] "$request" $status $size "$http_referer" '
    '"$http_user_agent"'
)


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("2001:db8:1:2::1", "2001:0DB8:1:2:aaaa:bbbb:cccc:dddd", True),
        ("2001:db8:1:2::1", "2001:db8:1:3::1", False),
        (VISITOR, f"::ffff:{VISITOR}", True),
        (VISITOR, f"{VISITOR}:4100", True),
        ("2001:db8:1:2::1", "2001:db8:1:2::1:52817", True),
        ("2001:db8:1:2::1", "2001:db8:1:2:3:4:5:6:2817", True),
        (VISITOR, "203.0.113.2", False),
        ("Host.example.net", "host.example.net", True),
        ("a.example.net", "b.example.net", False),
    ],
)
def test_which_addresses_are_one_visitor(first, second, is_same):
    requests, _ = read([line(client=first), line(client=second)])
    assert (requests[0].visitor == requests[1].visitor) == is_same
    assert requests[0].client == client_of(first, KEY) != client_of(first, bytes(16))


def test_the_agent_tells_visitors_of_one_address_apart():
    first, second = one(line(agent="A")), one(line(agent="B"))
    assert first.client == second.client
    assert first.visitor != second.visitor


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("10.0.0.1", VISITOR, VISITOR),
        ("fd00::1", "2001:db8::1", "2001:db8::1"),
        (OTHER, VISITOR, OTHER),
        ("10.0.0.1", f"{OTHER}, {VISITOR}", VISITOR),
        ("127.0.0.1", f"{OTHER}, {VISITOR},{CLOUDFLARE}, 192.168.0.1", VISITOR),
        (CLOUDFRONT, f"unknown, {VISITOR}:4100", VISITOR),
        ("unix:", VISITOR, VISITOR),
        ("10.0.0.1", "-", "10.0.0.1"),
        ("10.0.0.1", f"{VISITOR}, junk", "10.0.0.1"),
        ("10.0.0.1", "10.9.9.9, 10.0.0.2", "10.9.9.9"),
        (f"{OTHER}, {VISITOR}, 10.0.0.1", "-", VISITOR),
    ],
)
def test_forwarded_for_is_believed_only_through_trusted_hops(peer, forwarded, client):
    request = one(f'{line(client=peer)} "{forwarded}"')
    assert request.client == client_of(client, KEY)
    assert (Flag.FROM_PROXY in request.flags) == client.startswith("10.")
    assert Flag.FROM_SELF not in request.flags


def test_a_site_may_trust_more_proxies():
    logged = f'{line(client="10.0.0.1")} "{VISITOR}, {OTHER}"'
    request = one(logged, clients={"trusted_proxies": ["198.51.100.0/24"]})
    assert request.client == client_of(VISITOR, KEY)


@pytest.mark.parametrize(("peer", "client"), [(CLOUDFLARE, VISITOR), (OTHER, OTHER)])
def test_a_cdns_own_field(peer, client):
    request = one(f"{line(client=peer)} {VISITOR}", format=f"{COMBINED} $http_cf_connecting_ip")
    assert request.client == client_of(client, KEY)


def test_the_server_calling_itself():
    lines = [f"{line(client=client)} {OTHER}" for client in ("::1", "127.0.0.1", OTHER, VISITOR)]
    requests, _ = read(lines, format=f"{COMBINED} $server_addr")
    assert [Flag.FROM_SELF in request.flags for request in requests] == [True, True, True, False]


def with_cookie_header(client, id_):
    entry = json.loads(writers.caddy(writers.Hit(client=client)))
    entry["request"]["headers"]["Cookie"] = [f"xuid={client}; uid={id_}" if id_ != "-" else "a=b"]
    return json.dumps(entry)


def with_extra_field(client, id_):
    return f'{line(client=client)} "{id_}"'


@pytest.mark.parametrize(
    ("id_field", "format", "write"),
    [
        ("uid", f'{COMBINED} "$cookie_uid"', with_extra_field),
        ("$cookie_uid", f'{COMBINED} "$cookie_uid"', with_extra_field),
        (
            "uid",
            '%h %l %u %t "%r" %s %b "%{Referer}i" "%{User-Agent}i" "%{uid}C"',
            with_extra_field,
        ),
        (
            "%{uid}C",
            '%h %l %u %t "%r" %s %b "%{Referer}i" "%{User-Agent}i" "%{uid}C"',
            with_extra_field,
        ),
        ("X-User", f'{COMBINED} "$http_x_user"', with_extra_field),
        ("user_id", f'{COMBINED} "$cookie_user_id"', with_extra_field),
        ("uid", None, with_cookie_header),
        ("cookie:uid", None, with_cookie_header),
        ("remote_user", None, lambda client, id_: line(client=client).replace("- -", f"- {id_}")),
        (
            "uid",
            None,
            lambda client, id_: (
                writers.nginx_json(writers.Hit(client=client))[:-1] + f', "uid": "{id_}"}}'
            ),
        ),
    ],
)
def test_an_id_field_follows_a_visitor_across_addresses(id_field, format, write):
    lines = [write(VISITOR, "a"), write(OTHER, "a"), write(VISITOR, "b"), write(VISITOR, "-")]
    requests, _ = read(lines, format=format, clients={"id_field": id_field})
    first, moved, neighbour, anonymous = (request.visitor for request in requests)
    assert first == moved
    assert len({first, neighbour, anonymous}) == 3
    assert anonymous == one(line()).visitor
