"""Follows the runs of a site's DAG in the home's Airflow, riding out its restarts."""

import logging
import time
from typing import Any

from footpath.errors import FootpathError, PassingError
from footpath.orchestration.local import lifecycle
from footpath.orchestration.local.client import Client, NotFoundError
from footpath.orchestration.local.instance import Instance
from footpath.orchestration.naming import dag_id

POLL_SECONDS = 2
PATIENCE_SECONDS = 180  # For Airflow to find a new site's DAG, or to come back after a fault.
ENDED = ("success", "failed")

log = logging.getLogger(__name__)


class SiteRuns:
    def __init__(self, instance: Instance, site_name: str) -> None:
        self.instance = instance
        self.client = Client(instance)
        self.dag = dag_id(site_name)
        self.path = f"dags/{self.dag}/dagRuns"

    def read(self, path: str, key: str | None = None, **query: Any) -> Any:
        """One thing, or with `key` a whole collection."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            if not lifecycle.is_up(self.instance):
                raise FootpathError("Airflow is not running. Start it with: footpath up")
            try:
                if key:
                    return self.client.list(path, key, **query)
                return self.client.call("GET", path, **query)
            except (PassingError, NotFoundError):
                if time.monotonic() > deadline:
                    raise
                time.sleep(POLL_SECONDS)

    def unpause(self) -> None:
        """Also waits for the DAG of a site that was just added or mended."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (dag := self.read(f"dags/{self.dag}"))["is_stale"]:
            if time.monotonic() > deadline:
                raise self.instance.failure(f"Airflow does not load {self.dag}", "dag-processor")
            time.sleep(POLL_SECONDS)
        if dag["is_paused"]:
            log.warning("%s was paused. Unpausing it, or no run would start.", self.dag)
            self.client.call("PATCH", f"dags/{self.dag}", {"is_paused": False})

    def wait_a_moment(self) -> None:
        """Refuses to wait for runs that cannot move."""
        dag = self.read(f"dags/{self.dag}")
        if dag["is_paused"] or dag["is_stale"]:
            raise FootpathError(
                f"{self.dag} was paused or removed. Its runs go on once it is back: {self.link()}"
            )
        time.sleep(POLL_SECONDS)

    def trigger_and_wait(self) -> None:
        self.unpause()
        run = self.client.call("POST", self.path, {"logical_date": None})
        while run["state"] not in ENDED:
            self.wait_a_moment()
            run = self.read(f"{self.path}/{run['dag_run_id']}")
        if run["state"] != "success":
            raise FootpathError(f"{self.dag} failed: {self.link(run)}")

    def link(self, run: Any = None) -> str:
        return f"{self.instance.url}/dags/{self.dag}" + (
            f"/runs/{run['dag_run_id']}" if run else ""
        )
