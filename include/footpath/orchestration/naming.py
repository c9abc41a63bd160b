"""What Footpath's things are called in Airflow."""

SITE_DAG_PREFIX = "footpath_"
# The dot keeps these apart from the DAG of a site named `upkeep` or `overview`.
UPKEEP_DAG = "footpath.upkeep"
OVERVIEW_DAG = "footpath.overview"
POOL = "footpath"
KEY_VARIABLE = "footpath_secret_key"  # Airflow masks a variable with `secret` in its name.


def dag_id(site: str) -> str:
    return SITE_DAG_PREFIX + site


def asset_name(site: str) -> str:
    return f"footpath/{site}"
