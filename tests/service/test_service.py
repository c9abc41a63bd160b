import http.server
import socket
import threading
import time
from contextlib import contextmanager

import httpx
import pytest

from footpath import pipeline
from footpath.service import app, catalogue, server
from footpath.service.catalogue import Catalogue
from footpath.warehouse.connection import connect
from footpath.warehouse.embedded import server as postgres
from tests.profiles.traffic import SHOPPING, usual_day, visits

LINKS = "/v1/sites/site/links"
HOSTS = ["example.com", "127.0.0.1"]


@contextmanager
def serving(engine):
    models = Catalogue(engine)
    models.refresh()
    running = server.server_of(models)
    with server.listen("127.0.0.1", 0) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        try:
            with httpx.Client(base_url=address, trust_env=False) as client:
                yield client
        finally:
            running.should_exit = True
            thread.join()


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr(catalogue, "POLL_SECONDS", 0.05)


@pytest.fixture
def client(add_site, engine):
    pipeline.run(engine, add_site("site", usual_day(), hosts=HOSTS))
    add_site("new")
    with serving(engine) as client:
        yield client


def urls(client, *pages, **more):
    answer = client.get(LINKS, params={"page": pages, **more}).raise_for_status()
    return [link["url"] for link in answer.json()["links"]]


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_answers(client):
    links = client.get(f"{LINKS}?page=/&page=/shop/").json()["links"]
    assert [link["url"] for link in links] == SHOPPING[2:]
    assert 1 > links[0]["score"] > links[1]["score"] > 0
    assert urls(client, limit=1) == urls(client, "/what", "%", "\0", "//[", limit=1) == ["/"]
    assert client.get("/v1/sites/new/links").json() == {"links": []}
    assert client.get("/v1/sites/nowhere/links").status_code == 404
    assert client.get("/health").json()["oldest_model"] == "2026-03-02"
    assert "/v1/sites/{site}/links" in client.get("/openapi.json").json()["paths"]

    assert urls(client, *["/"] * app.MOST_PAGES, limit=app.MOST_LINKS)
    too_much = [
        {"limit": 0},
        {"limit": "many"},
        {"limit": app.MOST_LINKS + 1},
        {"page": ["/"] * (app.MOST_PAGES + 1)},
        {"page": "/" * (app.LONGEST_PAGE + 1)},
    ]
    assert {client.get(LINKS, params=params).status_code for params in too_much} == {422}


def test_only_the_sites_own_hosts_may_call_from_a_browser(client):
    def allowed(origin, method="GET", path=LINKS):
        answer = client.request(method, path, headers={"Origin": origin})
        assert answer.headers["vary"] == "Origin"
        return answer.headers.get("access-control-allow-origin") == origin

    assert allowed("https://example.com") and allowed("http://www.example.com:8080", "OPTIONS")
    assert not any(
        map(allowed, ["https://example.com.other.test", "https://myexample.com", "null"])
    )
    assert not allowed("https://example.com", path="/v1/sites/new/links")


def test_new_models_and_settings_need_no_restart(client, add_site, engine, home):
    lines = usual_day() + visits(["/shop/", "/sale"], 200, day=1)
    pipeline.run(engine, add_site("site", lines, hosts=HOSTS))
    eventually(lambda: urls(client, "/shop/", limit=1) == ["/sale"])
    add_site("site", hosts=HOSTS, profiles={"exclude": "/sale"})
    eventually(lambda: "/sale" not in urls(client, "/shop/"))

    models = Catalogue(engine)
    models.refresh()
    before = urls(client, "/shop/")
    for mistake in ("sites: {site: {logs: x, timezone: Mars}}", "sites: ["):
        (home / "sites.yaml").write_text(mistake)
        models.refresh()
        assert [link.url for link in models.sites["site"].suggest(["/shop/"], 4)] == before


def test_it_answers_while_postgres_is_down(add_site, home, monkeypatch):
    monkeypatch.delenv("FOOTPATH_DATABASE_URL")
    try:
        engine = connect()
        pipeline.run(engine, add_site("site", usual_day()))
        with serving(engine) as client:
            postgres.stop(home)
            eventually(lambda: not client.get("/health").json()["warehouse_reachable"])
            assert urls(client, "/", "/shop/") == SHOPPING[2:]
            postgres.start(home)
            eventually(lambda: client.get("/health").json()["warehouse_reachable"])
    finally:
        postgres.stop(home)


def test_a_taken_port_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--port", taken.getsockname()[1], fails=True)
    assert "another --port" in result.output


@contextmanager
def website(html):
    class EveryPage(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(html.encode())

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), EveryPage) as pages:
        threading.Thread(target=pages.serve_forever, args=(0.05,)).start()
        try:
            yield f"http://127.0.0.1:{pages.server_port}"
        finally:
            pages.shutdown()


def test_the_snippet_follows_a_visit_in_chromium(client, context):
    script = f'<script async src="{client.base_url}/v1/sites/site/snippet.js"></script>'
    with website(f"<body>{script}</body>") as address:
        page = context.new_page()
        errors, asked = [], []
        page.on("request", lambda sent: sent.resource_type == "fetch" and asked.append(sent.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"{address}/shop/")
        page.get_by_text("/shop/hats").click()
        page.wait_for_url(f"{address}/shop/hats")
        page.wait_for_selector(".footpath-links a")
        shown = page.locator(".footpath-links a").all_inner_texts()
    assert shown == urls(client, "/shop/", "/shop/hats")
    assert asked[-1].endswith("links?page=%2Fshop%2F&page=%2Fshop%2Fhats")
    assert not errors
