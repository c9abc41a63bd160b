"""Each of the analysts' queries, through the Python API, on two simulated weeks.

python -m benchmarks.speed.sql [LINES]
"""

import statistics
import sys
import time
from functools import partial
from timeit import repeat

import pandas as pd

from benchmarks.speed import logs
from benchmarks.speed.processes import new_home
from footpath.api import Clicks, Warehouse

SETTINGS = (
    "goals={section: /*/1*}",
    "insights={filters: {deep: {starts_at: /, ends_at: /*/1*}}}",
)
# The pages asked about are those of the commonest pattern of three.
QUERIES = {
    "Top patterns": "SELECT path FROM latest_patterns ORDER BY visits DESC LIMIT 100",
    "Patterns by lift": "SELECT path FROM latest_patterns ORDER BY lift DESC NULLS LAST LIMIT 100",
    "`find_patterns`": "SELECT * FROM find_patterns('site', through => %(b)s, avoids => '*7*')",
    "`filter_counts`": "SELECT * FROM filter_counts",
    "`pattern_changes`": "SELECT * FROM pattern_changes('site')",
    "`pattern_trends`": "SELECT * FROM pattern_trends('site')",
    "`next_pages`": "SELECT * FROM next_pages('site', %(a)s)",
    "`next_pages`, 3 deep": "SELECT * FROM next_pages('site', %(a)s, 3)",
    "`previous_pages`, 3 deep": "SELECT * FROM previous_pages('site', %(a)s, 3)",
    "`next_pages` of all entries, 3 deep, 8 branches": (
        "SELECT * FROM next_pages('site', '(entry)', 3, branches => 8)"
    ),
    "`shortcuts`": "SELECT * FROM shortcuts('site')",
    "`back_outs`": "SELECT * FROM back_outs('site')",
    "`site_overview`": "SELECT * FROM site_overview",
    "`funnel` of three pages": "SELECT * FROM funnel('site', %(steps)s)",
    "`funnel` of three pages, strict": "SELECT * FROM funnel('site', %(steps)s, strict => true)",
    "`funnel_exits`": "SELECT * FROM funnel_exits('site', %(steps)s)",
    "`funnel` of wildcards and a goal": "SELECT * FROM funnel('site', '*2* > *3* > goal:section')",
    "`funnel` of wildcards and a goal, strict": (
        "SELECT * FROM funnel('site', '*2* > *3* > goal:section', strict => true)"
    ),
    "`funnel`, `* > * > *`": "SELECT * FROM funnel('site', '* > * > *')",
    "`funnel`, `* > * > *`, strict": "SELECT * FROM funnel('site', '* > * > *', strict => true)",
}


def time_queries(warehouse: Warehouse) -> None:
    busiest = "SELECT pages FROM latest_patterns WHERE length = 3 ORDER BY visits DESC LIMIT 1"
    pages = warehouse.sql(busiest).pages[0]
    values = {"a": pages[0], "b": pages[1], "steps": " > ".join(pages)}
    print("| Query | Rows | Median of 3, ms |\n|---|--:|--:|")
    for name, query in QUERIES.items():
        run = partial(warehouse.sql, query, **values)
        rows, seconds = len(run()), statistics.median(repeat(run, number=1, repeat=3))
        print(f"| {name} | {rows:,} | {seconds * 1000:,.0f} |", flush=True)


def time_clicks(frame: pd.DataFrame) -> None:
    for clicks in (frame[:1000], frame):  # The first round loads the compiled code.
        start = time.perf_counter()
        patterns = Clicks(clicks, visitor="visit_id", time="viewed_at", page="url").patterns()
    milliseconds = (time.perf_counter() - start) * 1000
    print(f"| `Clicks.patterns`, {len(frame):,} clicks | {len(patterns):,} | {milliseconds:,.0f} |")


def main(lines: int = 1_000_000) -> None:
    with new_home() as footpath:
        folder = footpath.home / "logs"
        logs.simulated(folder, lines, days=14)
        settings = [f"--set={setting}" for setting in SETTINGS]
        footpath(
            "site",
            "add",
            "site",
            "--logs",
            folder / "access-*",
            *settings,
            "--host",
            "www.example.com",
        )
        footpath("run", "site")
        warehouse = Warehouse(footpath("db-url").output.strip())
        print(f"{lines:,} requests\n")
        time_queries(warehouse)
        time_clicks(warehouse.sql("SELECT visit_id, viewed_at, url FROM page_views LIMIT 1000000"))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
