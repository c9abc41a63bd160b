"""Footpath's Airflow DAGs: one for each site in sites.yaml, the cross-site one, and upkeep."""

from footpath.orchestration.dags import build_dags
from footpath.orchestration.naming import POOL

globals().update(build_dags(pool=POOL))
