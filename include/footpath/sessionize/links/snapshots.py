"""Keeps a site's link graphs by date. The ledger decides which one a day uses."""

from __future__ import annotations

import hashlib
import logging
from datetime import date
from typing import TYPE_CHECKING

import fsspec
from pydantic_core import to_json
from sqlalchemy import Connection, Engine

from footpath.errors import FootpathError
from footpath.settings.site import Site
from footpath.warehouse.connection import query
from footpath.warehouse.locks import lock
from footpath.warehouse.sites import register

# A run with nothing new calls `sync`, and must not wait for numpy and Arrow to load.
if TYPE_CHECKING:
    import numpy as np

    from footpath.results.job import Job
    from footpath.sessionize.links.graph import LinkGraph

MOST_FILE_BYTES = 4 << 30

log = logging.getLogger(__name__)


def links_for(job: Job) -> tuple[str, np.ndarray, np.ndarray] | None:
    """The snapshot in force on the job's day: its source, and the page ids at its links' ends."""
    import numpy as np
    import pyarrow as pa

    from footpath.algorithms.hashing import text_ids
    from footpath.sessionize.naming import Naming

    if job.link_snapshot is None:
        return None
    [snapshot] = query(
        job.db,
        """SELECT source, urls, array_to_string(sources || targets, ' ') AS ends
           FROM link_snapshots WHERE site_id = :site_id AND day = :day""",
        site_id=job.site_id,
        day=job.link_snapshot,
    )
    page_ids = text_ids(Naming(job.site).names(pa.array(snapshot.urls)))
    from_ids, to_ids = np.split(page_ids[np.fromstring(snapshot.ends, np.int32, sep=" ")], 2)
    return snapshot.source, from_ids, to_ids


def sync(engine: Engine, site: Site) -> None:
    """Take a snapshot of the site's links file, if its links have changed."""
    if not site.links:
        return
    site_id = register(engine, site)
    with engine.begin() as db:
        lock(db, "links", site_id)
        sql = "SELECT day, digest, stamp FROM link_snapshots WHERE site_id = :id ORDER BY day DESC"
        latest = next(iter(query(db, sql, id=site_id)), None)
        changed_on, stamp = _stamp(site.links, site)
        if latest and latest.stamp == stamp:
            return
        from footpath.sessionize.links.file import read_links

        graph = read_links(site.links, site)
        # An older file put back is news all the same, so it cannot go before the latest snapshot.
        day = max(changed_on, latest.day) if latest else changed_on
        unchanged = latest and latest.digest == _digest("file", graph)
        store(db, site_id, latest.day if latest and unchanged else day, "file", graph, stamp)


def store(
    db: Connection, site_id: int, day: date, source: str, graph: LinkGraph, stamp: str | None = None
) -> None:
    """Add a snapshot, in place of any other of the same day."""
    query(
        db,
        """INSERT INTO link_snapshots (site_id, day, source, digest, stamp, urls, sources, targets)
           VALUES (:site_id, :day, :source, :digest, :stamp, :urls, :sources, :targets)
           ON CONFLICT (site_id, day) DO UPDATE
           SET (source, digest, stamp, urls, sources, targets) = (
               excluded.source, excluded.digest, excluded.stamp,
               excluded.urls, excluded.sources, excluded.targets)""",
        site_id=site_id,
        day=day,
        source=source,
        digest=_digest(source, graph),
        stamp=stamp,
        urls=graph.urls,
        sources=f"{{{str(graph.sources.tolist())[1:-1]}}}",
        targets=f"{{{str(graph.targets.tolist())[1:-1]}}}",
    )
    log.info(
        "Links from a %s: %d between %d pages, as of %s", source, len(graph), len(graph.urls), day
    )


def drop(db: Connection, site_id: int, day: date) -> None:
    sql = "DELETE FROM link_snapshots WHERE site_id = :site_id AND day = :day RETURNING day"
    if not query(db, sql, site_id=site_id, day=day):
        raise FootpathError(f"No link snapshot is dated {day}. The view link_snapshots lists them.")


def _stamp(path: str, site: Site) -> tuple[date, str]:
    """The day on which the file last changed, and a text that changes when it does."""
    try:
        files, place = fsspec.url_to_fs(path)
        size, modified = files.size(place), files.modified(place).timestamp()
    except (OSError, ImportError, ValueError, NotImplementedError) as error:
        raise FootpathError(
            f"Cannot open the links file of {site.name}: {error}. Correct `links` in sites.yaml."
        ) from None
    if size > MOST_FILE_BYTES:
        raise FootpathError(
            f"The links file of {site.name} is over {MOST_FILE_BYTES >> 30} GB. "
            "Export only the source and target columns of the internal hyperlinks."
        )
    stamp = hashlib.sha256(to_json([path, size, modified, site.hosts, site.pages])).hexdigest()
    return min(site.day_of(int(modified)), site.today()), stamp


def _digest(source: str, graph: LinkGraph) -> str:
    links = graph.sources.tobytes() + graph.targets.tobytes()
    return hashlib.sha256(to_json([source, graph.urls]) + links).hexdigest()
