from datetime import UTC, datetime, timedelta

import pytest

from footpath import pipeline
from footpath.results.refresh import refresh
from tests.logs import BROWSER, line

MIDNIGHT = datetime(2026, 3, 2, tzinfo=UTC)


def day(count=960, weeks_ago=0, hours=range(24), **fields):
    """Requests spread evenly over the hours, from 200 addresses."""
    start = MIDNIGHT - timedelta(weeks=weeks_ago)
    return [
        line(
            **{
                "url": f"/{n % 7}",
                "at": start + timedelta(hours=hours[n % len(hours)], seconds=n),
                "client": f"81.2.69.{n % 200}",
                "referrer": "https://example.com/",
            }
            | {name: value(n) if callable(value) else value for name, value in fields.items()}
        )
        for n in range(count)
    ]


@pytest.fixture
def failed(engine, add_site, query):
    """The checks that the last day fails, with their severities and messages."""

    def run(lines, **settings):
        site = add_site("site", lines, **settings)
        pipeline.run_stage(engine, site, pipeline.INGEST)
        refresh(engine, site, pipeline.STEPS, [pipeline.VISITS])
        rows = query(
            """SELECT name, severity, message FROM footpath.quality_checks
               WHERE NOT passed AND day = (SELECT max(day) FROM footpath.quality_checks)"""
        )
        return {name: f"{severity}: {message}" for name, severity, message in rows}

    return run


LAST_WEEK = day(weeks_ago=1)
BUT_TWO_HOURS = [hour for hour in range(24) if hour not in (9, 10)]
TROUBLE = {
    "volume": (LAST_WEEK + day(240), "240 requests, against a usual 960"),
    "missing_hours": (LAST_WEEK + day(hours=range(20)), "4 hours"),
    "missing_hours with no history": (day(hours=BUT_TWO_HOURS), "2 hours"),
    "referrer_field": (LAST_WEEK + day(referrer="-"), "0% of requests have a referrer"),
    "error_share": (day(status=lambda n: 500 if n % 4 == 0 else 200), "25% of requests"),
    "refused_share": (day(status=403), "100% of requests"),
    "rejected_lines": (day() + ["junk"] * 40, "40 of 1,000 lines"),
    "proxy_addresses": (day(client=lambda n: f"10.0.0.{n % 200}"), "clients.trusted_proxies"),
    "collapsed_addresses": (
        day(client="81.2.69.1", agent=lambda n: f"{BROWSER}.{n % 50}"),
        "X-Forwarded-For",
    ),
    "robot_share": (day(agent="Googlebot/2.1"), "100% of"),
}


@pytest.mark.parametrize("trouble", TROUBLE)
def test_a_warning_names_its_trouble_and_stops_nothing(failed, query, trouble):
    lines, words = TROUBLE[trouble]
    ((name, message),) = failed(lines).items()
    assert name == trouble.split()[0]
    assert message.startswith("warning")
    assert words in message
    assert query("SELECT count(*) FROM footpath.daily_traffic WHERE day = '2026-03-02'") == [(1,)]


@pytest.mark.parametrize(
    "lines",
    [
        pytest.param(LAST_WEEK + day(), id="as last week"),
        pytest.param([line(), "junk", line("/a", status=500)], id="tiny"),
        pytest.param(day(90, 1) + day(5, hours=[3, 20], referrer="-"), id="quiet"),
        pytest.param(day(agent=lambda n: "Googlebot/2.1" if n % 20 else BROWSER), id="robots"),
        pytest.param(day(hours=range(6, 18)), id="the first and last day of a log"),
    ],
)
def test_a_sound_day_passes(failed, lines):
    assert failed(lines) == {}


def test_many_rejected_lines_stop_the_day_until_the_site_allows_them(failed, query):
    lines = [each for good in day(200) for each in (good, good, "junk")]
    assert failed(lines)["rejected_share"].startswith("critical: 200 of 600 lines")
    assert query("SELECT * FROM footpath.visits") == []
    assert list(failed(None, checks={"max_rejected_share": 0.5})) == ["rejected_lines"]
    assert query("SELECT * FROM footpath.visits") != []


def test_a_line_from_the_future_fails_only_its_own_day(failed, query):
    failures = failed([line(), line(at=datetime(2099, 1, 1, tzinfo=UTC))])
    assert list(failures) == ["future_times"]
    assert failures["future_times"].startswith("critical")
    assert query("SELECT day::text FROM footpath.daily_traffic") == [("2026-03-02",)]


def test_a_day_without_a_log_is_not_a_day_of_no_visits(failed, query):
    failed([line(at=MIDNIGHT), line(at=MIDNIGHT + timedelta(2))])
    days = query("SELECT day::text FROM footpath.daily_traffic ORDER BY day")
    assert days == [("2026-03-02",), ("2026-03-04",)]
