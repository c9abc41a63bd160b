"""Removes one client address from a site, and keeps it out."""

from sqlalchemy import Engine

from footpath.ingest.clients import client_of
from footpath.ingest.sweep import delete_unused_texts
from footpath.pipeline import STEPS
from footpath.results.refresh import refresh
from footpath.settings.site import Site
from footpath.warehouse import requests
from footpath.warehouse.connection import query
from footpath.warehouse.key import checked_key
from footpath.warehouse.locks import ingesting
from footpath.warehouse.sites import register


def forget(engine: Engine, site: Site, address: str, dry_run: bool = False) -> int:
    """Returns the number of its requests. What was made from them is computed again."""
    site_id = register(engine, site)
    client = client_of(address, checked_key(engine, site_id))
    with ingesting(engine, [site_id]) as db:
        count = requests.count_client(db, site_id, client)
        if dry_run:
            return count
        if count:
            requests.remove_client(db, site_id, client)
            delete_unused_texts(db, site_id)
        query(
            db,
            "INSERT INTO forgotten VALUES (:site_id, :client) ON CONFLICT DO NOTHING",
            site_id=site_id,
            client=client,
        )
    refresh(engine, site, STEPS, STEPS)
    return count
