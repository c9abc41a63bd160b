from tests.ingest import writers
from tests.ingest.writers import Hit, log_of


def test_site_check_describes_a_sample_and_stores_nothing(logs, add_site, cli, query, home):
    hits = [Hit(f"/?section={n % 2}&utm_source={n}", client=f"203.0.113.{n}") for n in range(3)]
    hits += [Hit("/b", agent="Googlebot/2.1"), Hit("/\x9b2J", host="other.example")]
    (logs / "access.log").write_bytes(log_of(hits, writers.vhost) + b"junk\n")
    add_site(hosts=["example.com"])
    assert [
        " ".join(line.split()) for line in cli("site", "check", "site").output.splitlines()
    ] == [
        "Sample: 6 lines from 1 of 1 files",
        "Format: vhost_combined",
        "Rejected: 1 of the lines",
        f"1 does not fit the format, or is cut short (first: {logs}/access.log, line 6)",
        "Hosts:",
        "4 example.com",
        "1 other.example (not among its hosts: skipped)",
        "Days: 2026-03-02 to 2026-03-02, 1 with requests",
        "Robots: 25% of visits",
        "Top pages:",
        "3 /",
        "Query keys that are dropped, but may choose the page (allow: pages.keep_query):",
        "3 section, with 2 values",
    ]
    assert not query("SELECT FROM sites")
    assert not (home / "key").exists()


def test_site_check_fails_when_no_line_is_the_sites(logs, add_site, cli):
    (logs / "access.log").write_bytes(log_of([Hit()], writers.vhost))
    add_site(hosts=["example.org"])
    assert "holds no request of site" in cli("site", "check", "site", fails=True).output
