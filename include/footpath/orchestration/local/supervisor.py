"""Keeps a home's Postgres and Airflow's services running. Run it as a module."""

import logging
import subprocess
import time
from datetime import date

from footpath.errors import FootpathError
from footpath.home import Home
from footpath.orchestration.local import logs, processes
from footpath.orchestration.local.instance import Instance, python
from footpath.warehouse.embedded import ports, server

SERVICES = {
    "api-server": ["api-server"],
    "scheduler": ["scheduler", "--skip-serve-logs"],  # Its log server would bind all interfaces.
    "dag-processor": ["dag-processor"],
}
ROUND_SECONDS = 2
RESTART_SECONDS = 20  # The least time between two starts of a service that keeps failing.

log = logging.getLogger(__name__)


class Supervisor:
    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        self.running: dict[str, subprocess.Popen[bytes]] = {}
        self.trimmed_on = date.min
        self.next_start = dict.fromkeys(SERVICES, 0.0)

    def run(self) -> None:
        """Runs until it is ended, or the home is deleted."""
        while self.instance.secrets_file.exists():
            try:
                self._trim_logs()
                server.start(self.instance.home.path)
                for service in SERVICES:
                    self._keep_running(service)
                    logs.rotate(self.instance.log_of(service))
            except (FootpathError, OSError) as error:  # Such as a full disk, which may pass.
                log.error("%s", error)
                time.sleep(RESTART_SECONDS)
            time.sleep(ROUND_SECONDS)
        processes.end(self.instance)

    def _trim_logs(self) -> None:
        if self.trimmed_on != date.today():
            self.trimmed_on = date.today()
            logs.delete_old(self.instance.logs)

    def _keep_running(self, service: str) -> None:
        process = self.running.get(service)
        if (process and process.poll() is None) or time.monotonic() < self.next_start[service]:
            return
        if service == "scheduler" and not ports.answers(self.instance.port):
            return  # Its tasks would fail for want of the API.
        if process:
            log.warning("The %s ended with code %d. Starting it again.", service, process.poll())
        processes.end(self.instance, service)
        command = python("airflow", *SERVICES[service])
        self.running[service] = processes.spawn(self.instance, service, command)
        self.next_start[service] = time.monotonic() + RESTART_SECONDS


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s")
    Supervisor(Instance(Home.locate())).run()
