"""The live pages, without Airflow around them."""

import html
import re

import pytest
from fastapi import HTTPException
from fastapi.testclient import TestClient
from sqlalchemy import create_engine, text

from footpath.dashboard.app import create_app
from footpath.dashboard.options import PAGES
from footpath.dashboard.report import write_report
from tests.dashboard.reading import download, panel, wait_for_charts


def client_of(engine, may_read=("shop", "fresh")):
    return TestClient(create_app(lambda: engine, lambda: set(may_read).intersection))


@pytest.fixture
def get(warehouse):
    return client_of(warehouse.engine).get


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", response.text)).split())


def test_every_route_asks_for_a_login(warehouse):
    def nobody():
        raise HTTPException(401)

    app = create_app(lambda: warehouse.engine, nobody)
    values = {"site": "shop", "page": "flow", "dag": "footpath_shop", "name": "page.js"}
    answers = [TestClient(app).get(route.path.format(**values)) for route in app.routes]
    assert [answer.status_code for answer in answers] == [401] * 4


def test_a_site_that_may_not_be_read_is_neither_shown_nor_named(warehouse):
    get = client_of(warehouse.engine, ["fresh"]).get
    assert get("/sites/shop/overview").status_code == 403
    assert get("/dags/footpath_shop").status_code == 403
    assert "No data for fresh yet" in words(get("/"))
    assert "shop" not in get("/").text
    assert "No site to show" in words(client_of(warehouse.engine, []).get("/"))


def test_dates_narrow_the_figures_and_stay_in_the_links(get):
    response = get("/sites/shop/overview?from=2026-03-04&to=2026-03-04")
    assert "Visits by people110Up 57% on the day before" in words(response)
    assert 'href="flow?from=2026-03-04&amp;to=2026-03-04"' in response.text


@pytest.mark.parametrize("dates", ["from=2030-01-01", "to=2001-01-01", "from=1970-01-01"])
def test_every_page_copes_with_days_outside_the_log(get, dates):
    for name, title in PAGES.items():
        assert f"<h1>{title}</h1>" in get(f"/sites/shop/{name}?{dates}").text


@pytest.mark.parametrize(
    ("address", "status", "says"),
    [
        ("overview?from=yesterday", 400, "“from” in the address"),
        ("overview?from=2026-03-04&to=2026-03-01", 400, "is after the last"),
        ("flow?page=%00", 400, "“page” in the address"),
        ("nothing", 404, "no such site or page"),
        ("flow?page=/nowhere'%25s", 200, "has no page named"),
        ("flow?page=https://shop.example/pricing", 200, "/signup 60 · 46%"),
        ("patterns?starts_at=pricing", 200, "'pricing' is not a page"),
        ("patterns?starts_at=/nowhere&avoids=", 200, "fits the filter"),
        ("funnels?step=/&step=&step=/docs/e", 200, "120 lost here. 43% go on"),
        ("funnels?step=/&step=/docs/e&strict=on", 200, "210 lost here"),
        ("funnels?step=/&step=/pricing&channel=direct", 200, "No visit took the first step"),
        ("funnels?step=/&step=goal:none", 200, "goal"),
    ],
)
def test_typed_input_gets_an_answer_or_the_cause(get, address, status, says):
    response = get(f"/sites/shop/{address}")
    assert response.status_code == status
    assert says in words(response)


def test_a_warehouse_that_is_down_is_named(tmp_path):
    engine = create_engine(f"postgresql+psycopg2://nobody@/none?host={tmp_path}")
    assert client_of(engine).get("/").status_code == 503


@pytest.mark.parametrize(
    "name", ["flow?page=", "patterns?through=", "funnels?step=", "profiles?seen="]
)
def test_typed_markup_stays_text(get, name):
    assert "<img" not in get(f'/sites/shop/{name}/"><img src=x>').text


def test_stored_markup_stays_text(page, warehouse, tmp_path):
    """Page names are escaped when they are made. The dashboard must not rely on that."""
    hostile = '=cmd|"</script><img src=x onerror=alert(1)><a href="javascript:alert(2)">x</a>'
    engine = warehouse.engine

    def rename(old, new):
        with engine.begin() as db:
            db.execute(text("UPDATE pages SET url = :b WHERE url = :a"), {"a": old, "b": new})
            db.execute(text("UPDATE profiles SET name = :b WHERE name = :a"), {"a": old, "b": new})

    rename("/about", hostile)
    rename("docs", f"docs {hostile}")
    try:
        write_report(engine, "shop", tmp_path / "shop.html")
    finally:
        rename(hostile, "/about")
        rename(f"docs {hostile}", "docs")
    for name in ("overview", "flow", "patterns", "improve", "profiles"):
        page.goto(f"{(tmp_path / 'shop.html').as_uri()}#{name}")
        page.locator("h1", has_text=PAGES[name]).wait_for()
        wait_for_charts(page)
        assert "</script><img" in page.locator("main").text_content()
        assert page.locator("main img, [href^='javascript']").count() == 0
    page.locator(".chart").hover()
    assert "</script>" in page.locator(".hoverlayer .legend").text_content()
    assert page.locator(".hoverlayer a").count() == 0
    page.get_by_role("link", name="Overview").click()
    assert f"'{hostile}" in [row[0] for row in download(page, panel(page, "Top pages"))]
