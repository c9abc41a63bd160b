"""Holds the warehouse to one key: another would silently make every visitor a new one."""

import hashlib

from sqlalchemy import Engine

from footpath.errors import FootpathError
from footpath.home import Home
from footpath.warehouse.connection import query


def checked_key(engine: Engine, site_id: int | None = None) -> bytes:
    """The key that hashes visitors, once it is known to be the warehouse's and the site's."""
    home = Home.locate()
    fix = f"Restore {home.key_file} (or FOOTPATH_KEY) from a backup, or start a new warehouse."
    with engine.begin() as db:
        known = query(db, "SELECT id, key_check FROM sites WHERE key_check IS NOT NULL")
        if known and not home.has_key():
            raise FootpathError(f"The key that hashed this warehouse's visitors is missing. {fix}")
        key = home.key()
        check = hashlib.blake2b(b"footpath", key=key, digest_size=8).hexdigest()
        if any(site.key_check != check for site in known):
            raise FootpathError(f"This is not the key that hashed the warehouse's visitors. {fix}")
        if all(site.id != site_id for site in known):
            query(db, "UPDATE sites SET key_check = :check WHERE id = :id", check=check, id=site_id)
    return key
