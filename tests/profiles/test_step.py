import pytest

from footpath import pipeline
from footpath.profiles.suggester import Suggester, newest_model
from tests.logs import line
from tests.profiles.traffic import DAY, READING, SHOPPING, usual_day, visits


@pytest.fixture
def run(add_site, engine):
    """Runs a log, and returns a function from the pages seen to the suggested URLs."""

    def run_site(lines, **settings):
        site = add_site("site", lines, **settings)
        pipeline.run(engine, site)
        with engine.connect() as db:
            suggester = Suggester(site, newest_model(db, "site"))
        return lambda *pages, limit=4: [link.url for link in suggester.suggest(list(pages), limit)]

    return run_site


def test_profiles_describe_their_visits_and_one_page_visits_stay_out(run, query):
    run(usual_day() + visits(["/landing"], 200, network=2))
    rows = query("""SELECT name, visits, share, typical_visit, entry_pages, exit_pages
                    FROM footpath.profiles ORDER BY share DESC""")
    assert rows == [
        ("shop", 30, 0.6, SHOPPING, ["/"], ["/basket"]),
        ("blog", 20, 0.4, READING, ["/"], ["/about"]),
    ]
    links = query("""SELECT url, support FROM footpath.profile_links
                     JOIN footpath.profiles USING (site, day, profile_id) WHERE name = 'blog'""")
    assert dict(links) == dict.fromkeys(READING, 1)


def test_a_site_may_set_the_number_of_profiles(run, query):
    extra = visits(["/jobs/a", "/jobs/b"], 8, network=2) + visits(["/x/a", "/x/b"], 7, network=3)
    run(usual_day() + extra, profiles={"count": 3})
    rows = query("SELECT name, visits FROM footpath.profiles ORDER BY visits DESC")
    assert rows == [("shop", 30), ("blog", 20), ("other visits", 15)]


def test_ids_last_and_yesterdays_model_is_scored_on_today(run, query):
    run(usual_day(0) + usual_day(1))
    assert query("SELECT count(*), count(DISTINCT profile_id) FROM footpath.profiles") == [(4, 2)]
    rows = query("""SELECT day::text, method, value, sample_size, low, high FROM footpath.accuracy
                    WHERE task = 'links' AND metric = 'new_links_opened' ORDER BY method""")
    assert [(day, method, size) for day, method, _, size, *_ in rows] == [
        ("2026-03-03", method, 50) for method in ("blend", "paper", "popularity")
    ]
    assert rows[0].low < rows[0].value < rows[0].high
    # After "/" alone only the shoppers are served; then all get the 4 and the 3 pages left.
    assert rows[0].value == pytest.approx((4 * 0.6 + 4 + 3) / 3)


@pytest.mark.parametrize("lines", [visits(SHOPPING, 3), visits(["/"], 1), visits(["/a.css"], 2)])
def test_a_handful_of_visits_is_no_failure(run, query, lines):
    suggest = run(lines)
    assert query("SELECT profiles, note FROM footpath.profile_days") == [(0, "too few visits")]
    assert suggest() == suggest("/") == []


@pytest.mark.parametrize("method", ["blend", "paper"])
def test_suggestions(run, query, method):
    suggest = run(usual_day(), profiles={"method": method})
    assert set(suggest("/", "/blog/")) == set(READING[2:])
    assert suggest("https://example.com/blog/index.html?utm_source=x#top") == suggest("/blog/")
    assert suggest(limit=1) == suggest("/unknown", " ", limit=1) == ["/"]
    listed = query("SELECT url FROM footpath.suggestions WHERE page = '/shop/' ORDER BY rank")
    assert [url for (url,) in listed] == suggest("/shop/")


@pytest.mark.parametrize("method", ["blend", "paper"])
def test_nothing_leaks(run, method):
    closed = ["/logged-in", "/refused", "/sent-away", "/gone", "/logout", "/draft"]
    lines = visits(["/", *closed, "/fine"], 60, network=2)
    lines = [text.replace("- - [", "- ann [") if "/logged-in" in text else text for text in lines]
    lines += visits(["/refused"], 5, network=3, status=403)
    lines += visits(["/"], 40, network=6, status=403)
    lines += visits(["/sent-away"], 20, network=4, status=302)
    lines += visits(["/gone"], 1, network=9, status=404)
    lines += visits(["/fine"], 1, network=0, status=500)
    lines += visits(["/", "/rare"], 4, network=5)
    lines += [  # One person, on many days.
        line(page, at=-day * DAY + place * 40, agent=None)
        for day in range(6)
        for place, page in enumerate(["/", "/mine"])
    ]
    suggest = run(lines + usual_day(), profiles={"method": method, "exclude": "/draft"})
    offered = {url for page in ["", "/", *closed] for url in suggest(page, limit=50)}
    assert offered - {*SHOPPING, *READING} == {"/fine"}
    assert suggest(limit=1) == ["/"]
    assert suggest("/rare") == suggest("/never-existed")
