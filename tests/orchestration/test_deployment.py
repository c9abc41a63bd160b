"""Footpath in an Airflow that it did not set up, as docs/deployment.md describes."""

import json
import subprocess

import pytest
import sqlalchemy
import yaml

from tests.machine import KEY, PROGRAMS, Machine, example, views, views_of_plain_run, write_logs

OBJECTS = """
    SELECT DISTINCT relnamespace::regnamespace::text FROM pg_class
    WHERE relowner = 'plain'::regrole AND relnamespace <> 'pg_toast'::regnamespace"""


@pytest.mark.slow
def test_one_dag_file_a_connection_and_a_variable_are_enough(tmp_path):
    entry = write_logs(tmp_path / "logs")
    dags = tmp_path / "airflow" / "dags"
    dags.mkdir(parents=True)
    (dags / "footpath_sites.py").write_text(example("deployment.md"))
    (dags / "sites.yaml").write_text(yaml.safe_dump({"sites": {"shop": entry}}))
    environment = {
        "AIRFLOW_HOME": str(dags.parent),
        "AIRFLOW__CORE__LOAD_EXAMPLES": "False",
        "FOOTPATH_HOME": str(tmp_path / "unused"),
    }

    def airflow(*arguments):
        command = [PROGRAMS / "airflow", *arguments]
        ended = subprocess.run(command, env=environment, capture_output=True, text=True)
        return ended.returncode, ended.stdout + ended.stderr

    with Machine(tmp_path / "postgres") as postgres:
        engine = postgres.engine()
        with engine.begin() as db:
            db.exec_driver_sql(
                "CREATE ROLE plain LOGIN; GRANT CREATE ON DATABASE footpath TO plain"
            )
        place = {"host": engine.url.query["host"], "port": 5432, "schema": "footpath"}
        connection = json.dumps({"conn_type": "postgres", "login": "plain", **place})
        assert airflow("db", "migrate")[0] == 0
        assert airflow("connections", "add", "footpath", "--conn-json", connection)[0] == 0

        code, output = airflow("dags", "test", "footpath_shop")
        assert code and "Set the Airflow variable footpath_secret_key" in output, output

        assert airflow("variables", "set", "footpath_secret_key", KEY)[0] == 0
        code, output = airflow("dags", "test", "footpath_shop")
        assert code == 0 and KEY not in output, output
        assert views(engine) == views_of_plain_run(tmp_path / "plain", entry)
        with engine.connect() as db:
            assert set(db.scalars(sqlalchemy.text(OBJECTS))) == {"footpath", "footpath_data"}
    assert not (tmp_path / "unused").exists()
