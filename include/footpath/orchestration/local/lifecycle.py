"""`footpath up` and `footpath down`."""

import time
from collections.abc import Iterable
from datetime import UTC, datetime

from footpath.errors import FootpathError, PassingError
from footpath.orchestration.local import processes
from footpath.orchestration.local.client import Client
from footpath.orchestration.local.instance import Instance, python, write_private
from footpath.orchestration.local.processes import SUPERVISOR
from footpath.orchestration.naming import UPKEEP_DAG
from footpath.warehouse.embedded import ports, server

START_SECONDS = 600
GRACE_SECONDS = 10


def is_up(instance: Instance) -> bool:
    return bool(processes.find(instance, SUPERVISOR))


def up(instance: Instance, port: int | None = None) -> None:
    """Returns once Airflow answers, schedules, and has read the DAGs."""
    with instance.exclusively():
        if is_up(instance):
            if port not in (None, instance.port):
                raise FootpathError(
                    f"Airflow already runs at {instance.url}. To change its port, first run: "
                    "footpath down"
                )
            _wait_until_ready(instance, since=datetime.min.replace(tzinfo=UTC))
            return
        processes.end(instance)  # What a killed supervisor left.
        ports.require_free(port or instance.port)
        write_private(instance.port_file, str(port or instance.port))
        instance.prepare()
        started = datetime.now(UTC)
        processes.spawn(instance, SUPERVISOR, python("footpath.orchestration.local.supervisor"))
        try:
            _wait_until_ready(instance, since=started)
        except BaseException:
            processes.end(instance)
            raise


def down(instance: Instance) -> None:
    """Stops Airflow and Postgres. A stage that is cut short is tried again after the next `up`."""
    if instance.folder.exists():
        with instance.exclusively():
            processes.end(instance, SUPERVISOR)
            processes.end(instance, "scheduler", GRACE_SECONDS)  # Its tasks report to the API.
            processes.end(instance, grace_seconds=GRACE_SECONDS)
    server.stop(instance.home.path)


def _wait_until_ready(instance: Instance, since: datetime) -> None:
    client = Client(instance)
    deadline = time.monotonic() + START_SECONDS
    seen: set[str] = set()
    while missing := _not_ready(client, since):
        for service in (SUPERVISOR, *missing):
            if service == SUPERVISOR or service in seen:
                if not processes.find(instance, service):
                    raise instance.failure(f"Airflow's {service} stopped", service)
            elif processes.find(instance, service):
                seen.add(service)
        if time.monotonic() > deadline:
            raise instance.failure(f"Airflow's {missing[0]} did not get ready", missing[0])
        time.sleep(0.5)


def _not_ready(client: Client, since: datetime) -> list[str]:
    try:
        heartbeat = client.call("GET", "monitor/health")["scheduler"]["latest_scheduler_heartbeat"]
        dags = client.list("dags", "dags", dag_id_pattern=UPKEEP_DAG)
    except PassingError:
        return ["api-server"]
    parsed = (dag["last_parsed_time"] for dag in dags)
    signs = {"scheduler": [heartbeat], "dag-processor": parsed}
    return [service for service, moments in signs.items() if not _any_after(moments, since)]


def _any_after(moments: Iterable[str | None], since: datetime) -> bool:
    return any(moment and datetime.fromisoformat(moment) >= since for moment in moments)
