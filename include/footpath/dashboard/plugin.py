"""The Airflow plugin: the dashboard's routes, a menu item, and a tab on each site's DAG."""

from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from airflow.configuration import conf
from airflow.plugins_manager import AirflowPlugin

PREFIX = "/footpath"
LOGO = Path(__file__).with_name("templates") / "logo.svg"


async def serve(*request: Any) -> None:
    """Every task loads the plugins, so the dashboard is imported only when it is first opened."""
    from footpath.dashboard.in_airflow import app

    await app(*request)


def _view(path: str, **placing: Any) -> Any:
    base = urlsplit(conf.get("api", "base_url", fallback="") or "").path.rstrip("/")
    icon = "data:image/svg+xml," + quote(LOGO.read_text().replace("currentColor", "#2f9480"))
    return {"name": "Footpath", "href": f"{base}{PREFIX}/{path}", "icon": icon, **placing}


class FootpathPlugin(AirflowPlugin):
    name = "footpath"
    fastapi_apps = [{"name": "Footpath", "app": serve, "url_prefix": PREFIX}]  # noqa: RUF012
    external_views = [  # noqa: RUF012
        _view("", destination="nav", url_route="footpath", nav_top_level=True),
        _view(
            "dags/{DAG_ID}",
            destination="dag",
            url_route="footpath-site",
            applies_to={"tags.name": ["site"]},
        ),
    ]
