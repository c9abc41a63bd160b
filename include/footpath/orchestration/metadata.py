"""Creates or upgrades Airflow's own tables, and Footpath's pool. Run it as a module."""

from airflow.models.pool import Pool
from airflow.utils.db import initdb

from footpath.orchestration.naming import POOL

# A site runs each of its six stages for one day at a time, so it cannot fill the pool.
POOL_SLOTS = 8


def prepare() -> None:
    initdb()
    if not Pool.get_pool(POOL):
        Pool.create_or_update_pool(
            POOL, POOL_SLOTS, "Shared by the stages of all Footpath sites", include_deferred=False
        )


if __name__ == "__main__":
    prepare()
