"""Deletes the texts and page names that a site may no longer hold. Call under its ingest lock."""

from sqlalchemy import Connection

from footpath.settings.queries import any_key, kept_pair
from footpath.settings.site import Site
from footpath.warehouse.connection import query


def delete_unused_texts(db: Connection, site_id: int) -> None:
    """Reads all of the site's requests, so it is for after a deletion or a reload only."""
    query(
        db,
        """DELETE FROM texts WHERE site_id = :site_id AND id IN (
               SELECT id FROM texts WHERE site_id = :site_id
               EXCEPT SELECT CAST(substring(ids, generate_series(1, length(ids), 64), 64) AS int8)
               FROM (SELECT url || referrer || agent AS ids FROM request_blocks
                     WHERE site_id = :site_id OFFSET 0) AS blocks)""",
        site_id=site_id,
    )


def sweep(db: Connection, site: Site, site_id: int) -> None:
    """After a change of the allowed query keys. Texts stay while a stored request uses them."""
    kept = kept_pair(site.pages)
    done = "SELECT FROM sweeps WHERE site_id = :site_id AND kept_pair = :kept"
    if query(db, done, site_id=site_id, kept=kept):
        return
    banned = "site_id = :site_id AND {0} LIKE '%?%' AND {0} !~ :allowed"
    texts = f"SELECT FROM texts WHERE {banned.format('text')} LIMIT 1"
    if query(db, texts, site_id=site_id, allowed=_only(kept)):
        delete_unused_texts(db, site_id)
    # Naming respells values, so only the keys of a page's name can be judged.
    named = _only(f"(?:{kept}|{any_key(site.pages.routing_keys)}=[^&]*)")
    query(db, f"DELETE FROM pages WHERE {banned.format('url')}", site_id=site_id, allowed=named)
    query(
        db,
        """INSERT INTO sweeps VALUES (:site_id, :kept)
           ON CONFLICT (site_id) DO UPDATE SET kept_pair = :kept""",
        site_id=site_id,
        kept=kept,
    )


def _only(pair: str) -> str:
    return rf"^[^?]*\?{pair}(?:&{pair})*$"
