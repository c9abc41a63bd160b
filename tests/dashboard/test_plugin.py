"""The dashboard inside a real Airflow, through its login page."""

import json
import re
import socket
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect
from sqlalchemy import text

from footpath.dashboard.options import PAGES
from footpath.home import Home
from footpath.orchestration.local import lifecycle
from footpath.orchestration.local.client import Client
from footpath.orchestration.local.instance import Instance
from tests.dashboard.reading import cells, download, panel, tile, wait_for_charts

ROUTES = ["dags/footpath_shop", *(f"sites/shop/{name}" for name in PAGES)]


@pytest.fixture(scope="module")
def airflow(warehouse):
    instance = Instance(Home.locate())
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {
        "PYTHONPATH": str(Path(__file__).parents[2]),
        "AIRFLOW__CORE__AUTH_MANAGER": "tests.dashboard.auth_manager.GuestMayNotReadShop",
        "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS": "admin:admin,guest:viewer",
        "AIRFLOW__SCHEDULER__USE_JOB_SCHEDULE": "False",
        "FOOTPATH_CONN_ID": "warehouse",
    }
    try:
        with pytest.MonkeyPatch.context() as patch:
            for name, value in settings.items():
                patch.setenv(name, value)
            lifecycle.up(instance, port)
        url = warehouse.engine.url
        connection = {"connection_id": "warehouse", "conn_type": "postgres", "login": url.username}
        place = {"host": url.query["host"], "port": url.port, "schema": url.database}
        Client(instance).call("POST", "connections", connection | place)
        yield instance
    finally:
        lifecycle.down(instance)


def log_in(page, airflow, user):
    page.goto(f"{airflow.url}/auth/login")
    page.locator("[name=username]").fill(user)
    page.locator("[name=password]").fill(json.loads(airflow.passwords_file.read_text())[user])
    page.locator("[type=submit]").click()
    page.get_by_role("link", name="Footpath").wait_for()


def test_nothing_is_served_without_a_login(airflow):
    for route in ["", "static/page.js", *ROUTES]:
        response = httpx.get(f"{airflow.url}/footpath/{route}", trust_env=False, timeout=60)
        assert response.status_code == 401
        assert "Please log in" in response.text


def test_a_user_sees_only_the_sites_whose_dag_they_may_read(page, airflow):
    log_in(page, airflow, "guest")
    for route in ROUTES:
        assert page.request.get(f"{airflow.url}/footpath/{route}").status == 403
    page.goto(f"{airflow.url}/footpath/")
    expect(page.locator("h1")).to_have_text("No data for fresh yet")
    expect(page.locator(".site a")).to_have_text(["fresh"])


def test_the_menu_item_leads_to_every_page(page, airflow, warehouse):
    log_in(page, airflow, "admin")
    page.get_by_role("link", name="Footpath").click()
    frame = page.frame_locator("iframe")
    frame.locator(".site summary").click()
    frame.get_by_role("link", name="shop").click()
    with warehouse.engine.connect() as db:
        visits = db.scalar(text("SELECT count(*) FROM footpath.visits WHERE NOT is_robot"))
    expect(tile(frame, "Visits by people")).to_have_text(str(visits))
    assert len(download(page, panel(frame, "Visits by day"))) == 4
    for name, title in PAGES.items():
        frame.get_by_role("navigation").get_by_text(title).click()
        expect(frame.locator("h1")).to_have_text(title)
        wait_for_charts(frame)
        expect(page).to_have_url(re.compile(f"/sites/shop/{name}$"))


def test_the_tab_of_a_sites_dag_takes_typed_pages(page, airflow):
    log_in(page, airflow, "admin")
    page.goto(f"{airflow.url}/dags/footpath_shop")
    page.locator("a[href$='plugin/footpath-site']").click()
    frame = page.frame_locator("iframe")
    frame.get_by_role("link", name="Funnels").click()
    frame.get_by_label("Step 1").fill("/sale")
    frame.get_by_role("button", name="Count").click()
    expect(frame.locator(".funnel strong")).to_have_text(["40", "40", "0"])

    frame.get_by_role("link", name="Profiles").click()
    frame.get_by_label("Page 1").fill("/docs/c")
    frame.get_by_role("button", name="Suggest").click()
    suggestions = panel(frame, "Try the link suggestions")
    suggestions.locator("table").wait_for()
    assert cells(suggestions)[0][0] in ("/docs/d", "/docs/e")
