import gzip
import ipaddress
import re
from collections import Counter, defaultdict
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from footpath.cli.main import main
from footpath.simulation import folder as site_folder

LINE = re.compile(r'(\S+) - - \[(.+?)\] "GET (\S+) HTTP/1.1" (\d+) \d+(?: "(.*?)" "(.*)")?')
ORIGIN = "https://www.example.com"


def simulate(folder, *options):
    arguments = ["simulate", folder, "--days", 2, "--last-day", "2026-03-29", *options]
    return CliRunner().invoke(main, list(map(str, arguments)))


def read_log(path):
    for text in path.read_text().splitlines():
        client, time, *rest = LINE.fullmatch(text).groups()
        yield client, datetime.strptime(time, "%d/%b/%Y:%H:%M:%S %z"), *rest


def requests_in(folder):
    return [request for path in sorted(folder.glob("access-*")) for request in read_log(path)]


def test_the_true_paths_are_those_that_the_referrers_tell(tmp_path, monkeypatch):
    monkeypatch.setattr(site_folder, "STEPS_AT_ONCE", 500)
    simulate(tmp_path, "--visitors", 300, "--stp", 0.03)
    trails, latest = defaultdict(dict), {}
    for client, time, url, _, referrer, _ in requests_in(tmp_path):
        if client not in latest or (time - latest[client][1]).total_seconds() > 1800:
            latest[client] = [time, time]
        latest[client][1] = time
        trail = trails[client, f"{latest[client][0].astimezone(UTC):%F %TZ}"]
        trail[url] = (*trail.get(referrer.removeprefix(ORIGIN), ()), url)
    told = {
        (*visit, " ".join(path))
        for visit, trail in trails.items()
        for path in set(trail.values()) - {path[:-1] for path in trail.values()}
    }
    _, *paths = (tmp_path / "paths.tsv").read_text().splitlines()
    assert sorted(tuple(path.split("\t")) for path in paths) == sorted(told)
    links = set((tmp_path / "links.tsv").read_text().splitlines())
    steps = {step for _, _, path in told for step in re.findall(r"(?<!\S)(?=(\S+ \S+))", path)}
    assert {step.replace(" ", "\t") for step in steps} <= links


def test_each_file_holds_its_local_day_in_order_across_a_clock_change(tmp_path):
    options = "--assets --robots 0.3 --broken-links 9 --outside 0.5 --timezone Europe/Berlin"
    result = simulate(tmp_path, "--lines", 9000, *options.split())
    for path in tmp_path.glob("access-*"):
        times = [time for _, time, *_ in read_log(path)]
        assert times == sorted(times)
        assert {f"access-{time.date()}.log" for time in times} == {path.name}
    clients, times, urls, statuses, referrers, agents = zip(*requests_in(tmp_path), strict=True)
    assert f"Wrote {len(urls):,} lines" in result.output
    assert len(urls) == pytest.approx(9000, rel=0.15)
    assert {f"{time:%z}" for time in times} == {"+0100", "+0200"}
    assert {ipaddress.ip_address(client).version for client in clients} == {4, 6}
    assert {"/robots.txt", "/static/site.css"} <= set(urls)
    assert set(statuses) == {"200", "404"}
    assert "https://www.google.com/" in referrers
    assert len(set(agents)) > 50
    hours = Counter(time.hour for time in times)
    assert hours[14] > 3 * hours[4]


def test_compression_changes_no_line_and_common_logs_have_no_agent(tmp_path):
    for compress in ("none", "gzip"):
        simulate(
            tmp_path / compress, "--visitors", 50, "--format", "common", "--compress", compress
        )
    packed = (tmp_path / "gzip" / "access-2026-03-29.log.gz").read_bytes()
    assert gzip.decompress(packed) == (tmp_path / "none" / "access-2026-03-29.log").read_bytes()
    assert {agent for *_, agent in requests_in(tmp_path / "none")} == {None}


@pytest.mark.parametrize(
    "options",
    [
        "--pages 2 --visitors 1",
        "--stp 1 --nip 0 --lpp 0 --lpc 0 --visitors 9",
        "--shared 1 --visitors 9",
        "--pages 5 --out-degree 99 --visitors 9 --cache 0",
        "--lines 1",
    ],
)
def test_extreme_options_still_give_a_log(tmp_path, options):
    assert simulate(tmp_path, *options.split()).exit_code == 0
    assert requests_in(tmp_path)


def test_a_folder_in_use_is_left_alone(tmp_path):
    (tmp_path / "links.tsv").write_text("mine")
    assert "is in use" in simulate(tmp_path).output
    assert (tmp_path / "links.tsv").read_text() == "mine"


@pytest.mark.parametrize("option", ["--stp=nan", "--out-degree=inf", "--last-day=0001-01-01"])
def test_an_impossible_option_is_named_and_nothing_is_written(tmp_path, option):
    assert option.partition("=")[0] in simulate(tmp_path / "new", option).output
    assert not (tmp_path / "new").exists()
