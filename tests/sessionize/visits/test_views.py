"""Page views and visits, from log lines to the public views."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from footpath.algorithms.visits import Visits
from footpath.warehouse import requests
from footpath.warehouse.arrays import unpack
from footpath.warehouse.texts import PAGES
from tests.logs import line

HOME = "https://example.com"


@pytest.fixture
def referrers(engine, query):
    """Each view that later steps get, with where it came from."""

    def listed():
        ((site_id, arrays),) = query("SELECT site_id, arrays FROM parts WHERE name = 'visits'")
        visits = Visits(**unpack(arrays))
        with engine.connect() as db:
            names = [*PAGES.fetch(db, site_id, visits.page_ids).to_pylist(), "external", None]
        order = np.argsort(visits.times, kind="stable")
        return [(names[visits.pages[view]], names[visits.referrers[view]]) for view in order]

    return listed


def test_only_gets_of_pages_answered_200_or_304_are_views(run, pages):
    others = ["/a.css", "/b.PNG", "/c.pdf", "/feed/", "/api/v1/cart", "/healthz", "/wp-cron.php"]
    run(
        [
            line("/", 0),
            *(line(url, 1) for url in [*others, "/?feed=rss2", "/sitemap.xml", "/wp-json/x"]),
            line("/gone", 2, status=404),
            line("/form", 3, method="POST"),
            line("/head", 4, method="HEAD"),
            line("/cached", 5, status=304),
            line("/docs/api/v1.2", 6),
            line("/wiki/Node.js", 7),
            line("/admin/users", 8),
        ],
        pages={"include": "/wiki/*", "exclude": "/admin/*"},
    )
    assert pages() == [["/", "/cached", "/docs/api/v1.2", "/wiki/Node.js"]]


def test_gaps_reloads_and_equal_times(run, pages):
    times = [("/z", 0), ("/y", 0), ("/x", 0), ("/x", 5), ("/x", 300), ("/b", 2100), ("/c", 3901)]
    run([line(url, at) for url, at in [times[-1], *times[:-1]]])
    assert pages() == [["/z", "/y", "/x", "/x", "/b"], ["/c"]]


def test_two_products_under_one_name_are_no_reload(run, pages):
    lines = [line("/product/1", 0), line("/product/2", 5), line("/product/2", 6)]
    run(lines, pages={"rewrite": ["/product/:id"]})
    assert pages() == [["/product/:id", "/product/:id"]]


def test_a_visit_stays_whole_until_four_by_the_sites_clock(run, query):
    zone = ZoneInfo("Europe/Berlin")
    start = datetime(2026, 3, 28, 23, 40, tzinfo=zone).astimezone(ZoneInfo("UTC"))
    run([line(f"/{n}", start + n * timedelta(minutes=20)) for n in range(13)], timezone=zone.key)
    rows = query("SELECT day, page_views, started_at FROM footpath.visits ORDER BY day")
    assert rows == [
        (date(2026, 3, 28), 10, start),
        (date(2026, 3, 29), 3, datetime(2026, 3, 29, 4, tzinfo=zone)),
    ]


@pytest.mark.parametrize("hosts", [["example.com"], []], ids=["listed", "inferred"])
def test_referrers_are_named_like_pages(run, referrers, hosts):
    run(
        [
            line("/", 0, referrer="https://partner.org/"),
            line("/caf%C3%A9/", 10, referrer="http://www.example.com:80/index.html?utm_id=1"),
            line("/b", 20, referrer=f"{HOME}/café/index.html"),
            line("/c", 30, referrer="https://www.google.com/"),
            line("/d", 40, referrer=f"{HOME}/sw.js"),
        ],
        hosts=hosts,
    )
    assert referrers() == [
        ("/", "external"),
        ("/café/", "/"),
        ("/b", "/café/"),
        ("/c", "external"),
        ("/d", None),
    ]


def test_a_click_through_redirects_lands_on_their_target(run, referrers):
    run(
        [
            line("/a", 0),
            line("/old", 10, status=301, referrer=f"{HOME}/a"),
            line("/older", 10, status=302),
            line("/new", 11),
            line("/go", 20, status=302, referrer=f"{HOME}/new"),
            line("/there", 20, referrer=f"{HOME}/go"),
        ],
        hosts="example.com",
    )
    assert referrers() == [("/a", None), ("/new", "/a"), ("/there", "/new")]


def test_prefetch_bursts_are_neither_views_nor_a_robot(run, pages, query):
    def burst(page, at):
        urls = [f"/p/{n}?_rsc=1" if n % 2 else f"/_next/data/B/p/{n}.json" for n in range(100)]
        return [line(url, at + n // 50, referrer=HOME + page) for n, url in enumerate(urls)]

    click = line("/pricing?_rsc=2", 20, referrer=f"{HOME}/")
    last = line("/_next/data/B/signup.json", 40, referrer=f"{HOME}/pricing")
    run([line("/", 0), *burst("/", 0), click, *burst("/pricing", 20), last])
    assert pages() == [["/", "/pricing", "/signup"]]
    ((name, message),) = query("SELECT name, message FROM footpath.quality_checks WHERE NOT passed")
    assert name == "client_side_navigation"
    assert "$http_sec_purpose" in message


def test_pages_that_only_show_as_referrers_reveal_navigation_in_the_browser(run, query):
    lines = []
    for client in (f"203.0.113.{n}" for n in range(12)):
        lines.append(line("/", 0, client))
        for at, page in enumerate(["/", "/inbox", "/settings"]):
            lines.append(line("/api/state", 10 * at, client, referrer=HOME + page))
    run(lines)
    failed = query("SELECT name, observed FROM footpath.quality_checks WHERE NOT passed")
    assert failed == [("client_side_navigation", pytest.approx(2 / 3))]


def test_a_day_without_page_views_is_computed(run, query):
    run([line("/logo.png")], goals={"buy": "/buy"})
    assert query("SELECT visits, robot_visits FROM footpath.daily_traffic") == [(0, 0)]


def test_slicing_changes_no_view(run, query, shared, monkeypatch):
    logs = shared / "company-site" / "access.log.1.gz"
    run(name="whole", logs=logs)
    monkeypatch.setattr(requests, "SLICE_REQUESTS", 900)
    run(name="sliced", logs=logs)
    daily = ["traffic", "pages", "referrers", "broken_links", "robots"]
    for view in ["visits", "quality_checks", *(f"daily_{name}" for name in daily)]:
        whole, sliced = (
            query(
                f"""SELECT to_jsonb(v) - '{{site, visitor, visit_id}}'::text[]
                    FROM footpath.{view} v WHERE site = :site ORDER BY 1""",
                site=site,
            )
            for site in ("whole", "sliced")
        )
        assert whole == sliced, view


def test_a_page_about_feeds_is_no_feed(run, pages):
    urls = ["/wiki/Atom", "/tag/rss/", "/tag/rss/feed/", "/blog/atom"]
    run([line(url, second) for second, url in enumerate(urls)])
    assert pages() == [["/wiki/Atom", "/tag/rss/"]]
