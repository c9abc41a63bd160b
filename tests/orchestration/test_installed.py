"""Footpath outside its checkout. Each test installs it afresh from the package index."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from footpath.orchestration.dags import OLDEST_AIRFLOW
from tests.machine import PROGRAMS

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
UV = PROGRAMS / "uv"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([UV, "build", "-q", "--wheel", "-o", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def install(folder, *requirements):
    subprocess.run([UV, "venv", "-q", "--python", sys.executable, folder / "venv"], check=True)
    programs = folder / "venv" / "bin"
    command = [UV, "pip", "install", "-q", "--python", programs / "python", *requirements]
    subprocess.run(command, check=True, cwd=folder)
    return programs


def run_demo(folder, requirement):
    footpath = install(folder, requirement) / "footpath"
    place = {"cwd": folder, "env": os.environ | {"FOOTPATH_HOME": str(folder / "home")}}
    try:
        subprocess.run([footpath, "demo"], check=True, **place)
        query = "SELECT count(DISTINCT site) FROM patterns"
        found = subprocess.check_output([footpath, "sql", "--csv", query], text=True, **place)
    finally:
        subprocess.run([footpath, "down"], check=True, **place)
    return int(found.split()[1])


def test_the_demo_runs_from_a_wheel(wheel, tmp_path):
    assert run_demo(tmp_path, wheel) == 3


def test_the_demo_runs_from_a_git_url(tmp_path):
    assert run_demo(tmp_path, f"footpath @ git+{ROOT.as_uri()}") == 3


def test_the_oldest_airflow_passes_the_airflow_tests(wheel, tmp_path):
    airflow = "apache-airflow=={}.{}.0".format(*OLDEST_AIRFLOW)
    programs = install(tmp_path, wheel, airflow, "pytest", "hypothesis", "playwright")
    files = ["test_dags.py", "test_deployment.py", "local/test_lifecycle.py"]
    tests = [ROOT / "tests" / "orchestration" / file for file in files]
    subprocess.run([programs / "pytest", "-q", "-m", "", *tests], check=True, cwd=ROOT)
