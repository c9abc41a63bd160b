import base64
import csv
import html
import io
import re

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect
from sqlalchemy import text

from footpath.cli.main import main
from footpath.dashboard import report
from footpath.dashboard.options import PAGES
from footpath.warehouse.reader import reader_role
from tests.dashboard.reading import cells, download, panel, tile, wait_for_charts


def run_report(*arguments):
    return CliRunner().invoke(main, ["report", *map(str, arguments)])


@pytest.fixture(scope="module")
def file(warehouse):
    file = warehouse.home / "out" / "shop.html"
    result = run_report("shop", "-o", file)
    assert result.output == f"Wrote {file}\n"
    return file


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_every_page_draws_and_fits_the_screen(page, file, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.goto(file.as_uri())
    expect(page.locator("html")).to_have_class(scheme)
    for title in PAGES.values():
        page.get_by_role("navigation").get_by_text(title).click()
        expect(page.locator("h1")).to_have_text(title)
        wait_for_charts(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.locator("main form").count() == 0
        assert page.locator(".panel").count() == page.locator(".source").count()


def test_the_overview_has_the_logs_figures(page, file):
    page.goto(file.as_uri())
    expect(tile(page, "Visits by people")).to_have_text("250")
    expect(tile(page, "Visits by robots")).to_have_text("15")
    assert cells(panel(page, "Top pages"))[0] == ["/ (home)", "210", "210", "0"]
    expect(panel(page, "Worth knowing")).to_contain_text("/terms is missing")
    assert download(page, panel(page, "Visits by day")) == [
        ["day", "human_visits", "robot_visits"],
        ["2026-03-02", "70", "5"],
        ["2026-03-03", "70", "5"],
        ["2026-03-04", "110", "5"],
    ]


def test_a_flow_is_followed_by_keyboard_and_kept_in_the_address(page, file):
    page.goto(f"{file.as_uri()}#flow")
    wait_for_charts(page)
    page.locator(".sankey").get_by_role("link", name="/pricing").press("Enter")
    expect(page.locator("h2").first).to_have_text("After /pricing")
    page.reload()
    expect(page.locator('.sankey [data-step="1"]')).to_have_text(
        [re.compile(r"/signup\s+60 · 46%"), re.compile(r"Left the site\s+70 · 54%")]
    )
    page.get_by_text("Where from").click()
    expect(page.locator('.sankey [data-step="1"]')).to_contain_text(["90 · 69%", "40 · 31%"])
    page.go_back()
    expect(page.locator("h2").first).to_have_text("After /pricing")


def test_patterns_are_searched_and_sorted(page, file):
    page.goto(f"{file.as_uri()}#patterns?window=1")
    patterns = panel(page, "Frequent paths")
    patterns.get_by_role("searchbox").fill("PRICING")
    assert [row[1] for row in cells(patterns)] == ["40", "30", "20", "20"]
    assert cells(patterns)[0][-1] == "new"
    patterns.get_by_role("button", name="Visits", exact=True).click(click_count=2)
    assert [row[1] for row in cells(patterns)] == ["20", "20", "30", "40"]
    assert ["/sale → /pricing", "new", "–", "36%"] in cells(panel(page, "What rose and fell"))


def test_each_saved_funnel_is_there(page, file):
    page.goto(f"{file.as_uri()}#funnels")
    expect(page.locator(".funnel strong")).to_have_text(["210", "90", "60"])
    page.get_by_role("link", name="Read").click()
    expect(page.locator(".funnel strong")).to_have_text(["210", "108"])


def test_every_panels_sql_gives_its_csv_to_the_read_only_role(file, warehouse):
    pairs = re.findall(r'<pre class="sql">([^<]*)</pre>\s*<a [^>]*base64,([^"]*)', file.read_text())
    assert len(pairs) > 40
    with warehouse.engine.connect() as db:
        db.execute(text(f'SET LOCAL ROLE "{reader_role(warehouse.engine)}"'))
        cursor = db.connection.cursor()
        for sql, encoded in set(pairs):
            cursor.execute(html.unescape(sql))
            header, *rows = csv.reader(io.StringIO(base64.b64decode(encoded).decode("utf-8-sig")))
            assert header == [column.name for column in cursor.description]
            for written, row in zip(rows, cursor.fetchall(), strict=True):
                for cell, value in zip(written, row, strict=True):
                    assert not re.search(r"(^|;)[=@+]", cell)
                    assert isinstance(value, str | list | None) or cell == str(value)


def test_the_file_holds_no_visitor(file, warehouse):
    content = file.read_text()
    sheets = b"".join(map(base64.b64decode, re.findall(r"text/csv;base64,([^\"]*)", content)))
    numbers = set(re.findall(r"\d{12,}", content + sheets.decode()))
    with warehouse.engine.connect() as db:
        ids = db.execute(text("SELECT visitor, visit_id FROM footpath.visits")).all()
    assert ids and not numbers & {str(abs(each)) for pair in ids for each in pair}
    assert "203.0.113." not in content


def test_lists_are_shortened_until_the_file_fits(file, tmp_path, monkeypatch):
    monkeypatch.setattr(report, "MOST_BYTES", file.stat().st_size - 1)
    run_report("shop", "-o", tmp_path / "small.html")
    assert (tmp_path / "small.html").stat().st_size <= report.MOST_BYTES


def test_a_site_with_no_data_says_what_to_do(page, warehouse, tmp_path):
    run_report("fresh", "-o", tmp_path / "fresh.html")
    page.goto(f"{(tmp_path / 'fresh.html').as_uri()}#flow")
    expect(page.locator("main")).to_contain_text("footpath run fresh")


def test_bad_arguments_are_explained(file):
    assert "Did you mean shop?" in run_report("shpo").output
    assert "is after" in run_report("shop", "--from", "2026-03-04", "--to", "2026-03-02").output
    assert "Cannot write" in run_report("fresh", "-o", file / "inside.html").output
