"""Keeps each site's row in step with sites.yaml."""

from sqlalchemy import Engine

from footpath.settings.site import Site
from footpath.warehouse.connection import query

# Locations may hold credentials, and no view needs them.
KEPT_OUT = {"logs", "links", "operations"}


def register(engine: Engine, site: Site) -> int:
    """The site's id. Its settings are recorded for the views that follow them."""
    values = {
        "name": site.name,
        "timezone": site.timezone,
        "settings": site.model_dump_json(exclude=KEPT_OUT),
    }
    with engine.begin() as db:
        rows = query(
            db,
            "SELECT id FROM sites WHERE name = :name AND settings = CAST(:settings AS jsonb)",
            **values,
        ) or query(
            db,
            """INSERT INTO sites (name, timezone, settings) VALUES (:name, :timezone, :settings)
               ON CONFLICT (name)
               DO UPDATE SET timezone = excluded.timezone, settings = excluded.settings
               RETURNING id""",
            **values,
        )
    return rows[0].id
