"""Which finished days Airflow has yet to announce, whichever run or command refreshed them."""

from datetime import date

from sqlalchemy import Engine

from footpath import pipeline
from footpath.settings.site import Site
from footpath.warehouse.connection import query

# Airflow stores a task's events within one request to its API. The rest wait for the next run.
MOST_AT_ONCE = 200


def pending(engine: Engine, site: Site, only: date | None) -> dict[date, str]:
    """The newest such days, each with a digest of its results."""
    stale = pipeline.status(engine, site).stale_days
    with engine.connect() as db:
        rows = query(
            db,
            """SELECT day, finished.digest
               FROM (SELECT site_id, day, md5(array_agg(computed_at ORDER BY step)::text) AS digest
                     FROM results JOIN sites ON sites.id = site_id
                     WHERE name = :site AND passed AND day = coalesce(:only, day)
                     GROUP BY site_id, day HAVING count(*) = :steps) AS finished
               LEFT JOIN announcements USING (site_id, day)
               WHERE announcements.digest IS DISTINCT FROM finished.digest AND day <> ALL (:stale)
               ORDER BY day DESC LIMIT :most""",
            site=site.name,
            only=only,
            steps=len(pipeline.STEPS),
            stale=stale,
            most=MOST_AT_ONCE,
        )
    return {row.day: row.digest for row in rows}


def record(engine: Engine, site: Site, digests: dict[date, str]) -> None:
    with engine.begin() as db:
        query(
            db,
            """INSERT INTO announcements
               SELECT id, day, digest FROM sites, unnest(:days, :digests) AS made (day, digest)
               WHERE name = :site
               ON CONFLICT (site_id, day) DO UPDATE SET digest = excluded.digest""",
            site=site.name,
            days=list(digests),
            digests=list(digests.values()),
        )
