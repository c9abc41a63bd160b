"""Tells the user what an ingest did, and what it could not do."""

import json
import logging
from collections.abc import Mapping
from datetime import date, timedelta

from sqlalchemy import Engine

from footpath.errors import FootpathError
from footpath.ingest.rules import recorded
from footpath.settings.site import Site
from footpath.warehouse.connection import query

logger = logging.getLogger(__name__)

MOST_LISTED = 10
OF_SITE = "site_id = (SELECT id FROM sites WHERE name = :site)"


def describe(counts: Mapping[str, int]) -> str:
    if not counts["files"]:
        return "No lines were loaded." if counts["failed_files"] else "Nothing new in the logs."
    files = f"{counts['files']:,} file{'s' * (counts['files'] != 1)}"
    again = f" ({counts['reloaded_files']:,} loaded again)" if counts["reloaded_files"] else ""
    return (
        f"Read {counts['read']:,} lines of {files}{again}: {counts['stored']:,} stored, "
        f"{counts['rejected']:,} rejected, {counts['skipped']:,} skipped."
    )


def problems(engine: Engine, site: Site) -> list[str]:
    """The files that the last ingest could not load, each with its cause and fix.

    A file that is no access log at all counts only while the site has none that is.
    """
    with engine.begin() as db:
        rows = query(
            db,
            f"""SELECT name, problem FROM log_paths WHERE {OF_SITE} AND problem IS NOT NULL
                  AND (stamp IS NULL OR NOT EXISTS (SELECT FROM log_files WHERE {OF_SITE}))
                ORDER BY name""",
            site=site.name,
        )
    return [f"{row.name} was not loaded: {row.problem}." for row in rows]


def require_readable(engine: Engine, site: Site) -> None:
    if found := problems(engine, site):
        more = [f"The view log_files lists {len(found) - MOST_LISTED} more."]
        raise FootpathError("\n".join(found[:MOST_LISTED] + more * (len(found) > MOST_LISTED)))


def warn_of_leftovers(engine: Engine, site: Site, counts: Mapping[str, int]) -> None:
    if days := _unmended_days(engine, site):
        logger.warning(
            f"{site.name}: these days keep requests that were loaded under earlier settings, "
            f"because their files are unreadable or gone: {_ranges(days)}. Restore the files "
            "to mend them."
        )
    if counts["skipped"] and (hosts := _unclaimed_hosts(engine, site)):
        logger.warning(
            f"{site.name}: no site lists these hosts, so their lines were skipped: {hosts}"
        )


def _unmended_days(engine: Engine, site: Site) -> list[date]:
    with engine.begin() as db:
        rows = query(
            db,
            f"""SELECT DISTINCT (to_timestamp(moment) AT TIME ZONE :zone)::date AS day
                FROM log_files f JOIN request_blocks b USING (site_id, file_id),
                     unnest(ARRAY[b.first_at, b.last_at]) AS moment
                WHERE {OF_SITE} AND CAST(:settings AS jsonb) || f.settings <> :settings
                ORDER BY day""",
            site=site.name,
            zone=site.timezone,
            settings=json.dumps(recorded(site)),
        )
    return [row.day for row in rows]


def _unclaimed_hosts(engine: Engine, site: Site) -> str:
    with engine.begin() as db:
        rows = query(
            db,
            """SELECT left(host, 80) AS host, lines FROM footpath.unclaimed_hosts
               WHERE site = :site ORDER BY lines DESC, host LIMIT :most""",
            site=site.name,
            most=MOST_LISTED,
        )
    return ", ".join(f"{ascii(row.host)[1:-1]} ({row.lines:,})" for row in rows)


def _ranges(days: list[date]) -> str:
    known = set(days)
    firsts = [day for day in days if day - timedelta(1) not in known]
    lasts = [day for day in days if day + timedelta(1) not in known]
    return ", ".join(
        f"{first}" if first == last else f"{first} to {last}"
        for first, last in zip(firsts, lasts, strict=True)
    )
