"""The demo's sites, and what it prints about them."""

import shutil
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from shlex import quote

from rich.console import Console
from rich.table import Column, Table
from sqlalchemy import Engine

from footpath.settings.editing import add_site
from footpath.settings.file import load_sites
from footpath.simulation.demo import write_demo_sites
from footpath.warehouse.connection import query

SITES = ("demo-shop", "demo-docs", "demo-blog")
LATEST = "site = :site AND day = (SELECT max(day) FROM footpath.profiles WHERE site = :site)"
FINDINGS = {
    "Top paths": """
        SELECT array_to_string(pages, ' > ') AS path, visits,
            to_char(100 * support, '990.0%') AS support
        FROM footpath.latest_patterns WHERE site = :site AND length >= 3
        ORDER BY visits DESC, path LIMIT 5""",
    "Profiles": f"""
        SELECT name AS profile, visits, to_char(100 * share, '990%') AS share
        FROM footpath.profiles WHERE {LATEST} ORDER BY visits DESC, name LIMIT 5""",
    "Accuracy of the paths": f"""
        SELECT method || CASE WHEN in_use THEN ' (in use)' ELSE '' END AS method, metric,
            to_char(value, '0.00') AS value, nullif(truth, 'none') AS against
        FROM footpath.accuracy WHERE {LATEST} AND metric IN ('accuracy', 'coverage')
        ORDER BY value DESC, method""",
}

console = Console(markup=False, highlight=False)


def add_sites(folder: Path) -> None:
    """Simulate the sites, unless an earlier demo has."""
    if folder.is_dir() and load_sites().sites.keys() >= set(SITES):
        return
    shutil.rmtree(folder, ignore_errors=True)
    # Two days ago is over in every time zone.
    for entry in write_demo_sites(folder, datetime.now(UTC).date() - timedelta(2)):
        add_site(f"demo-{entry.pop('name')}", entry)


def show_findings(engine: Engine, site: str) -> None:
    console.rule(site)
    for title, sql in FINDINGS.items():
        with engine.connect() as db:
            rows = query(db, sql, site=site)
        columns = [Column(name, overflow="fold") for row in rows[:1] for name in row._fields]
        table = Table(*columns, title=title, title_justify="left", title_style="bold", box=None)
        for row in rows:
            table.add_row(*("" if value is None else str(value) for value in row))
        console.print(table, "")


def show_next_steps(site: str, report: Path) -> None:
    footpath = "footpath" if shutil.which("footpath") else quote(sys.argv[0])
    console.rule("What to try next")
    console.print(
        f"""\
Ask in SQL:    {footpath} sql "SELECT * FROM next_pages('{site}', '/') LIMIT 5"
Open Airflow:  {footpath} up
Add your site: {footpath} site add mysite --logs '/var/log/nginx/access.log*'
Stop it all:   {footpath} down

The dashboard of {site} is in {report}""",
        soft_wrap=True,
    )
