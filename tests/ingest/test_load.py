import gzip
import logging
from unittest import mock

import pytest

from footpath.ingest.clients import client_of
from footpath.ingest.files.sources import Source
from footpath.ingest.load import ingest
from footpath.warehouse.key import checked_key
from footpath.warehouse.sites import register
from tests.ingest import writers
from tests.ingest.writers import Hit, log_of
from tests.logs import line

DAY = 86_400


def test_every_line_is_accounted_for(add_site, cli, query):
    add_site(lines=["junk", line(), "", "# note", line(status="2xx"), line()])
    assert (
        "Read 6 lines of 1 file: 2 stored, 2 rejected, 2 skipped." in cli("ingest", "site").output
    )
    assert query("SELECT line_number, reason FROM footpath.rejected_lines ORDER BY 1") == [
        (1, "does not fit the format, or is cut short"),
        (5, "unreadable status"),
    ]
    skipped = "SELECT reason, lines FROM footpath.line_counts WHERE outcome = 'skipped' ORDER BY 1"
    assert query(skipped) == [("blank", 1), ("comment or header", 1)]
    assert query("SELECT requests, rejected_lines FROM footpath.days") == [(2, 2)]


def test_the_nasa_log(shared, add_site, engine, query):
    ingest(engine, add_site(logs=shared / "nasa/access.log.gz", timezone="America/New_York"))
    days = query("SELECT count(*) FROM footpath.requests GROUP BY day ORDER BY day")
    assert days == [(64_714,), (60_265,), (75_021,)]


@pytest.mark.parametrize("place", ["logs [1]", "logs [1]/a/access.log", "logs*/*/*.log", "logs*/*"])
def test_logs_may_be_a_folder_a_file_or_a_glob(tmp_path, add_site, load, place):
    folder = tmp_path / "logs [1]/a"
    folder.mkdir(parents=True)
    (tmp_path / "linked").write_text(f"{line('/a')}\n")
    (folder / "access.log").symlink_to(tmp_path / "linked")
    (folder / "dangling.log").symlink_to(tmp_path / "gone")
    (folder / "empty.log").touch()
    (folder / ".access.log.partial").write_text(f"{line('/hidden')}\n")
    add_site(logs=tmp_path / place)
    assert load() == ["/a"]


def test_no_file_at_all(add_site, cli):
    add_site()
    assert "No file with any content matches" in cli("ingest", "site", fails=True).output


def test_other_files_in_the_folder_are_listed_and_left_out(logs, cli, query):
    (logs / "access.log").write_text(f"{line()}\n")
    (logs / "error.log").write_text('2026/03/02 12:00:00 [error] 7#7: request: "GET / HTTP/1.1"\n')
    (logs / "logo.png").write_bytes(b"\x89PNG\r\n" + bytes(range(256)))
    cli("ingest", "site")
    assert query("SELECT count(problem), sum(stored) FROM footpath.log_files") == [(2, 1)]


@pytest.mark.parametrize("command", [("ingest",), ("site", "check")])
def test_an_unknown_format_shows_the_line_and_what_to_pass(logs, cli, command):
    (logs / "odd.log").write_text("\n12:00|alice|203.0.113.1|GET /a?t=secret|200\n")
    output = cli(*command, "site", fails=True).output
    assert "odd.log" in output
    assert "Line 2" in output
    assert "99:99|xxxxx|999.9.999.9|GET /a?x=xxxxxx|999" in output
    assert "--format" in output


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (PermissionError(13, "Permission denied"), "bad.log was not loaded: it may not be read"),
        (OSError(5, "Input/output error"), "bad.log: reading it failed"),
        (FileNotFoundError(2, "No such file"), None),
    ],
)
def test_a_file_that_will_not_open_is_tried_again(logs, cli, load, query, error, message):
    def open_unless_bad(source, really=Source.open):
        if source.name.endswith("bad.log"):
            raise error
        return really(source)

    for name in ("bad", "good"):
        (logs / f"{name}.log").write_text(f"{line(f'/{name}')}\n")
    with mock.patch.object(Source, "open", open_unless_bad):
        assert (message or "1 stored") in cli("ingest", "site", fails=bool(message)).output
    assert query("SELECT url FROM footpath.requests") == [("/good",)]
    assert load() == ["/bad", "/good"]


def test_a_w3c_header_without_a_needed_field_stops_only_its_file(logs, cli, load):
    (logs / "a.log").write_text(
        "#Fields: date time cs-uri-stem sc-status\n2026-03-02 12:00:00 / 200\n"
    )
    (logs / "b.log").write_text(f"{line('/b')}\n")
    assert "lacks the client's address" in cli("ingest", "site", fails=True).output
    assert load() == ["/b"]


def test_one_log_for_several_sites_is_read_once(tmp_path, add_site, engine, load, query, caplog):
    hosts = ["a.example", "WWW.a.example", "b.example", "c.example", "c.example", "203.0.113.9"]
    hits = [Hit(f"/{number}", host=host) for number, host in enumerate(hosts)]
    (tmp_path / "shared.log").write_bytes(log_of(hits, writers.vhost))
    add_site("a", logs=tmp_path / "shared.log", hosts=["a.example"])
    second = add_site("b", logs=tmp_path / "shared.log", hosts=["b.example"])
    assert load("a") == ["/0", "/1"]
    assert ingest(engine, second)["read"] == 0
    assert load("b") == ["/2"]
    assert query("SELECT text FROM texts WHERE text LIKE '/%' ORDER BY 1") == [
        ("/0",),
        ("/1",),
        ("/2",),
    ]
    unclaimed = "SELECT host, lines FROM footpath.unclaimed_hosts WHERE site = 'a' ORDER BY 1"
    assert query(unclaimed) == [("address.invalid", 1), ("c.example", 2)]
    assert "c.example (2)" in caplog.text

    add_site("c", logs=tmp_path / "shared.log", hosts=["c.example"])
    (tmp_path / "shared.log").write_bytes(log_of(hits + hits[:1], writers.vhost))
    assert (load("c"), load("a"), load("b")) == (["/3", "/4"], ["/0", "/0", "/1"], ["/2"])
    assert query(unclaimed) == [("address.invalid", 1)]


def test_a_big_sites_rejected_lines_do_not_count_against_a_small_one(
    tmp_path, add_site, engine, query
):
    big, small = (
        log_of([Hit(host=host)], writers.vhost) for host in ("big.example", "small.example")
    )
    (tmp_path / "shared.log").write_bytes(small + (big + b"junk\n") * 9)
    for name in ("big", "small"):
        ingest(engine, add_site(name, logs=tmp_path / "shared.log", hosts=[f"{name}.example"]))
    days = query("SELECT site, requests, rejected_lines FROM footpath.days ORDER BY site")
    assert days == [("big", 9, 9), ("small", 1, 0)]


def test_allowing_a_key_mends_the_files_that_are_there(logs, add_site, load, caplog):
    for day in range(3):
        (logs / f"{day}.log").write_text(f"{line(f'/?section={day}', day * DAY)}\njunk\n")
    assert load() == ["/"] * 3
    (logs / "0.log").unlink()
    (logs / "1.gz").write_bytes(gzip.compress((logs / "1.log").read_bytes()))
    add_site(pages={"keep_query": ["section"]})
    assert load() == ["/", "/?section=1", "/?section=2"]
    assert "or gone: 2026-03-02." in caplog.text
    (logs / "back.log").write_text(f"{line('/?section=0')}\njunk\n")
    assert load() == ["/?section=0", "/?section=1", "/?section=2"]


def test_a_shorter_copy_does_not_replace_a_file_that_is_gone(logs, add_site, load):
    (logs / "whole").write_text(f"{line('/a?x=1')}\n{line('/b')}\n")
    (logs / "copy").write_text(f"{line('/a?x=1')}\n")
    load()
    (logs / "whole").unlink()
    add_site(pages={"keep_query": ["x"]})
    assert load() == ["/a", "/b"]


def test_hosts_and_zone_reload_only_the_files_that_they_matter_to(logs, add_site, engine, load):
    (logs / "plain").write_bytes(log_of([Hit("/a")]))
    (logs / "hosted").write_bytes(log_of([Hit("/b"), Hit("/c", host="c.example")], writers.vhost))
    assert load() == ["/a", "/b", "/c"]
    site = add_site(hosts=["example.com"], timezone="Asia/Tokyo")
    assert ingest(engine, site)["reloaded_files"] == 1
    assert load() == ["/a", "/b"]


def test_forgotten_clients_and_expired_days_are_skipped(add_site, engine, query, load):
    lines = [line("/old", -DAY), line("/gone", client="2001:db8::1"), line("/kept")]
    site_id = register(engine, add_site(lines=lines))
    client = client_of("2001:db8::2", checked_key(engine, site_id))
    query("INSERT INTO forgotten VALUES (:site_id, :client)", site_id=site_id, client=client)
    query("UPDATE sites SET retained_from = '2026-03-02'")
    assert load() == ["/kept"]
    assert query(
        "SELECT reason FROM footpath.line_counts WHERE outcome = 'skipped' ORDER BY 1"
    ) == [
        ("from a forgotten client",),
        ("older than retention allows",),
    ]
    assert query("SELECT text FROM texts WHERE text LIKE '/%'") == [("/kept",)]


def dump(query):
    tables = query("SELECT schemaname, tablename FROM pg_tables WHERE schemaname LIKE 'footpath%'")
    return str([query(f"SELECT t::text FROM {schema}.{table} t") for schema, table in tables])


def test_nothing_private_is_stored_or_logged(logs, cli, query, caplog):
    address, secret = "203.0.113.77", "s3cret"
    whole = line(
        f"/a;jsessionid={secret}?token={secret}&id={secret}&page={secret}@b.example#{secret}",
        client=address,
        referrer=f"https://{secret}:{secret}@{address}/b?email={secret}&p={secret}",
    ).replace("- -", f"- {secret}")
    lines = [
        whole,
        f'{line(client="10.77.77.77")} "{address}"',
        line(client=f"{secret}.example.net"),
    ]
    lines += [f"{address} {whole}", line(f"http://{secret}@example.com/", client="2001:db8::77")]
    lines += [whole[:cut] + after for cut in range(1, len(whole)) for after in ("", whole)]
    (logs / "access.log").write_text("\n".join(lines))
    (logs / "unknown.log").write_text(f"{address}|{secret}| GET /?token={secret}\n")
    (logs / "cut.gz").write_bytes(gzip.compress(whole.encode())[:-9])
    caplog.set_level(logging.DEBUG, "footpath")
    said = [cli("-v", *words, "site", fails=True).output for words in (["run"], ["site", "check"])]
    everything = " ".join([*said, caplog.text, dump(query)])
    assert "Firefox" in everything
    for private in (address, secret, "10.77.77.77", "2001:db8"):
        assert private not in everything


def test_a_key_that_is_no_longer_allowed_leaves_the_database(add_site, cli, query):
    lines = [line("/a?user=alice"), line("/b?p=1", 9, referrer="https://example.com/a?user=alice")]
    add_site(lines=lines, pages={"keep_query": ["user"]})
    cli("run", "site")
    assert "alice" in dump(query)
    add_site()
    cli("run", "site")
    assert "alice" not in dump(query)
    assert query("SELECT entry_page, exit_page FROM footpath.visits") == [("/a", "/b?p=1")]
