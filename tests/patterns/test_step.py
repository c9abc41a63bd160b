from datetime import timedelta

from footpath import pipeline
from footpath.algorithms.mining import patterns
from footpath.algorithms.mining.window import Window
from tests.logs import NOON, line

SETTINGS = {"patterns": {"windows": [5], "min_visits": 4}, "sessions": {"method": "page-stay"}}


def day_of_visits(day, *routes, hour=0):
    return "".join(
        line(page, day * 86_400 + hour * 3600 + 20 * step, f"203.0.113.{number}") + "\n"
        for number, route in enumerate(routes)
        for step, page in enumerate(route.split())
    )


def test_each_day_starts_from_the_last_and_late_lines_count(
    engine, add_site, query, tmp_path, monkeypatch
):
    site, from_scratch, mine = add_site(**SETTINGS), [], Window.mine
    monkeypatch.setattr(
        Window, "mine", lambda self: from_scratch.append(len(self.visits)) or mine(self)
    )

    def arrive(name, text):
        (tmp_path / "site" / f"{name}.log").write_text(text)
        for stage in pipeline.STAGES[:4]:
            pipeline.run_stage(engine, site, stage)
        found = query("SELECT path, visits FROM footpath.latest_patterns WHERE is_maximal")
        return dict(found)

    for day in range(8):
        latest = arrive(day, day_of_visits(day, *["/ /a"] * 60, "/x /y /z"))
    assert latest == {"/ > /a": 300, "/x > /y > /z": 5}
    assert arrive("late", day_of_visits(7, "/x /y /z", hour=3))["/x > /y > /z"] == 6
    assert from_scratch == [1]
    assert arrive("later", day_of_visits(4, "/x /y /z", hour=3))["/x > /y > /z"] == 7
    assert query("SELECT count(*) FROM pattern_tallies") == [(2,)]
    last = query("SELECT day, days_covered, visits FROM pattern_windows ORDER BY day DESC LIMIT 1")
    assert last == [(NOON.date() + timedelta(7), 5, 307)]


def test_an_explosion_names_the_setting(cli, add_site, monkeypatch):
    monkeypatch.setattr(patterns, "MOST_PATTERNS", 5)
    add_site(lines=day_of_visits(0, *["/a /b /c /d"] * 4).splitlines(), **SETTINGS)
    assert "Raise patterns.min_support" in cli("run", "site", fails=True).output
