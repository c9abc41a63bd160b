"""Builds all of Footpath's DAGs. This is what a DAG file calls."""

from __future__ import annotations

import logging
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from footpath.errors import FootpathError
from footpath.home import Home
from footpath.orchestration.naming import dag_id
from footpath.settings.file import SiteList, load_sites

if TYPE_CHECKING:
    from airflow.sdk import DAG

# From this version on, a task can announce other days than its run's own.
OLDEST_AIRFLOW = (3, 3)

log = logging.getLogger(__name__)


def build_dags(
    sites_file: str | Path | None = None, *, conn_id: str | None = None, pool: str | None = None
) -> dict[str, DAG]:
    """The DAGs by id, for `globals().update(...)`. It touches no database.

    `conn_id` names the Postgres connection of the warehouse, and takes the key from Airflow's
    secrets. Without it, both are the home's. `pool` must exist.
    """
    require_supported_airflow()
    from airflow.sdk import get_parsing_context

    from footpath.orchestration.deployment import Deployment
    from footpath.orchestration.overview_dag import overview_dag
    from footpath.orchestration.site_dag import bad_site_dag, can_name_a_dag, site_dag
    from footpath.orchestration.upkeep_dag import upkeep_dag

    if sites_file and not Path(sites_file).exists():
        raise FootpathError(f"The site list {sites_file} does not exist.")
    deployment = Deployment(Path(sites_file or Home.locate().sites_file), conn_id, pool)
    found = _sites_or_none(deployment.sites_file)
    names = sorted([*found.sites, *filter(can_name_a_dag, found.errors)])
    needed = get_parsing_context().dag_id  # Before each task, Airflow parses the file again.
    dags = [upkeep_dag(deployment), *([overview_dag(deployment, names)] if names else [])]
    for name in names:
        if needed in (None, dag_id(name)):
            dags.append(
                site_dag(deployment, found.sites[name])
                if name in found.sites
                else bad_site_dag(deployment, name, found.errors[name])
            )
    return {dag.dag_id: dag for dag in dags}


def require_good_sites(sites_file: str | Path | None = None) -> None:
    """For a DAG file of its own: Airflow then shows the error, and loses no DAG to it."""
    if errors := load_sites(Path(sites_file) if sites_file else None).errors:
        raise FootpathError("\n".join(errors.values()))


def require_supported_airflow() -> None:
    installed = version("apache-airflow")
    if tuple(map(int, installed.split(".")[:2])) < OLDEST_AIRFLOW:
        oldest = ".".join(map(str, OLDEST_AIRFLOW))
        raise FootpathError(
            f"Footpath needs Airflow {oldest} or later, and this is {installed}. Upgrade Airflow, "
            "or let `footpath up` run one of its own."
        )


def _sites_or_none(file: Path) -> SiteList:
    """The upkeep DAG has to outlive an unreadable site list, to tell people about it."""
    try:
        return load_sites(file)
    except (FootpathError, OSError) as error:
        log.error("%s", error)
        return SiteList()
