from collections import Counter
from datetime import timedelta

import pytest

from footpath.errors import FootpathError
from tests.sql.shop import FIRST_DAY, LINKS


def runs_of(visits):
    return Counter(run for visit in visits for run in visit.runs(marked=True) if len(run) <= 4)


def rows_of(flow):
    return {
        row.path: (row.step, row.parent_path, row.page, row.visits, row.share)
        for row in flow.itertuples()
    }


@pytest.mark.parametrize("page", [*LINKS, "(entry)", "(exit)"])
def test_next_and_previous_pages_equal_a_plain_count(shop, visits, page):
    runs = runs_of(visits)
    assert rows_of(shop.next_pages(page, 3)) == {
        " > ".join(run): (
            len(run) - 1,
            " > ".join(run[:-1]),
            run[-1],
            count,
            count / runs[run[:-1]],
        )
        for run, count in runs.items()
        if run[0] == page and len(run) > 1
    }
    assert rows_of(shop.previous_pages(page, 3)) == {
        " > ".join(run): (len(run) - 1, " > ".join(run[1:]), run[0], count, count / runs[run[1:]])
        for run, count in runs.items()
        if run[-1] == page and len(run) > 1
    }


def test_exits_agree_with_the_daily_view(shop):
    exits = shop.view("daily_pages").groupby("url").exits.sum()
    assert shop.previous_pages("(exit)").set_index("page").visits.to_dict() == exits.to_dict()


def test_days_and_depth_narrow_a_flow(shop, visits):
    day = FIRST_DAY + timedelta(3)
    runs = runs_of(visit for visit in visits if visit.day == day)
    found = shop.next_pages("/", first_day=day, last_day=day).set_index("page").visits.to_dict()
    assert found == {
        run[1]: count for run, count in runs.items() if len(run) == 2 and run[0] == "/"
    }


def test_branches_keeps_the_commonest_under_each_kept_row(shop):
    whole, kept = shop.next_pages("/", 3), shop.next_pages("/", 3, branches=2)
    assert set(kept.parent_path) <= {"/", *kept.path}
    assert kept.step.max() == 3
    is_mark = kept.page.str.startswith("(")
    assert {"/ > (exit)", "/ > (back)"} <= set(kept.path)
    whole = whole[whole.page.str.startswith("/")]
    for parent, rows in kept[~is_mark].groupby("parent_path"):
        assert (
            rows.visits.tolist() == whole[whole.parent_path == parent].visits.nlargest(2).tolist()
        )


def test_bad_flows_are_explained(shop):
    with pytest.raises(FootpathError, match="depth must be"):
        shop.next_pages("/", 4)
    with pytest.raises(FootpathError, match="no page named '/blog/\\*'"):
        shop.next_pages("/blog/*")


def test_shortcuts_equal_a_plain_count(shop, visits):
    runs = Counter(run for visit in visits for run in visit.runs() if len(run) <= 4)
    detours = Counter()
    for run, count in runs.items():
        if len(run) > 2 and run.count(run[0]) == run.count(run[-1]) == 1:
            detours[run[0], run[-1]] += count
    found = shop.shortcuts().set_index(["from_page", "to_page"])
    assert found.detours.to_dict() == {
        pair: count
        for pair, count in detours.items()
        if pair[1] != "/cart" and count >= 2 and runs[pair] * 10 < count
    }
    assert detours["/signup", "/cart"] > 10
    assert found.detours.is_monotonic_decreasing
    assert found.via["/", "/signup"] == "/pricing"


def test_back_outs_equal_a_plain_count(shop, visits):
    backed_out = Counter(
        page
        for visit in visits
        for page in {
            visit.pages[view]
            for view, parent in enumerate(visit.parents[:-1])
            if view not in visit.parents
            or (parent is not None and visit.pages[parent] == visit.pages[view + 1])
        }
    )
    opened = Counter(page for visit in visits for page in set(visit.pages))
    assert {
        row.page: (row.visits, row.back_outs, row.share) for row in shop.back_outs().itertuples()
    } == {page: (opened[page], count, count / opened[page]) for page, count in backed_out.items()}


def test_sites_side_by_side(warehouse, visits):
    overview = warehouse.sql("SELECT * FROM site_overview").set_index("site")
    week = [visit for visit in visits if (visit.day - FIRST_DAY).days >= 7]
    shop = overview.loc["shop"]
    assert (shop.days, shop.visits, shop.previous_visits) == (7, len(week), len(visits) - len(week))
    assert shop.page_views == sum(len(visit.pages) for visit in week)
    assert shop.single_page_share == sum(len(visit.pages) == 1 for visit in week) / len(week)
    assert shop.change == pytest.approx(0)
    assert overview.robot_visits["twin"] == 1
