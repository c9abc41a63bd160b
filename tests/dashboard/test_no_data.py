"""Sites with little or nothing to show."""

import pytest

from footpath.dashboard.options import PAGES
from footpath.dashboard.report import write_report
from tests.logs import line

ROBOT = "Googlebot/2.1"


@pytest.fixture
def report(engine, tmp_path):
    def read():
        write_report(engine, "site", tmp_path / "site.html")
        return (tmp_path / "site.html").read_text()

    return read


def test_logs_that_are_only_loaded_ask_for_a_run(add_site, cli, report):
    add_site(lines=[line()])
    cli("ingest", "site")
    assert "loaded, but not yet analysed" in report()
    assert "<h1>Data quality</h1>" in report()


def test_failed_days_point_to_their_checks(add_site, cli, report):
    lines = [line(at=at) for at in range(300)] + ["not a log line"] * 100
    add_site(lines=lines, format="combined")
    cli("run", "site", fails=True)
    assert "No day has passed its checks" in report()
    assert "100 of 400 lines could not be read" in report()


@pytest.mark.parametrize("lines", [[line()], [line(agent=ROBOT)]], ids=["one view", "one robot"])
def test_every_page_copes_with_next_to_no_visits(add_site, cli, report, lines):
    add_site(lines=lines)
    cli("run", "site")
    content = report()
    assert all(f"<h1>{title}</h1>" in content for title in PAGES.values())
    assert "Nothing stands out yet" in content
