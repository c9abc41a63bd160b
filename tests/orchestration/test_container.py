"""docker-compose.yaml, checked without a Docker engine."""

import os
import shutil
import signal
import subprocess
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
import yaml

from footpath.warehouse.embedded import server
from tests.machine import PROGRAMS, Machine, eventually, free_port, write_logs

FILE = Path(__file__).parents[2] / "docker-compose.yaml"
SERVICES = yaml.safe_load(FILE.read_text())["services"]
ENTRY_POINT = ["python", "-m", "footpath.orchestration.container"]


def test_ports_are_on_loopback_logs_are_read_only_and_no_password_is_given():
    for service in SERVICES.values():
        assert all(port.startswith("127.0.0.1:") for port in service.get("ports", []))
        assert all(mount.endswith(":ro") for mount in service["volumes"] if ":/logs" in mount)
        assert not [name for name in service["environment"] if name.endswith("PASSWORD")]
        assert ("healthcheck" in service) == ("restart" in service)


def test_compose_accepts_the_file():
    if not shutil.which("docker-compose"):
        pytest.skip("needs docker-compose")
    subprocess.run(["docker-compose", "-f", FILE, "config", "-q"], check=True)


@pytest.mark.slow
def test_the_services_commands_work_natively(tmp_path):
    """Only what containers would supply is replaced: addresses, ports, and volumes' paths."""
    api, links = free_port(), free_port()
    native = {"0.0.0.0": "127.0.0.1", "8080": str(api), "8000": str(links)}

    def translated(command):
        for old, new in native.items():
            command = [word.replace(old, new) for word in command]
        return command

    with Machine(tmp_path / "postgres") as postgres, ExitStack() as running:
        postgres.engine()
        sites = tmp_path / "sites.yaml"
        sites.write_text(yaml.safe_dump({"sites": {"shop": write_logs(tmp_path / "logs")}}))
        environment = {
            "FOOTPATH_SITES": str(sites),
            "FOOTPATH_DATABASE_URL": str(server.url(postgres.home)),
            "FOOTPATH_POSTGRES_PASSWORD_FILE": str(tmp_path / "password"),
            "FOOTPATH_AIRFLOW_URL": f"http://127.0.0.1:{api}",
        }
        assert environment.keys() == SERVICES["scheduler"]["environment"].keys()
        environment |= {"FOOTPATH_HOME": str(tmp_path / "home"), "PATH": f"{PROGRAMS}:{os.defpath}"}

        def succeeds(command):
            return subprocess.run(translated(command), env=environment).returncode == 0

        for name in ("secrets", "prepare"):
            assert succeeds(ENTRY_POINT + SERVICES[name]["command"])
        for name in ("api-server", "scheduler", "dag-processor", "links"):
            command = translated(ENTRY_POINT + SERVICES[name]["command"])
            process = subprocess.Popen(command, env=environment, start_new_session=True)
            running.callback(process.wait)
            running.callback(os.killpg, process.pid, signal.SIGKILL)
            check = SERVICES[name]["healthcheck"]["test"][1:]
            eventually(lambda check=check: succeeds(check), pause=5)

        eventually(lambda: succeeds([*ENTRY_POINT, "footpath", "status"]), pause=10)
        url = f"http://127.0.0.1:{links}/v1/sites/shop/links?page=/&page=/shop"
        eventually(lambda: httpx.get(url, trust_env=False).json().get("links"), seconds=120)
