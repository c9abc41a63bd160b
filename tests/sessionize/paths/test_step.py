import pytest

from footpath import pipeline
from tests.logs import line

SITE = "https://example.com"
DAY = 86_400


@pytest.fixture
def sessionize(engine, add_site):
    def run(lines, **settings):
        site = add_site(lines=lines, hosts=["example.com"], robots={"exclude": False}, **settings)
        for stage in pipeline.STAGES[:3]:
            pipeline.run_stage(engine, site, stage)

    return run


def visits(count, steps, start=0):
    """`steps` are pages, each with the page that its referrer names, if any."""
    return [
        line(
            page,
            start + 100 * n + 20 * place,
            f"203.0.113.{n}",
            referrer=SITE + referrer if referrer else "-",
        )
        for n in range(count)
        for place, (page, referrer) in enumerate(steps)
    ]


def paths(query, day="2026-03-02"):
    sql = "SELECT pages, count(*) FROM footpath.paths WHERE day = :day GROUP BY pages"
    return {" ".join(pages): count for pages, count in query(sql, day=day)}


def how(query):
    return query("SELECT method, link_source, referrers FROM footpath.reconstructions ORDER BY day")


def test_table_1_as_a_log_gives_exactly_table_2(sessionize, query, tmp_path):
    figure_1 = [(1, 13), (1, 20), (13, 34), (13, 49), (20, 23), (34, 23), (49, 23)]
    (tmp_path / "links").write_text("".join(f"/P{a} /P{b}\n" for a, b in figure_1))
    table_1 = {1: 0, 20: 6, 13: 9, 49: 12, 34: 14, 23: 15}
    lines = [line(f"/P{page}", 60 * minute, agent=None) for page, minute in table_1.items()]
    sessionize(lines, links=str(tmp_path / "links"), sessions={"method": "smart-sra"})
    assert paths(query) == {"/P1 /P13 /P34 /P23": 1, "/P1 /P13 /P49 /P23": 1, "/P1 /P20 /P23": 1}
    assert how(query) == [("smart-sra", "file", "absent")]
    assert query("SELECT count(*) FROM footpath.paths JOIN footpath.visits USING (visit_id)") == [
        (3,)
    ]


def test_auto_follows_referrers_and_reports_the_cached_share(sessionize, query):
    sessionize(visits(5, [("/a", "/cached"), ("/b", "/a"), ("/c", "/a")]))
    assert paths(query) == {"/cached /a /b": 5, "/cached /a /c": 5}
    assert how(query) == [("referrer", "referrers", "usable")]
    sql = "SELECT setting, visits, paths, inferred_share FROM footpath.reconstructions"
    assert query(sql) == [("auto", 5, 10, 0.25)]


def test_the_day_that_a_site_turns_to_origin_only_its_referrers_are_ignored(sessionize, query):
    honest = visits(60, [("/", None), ("/a", "/"), ("/b", "/a")])
    misleading = visits(20, [("/", None), ("/a", "/"), ("/b", "/")], start=DAY)
    sessionize(honest + misleading)
    assert how(query) == [
        ("referrer", "referrers", "usable"),
        ("learned", "transitions", "origin-only"),
    ]
    assert paths(query, "2026-03-03") == {"/ /a /b": 20}
    sql = "SELECT passed FROM footpath.quality_checks WHERE name = 'referrers_usable' ORDER BY day"
    assert query(sql) == [(True,), (False,)]


def test_a_referrer_method_without_referrers_says_what_ran_instead(sessionize, query):
    sessionize(visits(5, [("/a", None), ("/b", None)]), sessions={"method": "referrer"})
    assert how(query) == [("learned", "transitions", "absent")]
    sql = "SELECT passed, message FROM footpath.quality_checks WHERE name = 'referrers_usable'"
    [(passed, message)] = query(sql)
    assert not passed
    assert "`learned` ran instead" in message


def test_navigation_lists_its_backward_moves(sessionize, query):
    lines = visits(2, [("/a", None), ("/b", "/a"), ("/c", "/a")])
    sessionize(lines, sessions={"method": "navigation"})
    assert paths(query) == {"/a /b /a /c": 2}
    assert how(query) == [("navigation", "referrers", "usable")]
