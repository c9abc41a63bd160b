"""Deletes the texts and page names whose query keys are no longer allowed."""

from footpath.ingest.ledger import Ledger
from footpath.settings.queries import any_key


def sweep(ledger: Ledger) -> None:
    """Texts stay while a request refers to them, as those of a file that is gone do."""
    kept = ledger.settings["kept_pair"]
    if ledger.query("SELECT FROM sweeps WHERE {site} AND kept_pair = :kept", kept=kept):
        return
    banned = "{site} AND text LIKE '%?%' AND text !~ :allowed"
    if ledger.query(f"SELECT FROM texts WHERE {banned} LIMIT 1", allowed=_only(kept)):
        ledger.query(
            f"""DELETE FROM texts WHERE {{site}} AND id IN (
                    SELECT id FROM texts WHERE {banned}
                    EXCEPT SELECT unnest(url || referrer || agent)
                    FROM request_blocks WHERE {{site}})""",
            allowed=_only(kept),
        )
    # Naming respells values, so only the keys of a page's name can be judged.
    ledger.query(
        "DELETE FROM pages WHERE {site} AND url LIKE '%?%' AND url !~ :allowed",
        allowed=_only(f"(?:{kept}|{any_key(ledger.site.pages.routing_keys)}=[^&]*)"),
    )
    ledger.query(
        """INSERT INTO sweeps VALUES (:site_id, :kept)
           ON CONFLICT (site_id) DO UPDATE SET kept_pair = :kept""",
        kept=kept,
    )


def _only(pair: str) -> str:
    return rf"^[^?]*\?{pair}(?:&{pair})*$"
