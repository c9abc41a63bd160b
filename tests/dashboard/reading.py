"""Reads the dashboard as a person would."""

import csv

from playwright.sync_api import expect


def panel(page, title):
    return page.get_by_role("region", name=title, exact=True)


def cells(within):
    """The visible rows of a table."""
    rows = within.locator("tbody tr:visible").all()
    return [[cell.strip() for cell in row.locator("td").all_inner_texts()] for row in rows]


def tile(page, label):
    return page.locator(".tile", has_text=label).locator("dd").first


def wait_for_charts(page):
    expect(page.locator(".chart:not([data-drawn])")).to_have_count(0)


def download(page, within):
    within.get_by_text("SQL and CSV").click()
    with page.expect_download() as saved:
        within.locator("a[download]").first.click()
    with saved.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))
