"""Shows the bad entries of sites.yaml, by name, among Airflow's DAG import errors."""

from footpath.orchestration.dags import require_good_sites

require_good_sites()
