import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from footpath.sessionize.links import fetching


@pytest.fixture
def serve(monkeypatch):
    """Starts a site on loopback. A page is HTML, or a status, or a status and a Location."""
    servers = []
    monkeypatch.setenv("no_proxy", "*")

    def start(pages):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                server.asked.append(self.path)
                page = pages.get(self.path, (404,))
                status, *location = (200,) if isinstance(page, str) else page
                self.send_response(status)
                self.send_header("Content-Type", "text/html; charset=utf-8")
                for place in location:
                    self.send_header("Location", place)
                self.end_headers()
                self.wfile.write(page.encode() if isinstance(page, str) else b"")

            def log_message(self, *_):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def waits(monkeypatch):
    asked = []
    monkeypatch.setattr(fetching, "sleep", asked.append)
    return asked


@pytest.fixture
def crawl(add_site, cli, waits):
    add_site(hosts=["127.0.0.1"])
    return lambda server, *options, **how: cli(
        "site", "crawl", "site", "--start", server.url, *options, **how
    )


def anchors(*urls):
    return "".join(f'<a href="{url}">link</a>' for url in urls)


def test_a_crawl_keeps_the_links_and_stays_where_it_may(serve, crawl, query):
    other = serve({"/": anchors("/x")})
    pages = {
        "/robots.txt": "User-agent: *\nDisallow: /*/private\n",
        "/docs/": '<base href="/docs/v2/">' + anchors("café#top", "../private", "/logo.png"),
        "/docs/v2/caf%C3%A9": '<a rel="nofollow" href="/logout"></a><form action="/search">',
        "/old": (301, "/docs/"),
        "/away": (302, other.url),
        "/sneak": (302, "/docs/private"),
        "/loop": (302, "/loop"),
    }
    site = serve(pages)
    alias = site.url.replace("127.0.0.1", "localhost")
    pages["/"] = anchors("old?add-to-cart=7", "/away", "/sneak", "/loop", other.url, f"{alias}/y")
    pages["/"] += anchors("mailto:a@b.c", "http://[bad", "javascript:void(0)")
    output = crawl(site).output
    assert set(query("SELECT from_url, to_url FROM footpath.snapshot_links")) == {
        *(("/", url) for url in ("/docs/", "/away", "/sneak", "/loop")),
        *(("/docs/", url) for url in ("/docs/v2/café", "/docs/private", "/logo.png")),
        *(("/docs/v2/café", url) for url in ("/logout", "/search")),
    }
    assert set(site.asked) == set(pages)
    assert other.asked == []
    assert "2 left out: the page is disallowed by robots.txt" in output
    assert query("SELECT source FROM footpath.link_snapshots") == [("crawl",)]


@pytest.mark.parametrize(
    ("robots", "delay"), [((404,), 50), ("User-agent: *\nCrawl-delay: 90", 90)]
)
def test_the_slower_of_rate_and_crawl_delay_holds_until_the_page_limit(
    serve, crawl, waits, robots, delay
):
    endless = {f"/{page or ''}": anchors(f"/{page + 1}") for page in range(9)}
    site = serve({"/robots.txt": robots, **endless})
    assert "1 pages unread" in crawl(site, "--rate", 0.02, "--max-pages", 3).output
    assert site.asked == ["/robots.txt", "/", "/1", "/2"]
    assert waits == pytest.approx([0, delay, delay, delay], abs=10)


@pytest.mark.parametrize(
    ("pages", "cause", "asked"),
    [
        ({"/robots.txt": (503,)}, "robots.txt answers 503", 1),
        ({"/robots.txt": "User-agent: footpathbot\nDisallow: /"}, "disallowed by robots.txt", 1),
        ({"/": (429,)}, "lower --rate", 2),
        ({"/": "<div id=app></div>"}, "has no links", 2),
    ],
)
def test_a_crawl_that_gets_nowhere_says_why_and_stores_nothing(
    serve, crawl, query, pages, cause, asked
):
    site = serve(pages)
    assert cause in crawl(site, fails=True).output
    assert len(site.asked) == asked
    assert query("SELECT * FROM footpath.link_snapshots") == []


@pytest.mark.parametrize(("hosts", "cause"), [([], "has none"), (["localhost"], "off the site")])
def test_only_the_sites_own_hosts_can_be_crawled(serve, crawl, add_site, hosts, cause):
    site = serve({"/": anchors("/a")})
    add_site(hosts=hosts)
    assert cause in crawl(site, fails=True).output
    assert site.asked == []
