"""How long Airflow's DAG folder takes to parse with 200 sites, beyond importing Airflow."""

import os
import runpy
import tempfile
import time
from pathlib import Path

SITES = 200


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(FOOTPATH_HOME=home, AIRFLOW_HOME=home)
        os.environ.pop("FOOTPATH_SITES", None)
        entries = "".join(f"  site{number}: {{logs: '*.log'}}\n" for number in range(SITES))
        Path(home, "sites.yaml").write_text(f"sites:\n{entries}")
        from airflow.sdk import DAG

        from footpath import resources

        start = time.perf_counter()
        files = [runpy.run_path(str(file)) for file in resources.folder("dags").glob("*.py")]
        seconds = time.perf_counter() - start
    dags = sum(isinstance(value, DAG) for names in files for value in names.values())
    print(f"| Sites | DAGs | Seconds |\n|---|---|---|\n| {SITES} | {dags} | {seconds:.2f} |")


if __name__ == "__main__":
    main()
