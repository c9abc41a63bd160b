"""Gives the dashboard Airflow's login, its permissions on DAGs, and its connections."""

import os
from functools import cache

from airflow.api_fastapi.app import get_auth_manager
from airflow.api_fastapi.auth.managers.models.resource_details import DagDetails
from airflow.api_fastapi.core_api.security import GetUserDep
from airflow.models import DagModel
from airflow.providers.postgres.hooks.postgres import PostgresHook
from sqlalchemy import Engine

from footpath.dashboard.app import Readable, create_app
from footpath.orchestration.naming import dag_id
from footpath.warehouse.connection import connect


def access(user: GetUserDep) -> Readable:
    def readable(sites: set[str]) -> set[str]:
        return {site for site in sites if _may_read(user, dag_id(site))}

    return readable


def _may_read(user: GetUserDep, dag: str) -> bool:
    details = DagDetails(id=dag, team_name=DagModel.get_team_name(dag))
    return get_auth_manager().is_authorized_dag(method="GET", details=details, user=user)


@cache
def warehouse() -> Engine:
    conn_id = os.environ.get("FOOTPATH_CONN_ID")
    return connect(PostgresHook(conn_id).sqlalchemy_url if conn_id else None)


app = create_app(warehouse, access)
