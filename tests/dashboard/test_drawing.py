from datetime import date

import pytest

from footpath.dashboard import charts, wording
from footpath.dashboard.sankey import LATER_PAGES, sankey


def branch(path, visits):
    *before, page = path.split(" > ")
    parent = " > ".join(before)
    return {
        "step": len(before),
        "path": path,
        "parent_path": parent,
        "page": page,
        "visits": visits,
    }


def test_a_sankey_keeps_the_widest_branches_each_under_its_parent():
    rows = [branch("/ > (exit)", 900), branch("/ > /a", 500), branch("/ > /b", 400)]
    rows += [branch(f"/ > /a > /{number}", 50 - number) for number in range(LATER_PAGES + 1)]
    rows += [branch("/ > /b > (exit)", 20), branch("/ > /a > /0 > /thin", 1)]
    rows += [branch(f"/ > /a > /{LATER_PAGES} > /orphan", 40)]
    pages = [node["page"] for node in sankey("/", rows, backward=False).nodes]
    widest = [f"/{number}" for number in range(LATER_PAGES)]
    assert pages == ["/", "/a", *widest, "/b", "(exit)", "(exit)"]


def test_a_line_and_its_band_break_where_days_are_missing():
    rows = [
        {"day": date(2026, 3, day), "method": "m", "value": 0.5, "low": 0.4, "high": 0.6}
        for day in (1, 2, 9)
    ]
    *bands, line = charts.lines(rows, "method", "value", {"m": "M"}).figure["data"]
    assert line["y"] == [0.5, 0.5, None, 0.5]
    assert [band["y"] for band in bands] == [[0.4, 0.4, 0.6, 0.6], [0.4, 0.6]]


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0, "0%"),
        (0.0002, "<0.1%"),
        (0.034, "3.4%"),
        (0.456, "46%"),
        (0.9996, ">99.9%"),
        (1, "100%"),
    ],
)
def test_a_share_never_rounds_to_none_or_all(share, text):
    assert wording.percent(share) == text


def test_a_long_url_keeps_its_start_and_end_and_stays_text():
    assert wording.url("/<b>/" + "x" * 100 + "/end", 15) == "/&lt;b&gt;/<wbr>…xxxxx/<wbr>end"
