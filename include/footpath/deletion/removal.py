"""Removes a site: its entry in sites.yaml, and all that the warehouse holds of it."""

from sqlalchemy import Engine

from footpath.errors import FootpathError
from footpath.settings import editing
from footpath.settings.file import load_sites
from footpath.warehouse.connection import query
from footpath.warehouse.locks import ingesting
from footpath.warehouse.traffic import Traffic

TABLES = """
    SELECT c.relname FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
    WHERE c.relnamespace = CAST('footpath_data' AS regnamespace) AND c.relkind IN ('r', 'p')
      AND NOT c.relispartition AND a.attname = 'site_id'"""


def remove(engine: Engine, name: str, dry_run: bool = False) -> int:
    """Returns the number of requests that the site has loaded. Its log files are not touched."""
    found = load_sites()
    is_listed = name in found.sites or name in found.errors
    with engine.connect() as db:
        ids = [site.id for site in query(db, "SELECT id FROM sites WHERE name = :name", name=name)]
        count = sum(Traffic(db, site_id).between().requests for site_id in ids)
    if not (is_listed or ids):
        raise FootpathError(f"There is no site named {name}. See `footpath site list`.")
    if dry_run:
        return count
    if is_listed:
        editing.remove_site(name)  # First, so that no run starts loading it again.
    with ingesting(engine, ids) as db:
        query(db, "DELETE FROM sites WHERE id = ANY (:ids)", ids=ids)  # Waits for running steps.
        for (table,) in query(db, TABLES):
            query(db, f"DELETE FROM {table} WHERE site_id = ANY (:ids)", ids=ids)
    return count
