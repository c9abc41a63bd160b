"""Channels, goals and the daily views."""

from tests.logs import line

HOME = "https://example.com"


def test_channels(run, query):
    arrivals = [
        ("/", "-", "direct", None),
        ("/", f"{HOME}/yesterday", "direct", None),
        ("/", "https://www.google.co.uk/", "search", "google.co.uk"),
        ("/?gclid=abc", "https://www.google.com/", "paid", "google.com"),
        ("/", "https://l.facebook.com/l.php", "social", "l.facebook.com"),
        ("/", "https://mail.google.com/", "email", "mail.google.com"),
        ("/", "https://gemini.google.com/", "AI assistant", "gemini.google.com"),
        ("/?utm_source=chatgpt.com", "-", "AI assistant", None),
        ("/", "https://dropbox.com/x", "referral", "dropbox.com"),
    ]
    lines = [
        line(url, n, f"203.0.113.{n}", referrer=referrer)
        for n, (url, referrer, *_) in enumerate(arrivals)
    ]
    run(lines, hosts="example.com")
    found = query("SELECT channel, referring_site FROM footpath.visits ORDER BY started_at")
    assert found == [arrival[2:] for arrival in arrivals]
    direct = "SELECT visits FROM footpath.daily_referrers WHERE channel = 'direct'"
    assert query(direct) == [(2,)]


def test_goals_take_their_places_among_the_views(run, query):
    goals = {
        "pricing": "/pricing",
        "signup": {"url": "/signup", "method": "post", "status": [302]},
        "download": "*.pdf",
    }
    run(
        [
            line("/", 0),
            line("/pricing", 10),
            line("/pricing", 12),
            line("/signup", 20, method="POST", status=422),
            line("/signup", 30, method="POST", status=302),
            line("/a/guide.pdf", 40),
            line("/a/guide.pdf", 41, status=206),
            line("/a/guide.pdf", 2000),
            line("/signup", 9000, method="POST", status=302),
            line("/welcome", 9001),
            line("/a/guide.pdf", 50, client="203.0.113.2"),
        ],
        goals=goals,
    )
    first, second = query("SELECT goals, goal_seconds, goal_places FROM visits ORDER BY started_at")
    assert first[:2] == (["pricing", "signup", "download"], [10, 30, 40])
    assert 2 == first[2][0] < first[2][1] < first[2][2] < 3
    assert second[:2] == (["signup"], [-1])
    assert 0 < second[2][0] < 1
    assert query("SELECT count(*) FROM footpath.goals WHERE goal = 'signup'") == [(2,)]


def test_daily_views_count_people(run, query):
    robot = {"client": "198.51.100.1", "agent": "Googlebot/2.1"}
    run(
        [
            line("/", 0),
            line("/a", 60, referrer=f"{HOME}/"),
            line("/gone", 70, status=404, referrer=f"{HOME}/a"),
            line("/", 120),
            line("/a", 9000),
            line("/old.pdf", 0, "203.0.113.2", 410, "https://partner.org/links"),
            line("/typo", 0, "203.0.113.2", 404),
            line("/a", 0, **robot),
            line("/b", 10, **robot),
            line("/gone", 20, status=404, referrer=f"{HOME}/a", **robot),
        ]
    )

    def rows(view):
        return [row[2:] for row in query(f"SELECT * FROM footpath.{view} v ORDER BY v")]

    assert rows("daily_traffic") == [(2, 1, 4, 1, 120, 2, 1, 2)]
    assert rows("daily_pages") == [("/", 2, 1, 1, 1), ("/a", 2, 2, 1, 1)]
    assert rows("daily_broken_links") == [
        ("/gone", 404, "/a", None, 1),
        ("/old.pdf", 410, None, "partner.org", 1),
    ]
    assert rows("daily_robots") == [
        ("Googlebot", "Google", "search", "user agent", "/a", 1, 1),
        ("Googlebot", "Google", "search", "user agent", "/b", 1, 0),
    ]


def test_pages_carry_the_signs_of_being_private_or_gone(run, query):
    other = "203.0.113.2"
    run(
        [
            line("/account", 0).replace(" - - ", " - ann "),
            line("/deleted", 60),
            line("/mended", 100, other, 503),
            line("/mended", 120),
            line("/account", 200, other, 302),
            line("/login", 200, other),
            line("/account", 300, other, 403),
            line("/deleted", 400, other, 404),
        ]
    )
    rows = query(
        """SELECT url, visitors, login_views, denied, failures, is_failing
           FROM daily_pages JOIN pages ON id = page ORDER BY url"""
    )
    assert rows == [
        ("/account", 1, 1, 2, 0, False),
        ("/deleted", 1, 0, 0, 1, True),
        ("/login", 1, 0, 0, 0, False),
        ("/mended", 1, 0, 0, 1, False),
    ]


def test_top_pages_sum_over_days(run, query):
    run([line("/", 0), line("/a", 60), line("/a", 86_400), line("/a", 86_500), line("/b", 86_600)])
    top = query("SELECT * FROM footpath.top_pages('site', '2026-03-02', '2026-03-03', 1)")
    assert top == [("site", "/a", 3, 2, 1, 1)]
