from collections import Counter
from datetime import timedelta
from fnmatch import fnmatchcase
from statistics import median

import pandas as pd
import pytest

from footpath.errors import FootpathError
from tests.sql.shop import FIRST_DAY

FUNNELS = [
    "/pricing",
    "/pricing > /signup > /welcome",
    "/ > /pricing > / > /pricing",
    "/blog/* > /pricing | /docs/ > *",
    "* > * > /signup",
    "/pricing > /signup > goal:paid > goal:welcomed",
    "goal:paid > goal:paid > /welcome",
    "goal:welcomed > /cart",
    "goal:paid | /blog/a* > /pricing",
    "/signup > goal:paid | /pricing > /nowhere",
]


def times_of(visit, steps, strict):
    """When the visit took each step, on its first attempt that got furthest."""

    def fits(event, step):
        choices = step.split(" | ")
        return any(
            event[2] == each or (event[1] and fnmatchcase(event[1], each)) for each in choices
        )

    attempts = [[]]
    for start, first in enumerate(visit.events):
        if fits(first, steps[0]):
            attempts.append(times := [first[0]])
            for event in visit.events[start + 1 :]:
                if len(times) < len(steps) and fits(event, steps[len(times)]):
                    times.append(event[0])
                elif strict and event[1]:
                    break
    return max(attempts, key=len)


def reached(visits, steps, strict=False):
    times = [times_of(visit, steps, strict) for visit in visits]
    return [sum(len(each) > step for each in times) for step in range(len(steps))]


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("funnel", FUNNELS)
def test_a_funnel_equals_a_plain_count(shop, visits, funnel, strict):
    steps = funnel.split(" > ")
    times = [times_of(visit, steps, strict) for visit in visits]
    counts = reached(visits, steps, strict)
    found = shop.funnel(funnel, strict=strict)
    assert found.name.tolist() == steps
    assert found.visits.tolist() == counts
    assert found.share_of_first.tolist() == [count / counts[0] for count in counts]
    for step in range(1, len(steps)):
        gaps = [each[step] - each[step - 1] for each in times if len(each) > step]
        assert (
            found.median_seconds[step] == median(gaps)
            if gaps
            else pd.isna(found.median_seconds[step])
        )
        assert found.lost[step - 1] == counts[step - 1] - counts[step]
        assert found.share_of_previous[step] == counts[step] / counts[step - 1]

    lost = Counter(
        (len(each), visit.pages[-1])
        for each, visit in zip(times, visits, strict=True)
        if 0 < len(each) < len(steps)
    )
    exits = shop.funnel_exits(steps, strict=strict)
    assert {(row.step, row.exit_page): row.visits for row in exits.itertuples()} == lost


def test_days_and_channel_narrow_it(shop, visits):
    steps, first, last = ["/", "/signup"], FIRST_DAY + timedelta(2), FIRST_DAY + timedelta(5)
    chosen = [each for each in visits if first <= each.day <= last and each.channel == "search"]
    found = shop.funnel(steps, pd.Timestamp(first), str(last), channel="Search")
    assert found.visits.tolist() == reached(chosen, steps)
    assert shop.funnel(steps, "2020-01-01", "2020-01-31").visits.tolist() == [0, 0]


def test_saved_funnels(shop, visits):
    assert set(shop.view("saved_funnels").steps) == {
        "/pricing > /signup > goal:paid",
        "/ > /pricing",
    }
    steps = ["/pricing", "/signup", "goal:paid"]
    assert shop.saved_funnel("signup").visits.tolist() == reached(visits, steps)
    searchers = [visit for visit in visits if visit.channel == "search"]
    assert shop.saved_funnel("searchers").visits.tolist() == reached(
        searchers, ["/", "/pricing"], True
    )


@pytest.mark.parametrize(
    ("typed", "page"),
    [
        ("/blog/a_b", "/blog/a_b"),
        ("/blog/a.b*", "/blog/a.b"),
        (r"/blog/5\*\|x", "/blog/5*|x"),
        ("https://shop.example/blog/caf%C3%A9#top", "/blog/café"),
        ("*fé", "/blog/café"),
        (" /docs/index.html\n", "/docs/"),
        ("https://shop.example", "/"),
    ],
)
def test_a_page_is_found_as_people_type_it(shop, visits, typed, page):
    assert shop.funnel(typed).visits[0] == sum(page in visit.pages for visit in visits) > 0


def test_a_name_can_be_made_literal(warehouse):
    assert warehouse.sql("SELECT literal('/blog/5*|x')").literal[0] == r"/blog/5\*\|x"


@pytest.mark.parametrize(
    "step", ["/it's", "/100%s", "/a(b[", "/%ff", "/x'); SELECT 1; --*", "/a\\"]
)
def test_odd_text_stays_text_and_a_step_that_fits_nothing_is_named(shop, step, caplog):
    assert shop.funnel(["/", step]).visits[1] == 0
    assert f"No page of shop fits the step {step}" in caplog.text


def test_a_misspelt_channel_is_named(shop, caplog):
    assert shop.funnel("/", channel="serch").visits[0] == 0
    assert "Those seen are: direct, search" in caplog.text


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda shop: shop.funnel("/ > goal:payed"), "goals of shop, which are: paid, welcomed"),
        (lambda shop: shop.funnel("pricing"), "'pricing' is not a page"),
        (lambda shop: shop.funnel("/ > > /a"), "'' is not a page"),
        (lambda shop: shop.funnel(""), "1 to 20 steps"),
        (lambda shop: shop.funnel(["/"] * 21), "1 to 20 steps"),
        (lambda shop: shop.funnel("/", "2026-03-05", "2026-03-01"), "lies after"),
        (
            lambda shop: shop.saved_funnel("x"),
            "saved funnels of shop, which are: signup, searchers",
        ),
        (lambda shop: shop.warehouse.site("x").funnel("/"), "The sites are: shop, twin"),
    ],
)
def test_bad_arguments_are_explained(shop, ask, message):
    with pytest.raises(FootpathError, match=message):
        ask(shop)
