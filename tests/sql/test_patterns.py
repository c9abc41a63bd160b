from collections import Counter

import pytest
from pandas.testing import assert_frame_equal
from scipy.stats import chi2_contingency

from footpath.api import Clicks, FootpathError
from tests.sql.shop import FIRST_DAY, HOST


@pytest.fixture(scope="module")
def frequent(visits):
    runs = Counter(run for visit in visits for run in visit.runs())
    return {run: count for run, count in runs.items() if count > len(visits) / 100}


def counts_of(patterns):
    return {tuple(row.pages): row.visits for row in patterns.itertuples()}


def blog_to_signup(run):
    return run[0].startswith("/blog/") and "/pricing" in run and run[-1] == "/signup"


def test_latest_patterns_hold_one_window(shop, visits, frequent):
    latest = shop.view("latest_patterns")
    assert len(latest) == len(frequent)
    assert counts_of(latest) == frequent
    for row in latest[latest.length > 1].itertuples():
        run = tuple(row.pages)
        assert (row.path, row.first_page, row.last_page) == (" > ".join(run), run[0], run[-1])
        assert row.confidence == pytest.approx(frequent[run] / frequent[run[:-1]])
        assert row.lift == pytest.approx(row.confidence * len(visits) / frequent[run[-1:]])


@pytest.mark.parametrize(
    ("wanted", "fits"),
    [
        ({}, lambda run: True),
        ({"starts_at": "/", "avoids": ""}, lambda run: run[0] == "/"),
        ({"ends_at": ["/signup", "/docs/"]}, lambda run: run[-1] in ("/signup", "/docs/")),
        ({"through": "/blog/a.b"}, lambda run: "/blog/a.b" in run),
        (
            {"through": ["/", "/signup"]},
            lambda run: "/" in run and "/signup" in run[run.index("/") :],
        ),
        ({"through": "/pricing > /pricing"}, lambda run: run.count("/pricing") > 1),
        ({"avoids": "/blog/* | /"}, lambda run: not any(p == "/" or "/blog/" in p for p in run)),
        ({"starts_at": "/blog/*", "through": "/pricing", "ends_at": "/signup"}, blog_to_signup),
    ],
)
def test_filters_equal_a_plain_count(shop, frequent, wanted, fits):
    expected = {run: count for run, count in frequent.items() if fits(run)}
    assert expected
    assert counts_of(shop.find_patterns(**wanted)) == expected


def test_another_window_can_be_chosen(shop, visits):
    found = shop.find_patterns(starts_at="/old", window_days=1, day=FIRST_DAY)
    assert counts_of(found) == {("/old",): 6}
    assert shop.find_patterns(day="2020-01-01").empty
    with pytest.raises(FootpathError, match="no window of 5 days"):
        shop.find_patterns(window_days=5)


def test_saved_filters_find_patterns_and_are_counted_daily(shop, visits, frequent):
    assert set(counts_of(shop.filter_patterns("blog_to_signup"))) == set(
        filter(blog_to_signup, frequent)
    )
    assert shop.view("saved_filters").set_index("name").avoids["skipped_home"] == "/ | /docs/*"

    def skipped_home(run):
        return run[0] == "(entry)" and run[-1] == "/signup" and not {"/", "/docs/"} & set(run)

    counts = shop.view("filter_counts")
    assert len(counts) == 2 * 14
    for row in counts.itertuples():
        fits = skipped_home if row.name == "skipped_home" else blog_to_signup
        today = [visit for visit in visits if visit.day == row.day]
        assert row.visits == sum(any(map(fits, visit.runs(marked=True))) for visit in today)
        assert row.all_visits == len(today)
    assert counts.groupby("name").visits.sum().min() > 10


def test_only_the_planted_changes_are_significant(shop):
    changes = shop.pattern_changes().set_index("path")
    assert changes.trend.to_dict() == {
        "/hot": "rising",
        "/cold": "falling",
        "/sale": "new",
        "/old": "vanished",
    }
    assert (changes.visits["/hot"], changes.previous_visits["/hot"]) == (84, 14)
    assert (changes.support["/hot"], changes.previous_support["/hot"]) == (84 / 560, 14 / 560)
    exact = chi2_contingency([[84, 560 - 84], [14, 560 - 14]], False, "log-likelihood").pvalue
    assert exact <= changes.p_value["/hot"] < exact * 1.05


def test_trends_list_the_steady_patterns_too(shop):
    trends = shop.pattern_trends()
    assert set(trends[trends.visits.notna()].path) == set(shop.find_patterns(window_days=7).path)
    assert (trends.trend != "steady").sum() == 4
    assert shop.pattern_trends(day=FIRST_DAY).empty


def test_a_frame_of_the_same_clicks_gives_the_same_patterns(shop):
    requests = shop.view("requests").query(
        "method == 'GET' and status == 200 and ~agent.str.contains('bot')"
    )
    clicks = Clicks(requests, time="requested_at", page="url", referrer="referrer", hosts=HOST)
    mined = clicks.patterns("referrer", min_support=0.01).set_index("path").sort_index()
    stored = shop.view("latest_patterns").set_index("path").sort_index()
    assert_frame_equal(mined, stored[mined.columns])
