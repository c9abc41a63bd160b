"""A home that is used as an operator would use it: through commands in processes of their own."""

import os
import random
import socket
import subprocess
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

import psutil
import sqlalchemy
import yaml

from footpath.home import Home
from footpath.orchestration.local.client import Client
from footpath.orchestration.local.instance import Instance
from footpath.warehouse.embedded import server
from tests.logs import line

KEY = "one key for all homes, so that their visitors compare"
PROGRAMS = Path(sys.executable).parent
# Paris moves its clocks on 29 March, and the 30th has no log.
DAYS = ("2026-03-28", "2026-03-29", "2026-03-31")
ROUTES = ("/ /shop /shop/a /cart /pay /done", "/ /blog /blog/a /blog/b /shop /shop/a", "/blog/a /")


class Machine:
    def __init__(self, folder):
        self.home = folder / "home"
        self.home.mkdir(mode=0o700, parents=True)
        self.instance = Instance(Home(self.home))
        self.environment = {
            **{k: v for k, v in os.environ.items() if not k.startswith(("FOOTPATH_", "AIRFLOW"))},
            "FOOTPATH_HOME": str(self.home),
            "FOOTPATH_KEY": KEY,
            "AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": "10",
        }

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.run("down")

    def write_sites(self, **sites):
        (self.home / "sites.yaml").write_text(yaml.safe_dump({"sites": sites}))

    def start(self, *arguments):
        return subprocess.Popen(
            [PROGRAMS / "footpath", *map(str, arguments)],
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, *arguments, fails=False):
        return finish(self.start(*arguments), fails)

    def up(self):
        self.run("up", "--port", free_port())
        return Client(self.instance)

    def engine(self):
        server.start(self.home)
        return sqlalchemy.create_engine(server.url(self.home), poolclass=sqlalchemy.NullPool)

    def views(self, site="shop"):
        return views(self.engine(), site)

    def processes(self):
        """Found by where they work, not by the marks that Footpath itself goes by."""
        found = psutil.process_iter(["cwd"])
        return [p for p in found if Path(p.info["cwd"] or "/").is_relative_to(self.home)]


def finish(process, fails=False):
    try:
        output = process.communicate(timeout=1500)[0]
    finally:
        process.kill()
    assert (process.returncode != 0) == fails, output
    assert "Traceback" not in output and "Unexpected" not in output, output
    return output


def views(engine, site="shop"):
    """Every row of the site in every public view, less the columns that say when a run was."""
    columns = """
        SELECT table_name, string_agg(quote_ident(column_name), ', ' ORDER BY ordinal_position)
        FROM information_schema.columns
        WHERE table_schema = 'footpath' AND column_name NOT IN ('computed_at', 'loaded_at')
        GROUP BY table_name HAVING bool_or(column_name = 'site')"""
    with engine.connect() as db:
        return {
            view: sorted(
                db.exec_driver_sql(
                    f"SELECT ROW({names})::text FROM footpath.{view} WHERE site = %s", (site,)
                ).scalars()
            )
            for view, names in db.exec_driver_sql(columns).all()
        }


def write_logs(folder, days=DAYS, visits=60):
    """One file a day. Returns the site's entry."""
    folder.mkdir(parents=True, exist_ok=True)
    for day in days:
        chance = random.Random(str(day))
        morning = datetime.fromisoformat(f"{day}T06:00Z").timestamp()
        lines = []
        for visit in range(visits):
            at, referrer = morning + visit * 50_000 // visits, "-"
            for page in chance.choice(ROUTES).split():
                at += chance.randint(5, 60)
                client = f"10.{visit // 250}.{visit % 250}.1"
                lines.append(line(page, datetime.fromtimestamp(at, UTC), client, 200, referrer))
                referrer = f"https://shop.example{page}"
        (folder / f"{day}.log").write_text("\n".join(lines) + "\n")
    return {"logs": str(folder / "*.log"), "hosts": ["shop.example"], "timezone": "Europe/Paris"}


def example(page):
    """The Python example of a page of the docs."""
    text = (Path(__file__).parents[1] / "docs" / page).read_text()
    return text.partition("```python\n")[2].partition("```")[0]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, seconds=400, pause=1):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(pause)
    return outcome


def views_of_plain_run(folder, entry):
    with Machine(folder) as machine:
        machine.write_sites(shop=entry)
        machine.run("run", "shop")
        found = machine.views()
    assert all(found[view] for view in ("requests", "visits", "paths", "patterns", "accuracy"))
    return found
