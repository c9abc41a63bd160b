import gzip
import random
from collections import Counter
from datetime import UTC, datetime, timedelta

import pyarrow as pa
import pytest
from crawleruseragents import CRAWLER_USER_AGENTS_DATA

from footpath.sessionize.visits.agents import HIDDEN, identify
from footpath.settings.robots import Robots
from tests.logs import BROWSER, line

HOME = "https://example.com"
CHROME = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 Mobile Safari/537.36"


def browse(client, urls=("/", "/a", "/b"), start=0, pause=20, assets=True, **fields):
    lines, referrer = [], "-"
    for step, url in enumerate(urls):
        at = start + step * pause
        lines.append(line(url, at, client, referrer=referrer, **fields))
        referrer = HOME + url
        lines += [line("/site.css", at, client, referrer=referrer, **fields)] * assets
    return lines


def people(count=12, **options):
    return [each for n in range(count) for each in browse(f"203.0.113.{n}", **options)]


@pytest.fixture
def reasons(query):
    return lambda: Counter(dict(query("SELECT robot_reason, count(*) FROM visits GROUP BY 1")))


@pytest.mark.parametrize(
    ("agent", "robot"),
    [
        ("Mozilla/5.0 (compatible; Googlebot/2.1)", ("Googlebot", "Google", "search")),
        ("Mozilla/5.0 (compatible; GPTBot/1.2)", ("GPTBot", "OpenAI", "AI training")),
        ("Mozilla/5.0 (compatible; ClaudeBot/1.0)", ("ClaudeBot", "Anthropic", "AI training")),
        ("ChatGPT-User/1.0", ("ChatGPT-User", "OpenAI", "AI assistant")),
        ("OAI-SearchBot/1.0", ("OAI-SearchBot", "OpenAI", "search")),
        ("UptimeRobot/2.0", ("UptimeRobot", "uptimerobot.com", "monitoring")),
        ("WordPress/6.5; https://example.com", ("WordPress", "unknown", "the site itself")),
        ("Mozilla/5.0 (compatible; Brandnewbot/1.0)", ("Brandnewbot", "unknown", "unknown")),
        (f"Mozilla/5.0 (Linux; Android 10; CUBOT X30) {CHROME}", None),
        (f"Mozilla/5.0 (Linux; Android 9; Cubot_Note_7 Build/PPR1) {CHROME}", None),
        (f"Mozilla/5.0 (Linux; U; Android 4.4; en-us; HTC Butterfly Build/K) {CHROME}", None),
        (f"Mozilla/5.0 (Linux; Android 14; K; wv) {CHROME} Instagram 300.0 MetaIAB Facebook", None),
        ("Lynx/2.8.9 libwww-FM/2.14", None),
        (BROWSER, None),
    ],
)
def test_agents(agent, robot):
    assert identify(pa.array([agent]), Robots()) == [robot]


def test_the_lists_own_examples_are_robots():
    examples = [agent for entry in CRAWLER_USER_AGENTS_DATA for agent in entry["instances"]]
    found = identify(pa.array(examples), Robots())
    missed = [agent for agent, robot in zip(examples, found, strict=True) if not robot]
    assert len(missed) < len(examples) / 100, missed


def test_each_behaviour_gives_its_reason(run, reasons):
    def starting(number, *lines):
        client = f"198.51.100.{number}"
        return [line("/", 0, client), *(line(*args, client, **fields) for args, fields in lines)]

    run(
        [
            *people(),
            *browse("198.51.100.1", agent="Googlebot/2.1"),
            *starting(2, (("/robots.txt", 1), {})),
            *starting(3, *((("/wp-login.php", 60 * n), {"method": "POST"}) for n in range(12))),
            *starting(4, *(((f"/guess{n}.php", 60 * n), {"status": 404}) for n in range(12))),
            *browse("198.51.100.5", [f"/p{n}" for n in range(90)], pause=1),
            *browse("198.51.100.6", agent="-", assets=False),
            *browse("198.51.100.7", assets=False),
            *browse("198.51.100.8", [f"/p{n}" for n in range(90)], pause=4, assets=False),
            line("/logo.png", 100, "198.51.100.8"),
            *browse("127.0.0.1"),
            *(line(f"/{n}{end}", 9 * n, "198.51.100.9") for n in range(60) for end in ("", ".png")),
        ]
    )
    assert reasons() == {
        None: 12,
        "user agent": 1,
        "read robots.txt": 1,
        "hammered a login page": 1,
        "probed for missing pages": 1,
        "machine's pace": 1,
        "no user agent": 1,
        "loaded no assets": 2,
        "the server itself": 1,
        "followed no links": 1,
    }


@pytest.mark.parametrize(
    "lines",
    [
        pytest.param(people(agent=None, assets=False), id="no agent field"),
        pytest.param(people(agent="-", assets=False), id="agent always empty"),
        pytest.param(browse("127.0.0.1"), id="behind a proxy on the same machine"),
        pytest.param(people(agent=HIDDEN), id="agent hidden by a CDN"),
        pytest.param(
            people(assets=False, urls=[f"/{n}" for n in range(6)], pause=1), id="quick and by hand"
        ),
        pytest.param([*people(1), line("/", client="198.51.100.1")], id="one loads an asset"),
        pytest.param(
            [
                *people(40, assets=False),
                *(line("/favicon.ico", 0, f"203.0.113.{n}") for n in range(20)),
                *(line("/old.png", 0, f"203.0.113.{n}", referrer=HOME) for n in range(6)),
            ],
            id="assets on a CDN",
        ),
        pytest.param(
            people(40) + [x for n in range(15) for x in browse(f"198.51.100.{n}", assets=False)],
            id="many have warm caches",
        ),
    ],
)
def test_everyone_is_a_person(run, reasons, lines):
    run(lines)
    assert list(reasons()) == [None]


def test_a_campus_is_a_shared_address(run, reasons, query):
    run([each for n in range(100) for each in browse("198.51.100.1", start=n)])
    assert reasons() == {None: 1}
    assert query("SELECT name FROM quality_checks WHERE NOT passed AND step = 'visits'") == [
        ("shared_addresses",)
    ]


def test_a_site_can_overrule_the_rules(run, query):
    lines = [*browse("198.51.100.1", agent="okhttp/4"), *browse("198.51.100.2", agent="Ours/1")]
    run(lines, robots={"people": "OkHttp", "agents": "ours/"})
    assert query("SELECT robot, sum(page_views) FROM footpath.daily_robots GROUP BY 1") == [
        ("ours/", 3)
    ]
    assert query("SELECT visits, robot_visits FROM footpath.daily_traffic") == [(1, 1)]


def test_robots_stay_labelled_when_they_are_counted(run, pages, reasons):
    run(browse("198.51.100.1", agent="Googlebot/2.1"), robots={"exclude": False})
    assert pages() == [["/", "/a", "/b"]]
    assert reasons() == {"user agent": 1}


def test_a_fleet_twenty_times_a_real_sites_visits_changes_nothing(run, query, shared, tmp_path):
    with gzip.open(shared / "wordpress-site" / "access.log.gz", "rt", errors="replace") as log:
        lines = [each.rstrip("\n") for each in log if "[02/May/2017" in each]
    counted = "SELECT md5(arrays) FROM parts WHERE name = 'visits'"
    run(lines)
    before = query(counted)
    ((visits,),) = query("SELECT count(*) FROM visits")
    draw, midnight = random.Random(1), datetime(2017, 5, 2, tzinfo=UTC)
    fleet = [
        line(
            draw.choice(["/", "/about/", f"/page/{n % 50}/"]),
            midnight + timedelta(seconds=draw.randrange(86_400)),
            f"100.{n >> 16}.{n >> 8 & 255}.{n & 255}",
            referrer=draw.choice(["-", "https://www.google.com/", "http://sundog-soft.com/blog/"]),
        )
        for n in range(20 * visits)
    ]
    (tmp_path / "site" / "fleet.log").write_text("\n".join(fleet) + "\n")
    run()
    assert query("SELECT count(*) FROM visits") == [(21 * visits,)]
    assert len(before) == 1
    assert query(counted) == before
