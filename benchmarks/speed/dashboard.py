"""How long each dashboard page takes to open in Chromium through Airflow, and the report's size.

python -m benchmarks.speed.dashboard [LINES]
"""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.speed import logs
from benchmarks.speed.processes import new_home
from footpath.dashboard.options import PAGES
from footpath.home import Home
from footpath.orchestration.local.instance import ADMIN, Instance

PORT = 18_474
REPEATS = 3
DRAWN = "() => !document.querySelector('.chart:not([data-drawn])')"


def open_page(page: Page, url: str) -> tuple[float, float]:
    """Seconds until the server has answered, and until every chart is drawn."""
    page.goto("about:blank")
    start = time.perf_counter()
    response = page.goto(url, wait_until="commit")
    answered = time.perf_counter()
    if response and not response.ok:
        sys.exit(f"{url} answered {response.status}")
    page.wait_for_load_state()
    page.wait_for_function(DRAWN)
    return answered - start, time.perf_counter() - start


def time_pages(chromium: str, airflow: Instance, report: Path) -> None:
    print("| Page | Server, s | Drawn, s | First time, s |\n|---|--:|--:|--:|")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        login = {"username": ADMIN, "password": airflow.password}
        token = page.request.post(f"{airflow.url}/auth/token", data=login).json()["access_token"]
        page.context.add_cookies([{"name": "_token", "value": token, "url": airflow.url}])
        urls = {title: f"{airflow.url}/footpath/sites/site/{name}" for name, title in PAGES.items()}
        for title, url in (urls | {"The report": report.as_uri()}).items():
            (_, first), *later = (open_page(page, url) for _ in range(1 + REPEATS))
            answered, drawn = map(statistics.median, zip(*later, strict=True))
            print(f"| {title} | {answered:.2f} | {drawn:.2f} | {first:.2f} |", flush=True)


def main(lines: int = 1_000_000) -> None:
    chromium = shutil.which("chromium")
    if not chromium:
        print("Skipped: needs chromium on the PATH.")
        return
    with tempfile.TemporaryDirectory() as scratch, new_home() as footpath:
        folder, report = Path(scratch, "logs"), Path(scratch, "report.html")
        logs.simulated(folder, lines)
        footpath("site", "add", "site", "--logs", folder / "access-*")
        footpath("run", "site")
        seconds = footpath("report", "site", "-o", report).seconds
        megabytes = report.stat().st_size / 1e6
        print(f"{lines:,} lines. The report: {megabytes:.1f} MB, written in {seconds:.1f} s.\n")
        footpath("up", "--port", PORT, AIRFLOW__SCHEDULER__USE_JOB_SCHEDULE="False")
        time_pages(chromium, Instance(Home(footpath.home)), report)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
