"""Runs a site's days through the home's Airflow, and waits for the end."""

import logging
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from sqlalchemy import Engine

from footpath import progress
from footpath.errors import FootpathError
from footpath.orchestration.local.instance import Instance
from footpath.orchestration.local.runs import ENDED, SiteRuns
from footpath.results.refresh import read_ledger
from footpath.settings.site import Site
from footpath.warehouse.sites import register

MOST_DAYS = 3660

log = logging.getLogger(__name__)


class Backfill:
    def __init__(self, instance: Instance, site: Site, first: date, last: date) -> None:
        if last > site.today():
            raise FootpathError(f"--to {last} is in the future: the site is at {site.today()}.")
        if (last - first).days >= MOST_DAYS:
            raise FootpathError(
                f"A backfill takes up to {MOST_DAYS} days. Check --from, or split it."
            )
        self.site, self.first, self.last = site, first, last
        self.days = [str(first + timedelta(n)) for n in range((last - first).days + 1)]
        self.runs = SiteRuns(instance, site.name)

    def run(self, *, backwards: bool, parallel: int, recompute: bool) -> None:
        """Returns when every day has succeeded. Otherwise the error names those that have not."""
        self.runs.unpause()
        self._wait_for_earlier_backfill()
        if recompute:  # Airflow would leave out a day that is under way without this switch.
            while any(run["state"] not in ENDED for run in self._latest_runs()):
                self.runs.wait_a_moment()
        request = {
            "dag_id": self.runs.dag,
            # Airflow reads these on the site's clock, and the DAG may start late in the day.
            "from_date": f"{self.first}T00:00:00Z",
            "to_date": f"{self.last}T23:59:59Z",
            "run_backwards": backwards,
            "max_active_runs": parallel,
            "reprocess_behavior": "completed",  # Footpath knows what is stale; Airflow does not.
            "dag_run_conf": {"recompute": recompute},
        }
        runs = self._wait(self.runs.client.call("POST", "backfills", request)["id"])
        faults = dict.fromkeys(self.days, "Airflow made no run")
        for run in runs:
            faults[run["partition_key"]] = "" if run["state"] == "success" else self.runs.link(run)
        if failed := [f"  {day}  {fault}" for day, fault in faults.items() if fault]:
            heading = f"{len(failed)} of {len(self.days)} days failed:"
            raise FootpathError("\n".join([heading, *failed, "For checks, see: footpath status"]))

    def days_with_lines(self, engine: Engine) -> int:
        ledger = read_ledger(engine, self.site, register(engine, self.site))
        return sum(self.first <= day <= self.last for day in ledger.days())

    def _wait_for_earlier_backfill(self) -> None:
        """Airflow allows one for each DAG, and takes minutes to notice that one is over."""
        for earlier in self.runs.read("backfills", "backfills", dag_id=self.runs.dag):
            if earlier["completed_at"]:
                continue
            if self._backfill_is_active():
                log.warning("Waiting for an earlier backfill of %s to end.", self.runs.dag)
            while self._backfill_is_active():
                self._wait_a_moment(earlier["id"])
            with suppress(FootpathError):  # Airflow may just have closed it.
                self.runs.client.call("PUT", f"backfills/{earlier['id']}/cancel")

    def _backfill_is_active(self) -> bool:
        active = self.runs.read(self.runs.path, run_type="backfill", state=["queued", "running"])
        return bool(active["dag_runs"])

    def _wait(self, backfill: int) -> list[Any]:
        with progress.bar(f"Backfilling {self.runs.dag}", len(self.days)) as advance:
            shown = 0
            while True:
                runs = self._latest_runs()
                ended = sum(run["state"] in ENDED for run in runs)
                advance(ended - shown)
                shown = ended
                if ended == len(runs):
                    return runs
                self._wait_a_moment(backfill)

    def _wait_a_moment(self, backfill: int) -> None:
        state = self.runs.read(f"backfills/{backfill}")
        if state["is_paused"] and not state["completed_at"]:
            raise FootpathError(f"A backfill is paused. Resume or cancel it: {self.runs.link()}")
        self.runs.wait_a_moment()

    def _latest_runs(self) -> list[Any]:
        """One for each day: this backfill's, or the one that was under way when it was made."""
        since = f"{self.first - timedelta(1)}T00:00:00Z"
        runs = self.runs.read(self.runs.path, "dag_runs", order_by="id", run_after_gte=since)
        latest = {run["partition_key"]: run for run in runs}
        return [latest[day] for day in self.days if day in latest]
