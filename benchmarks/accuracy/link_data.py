"""Real visits for the benchmarks of clustering and link suggestions, oldest first."""

import gzip
import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np

from footpath import pipeline
from footpath.algorithms.ragged import Ragged
from footpath.settings import editing
from footpath.settings.file import load_site
from footpath.warehouse.connection import connect, query
from footpath.warehouse.embedded import server

SHARED = Path(__file__).parents[3] / "shared" / "data"
VISITS = """
    SELECT array_agg(url ORDER BY step) FROM footpath.page_views
    GROUP BY visit_id ORDER BY min(viewed_at), 1
"""


def require_shared():
    if not SHARED.is_dir():
        print("Skipped: needs the real logs in ../shared/data")
        sys.exit()


def load(name):
    """The visits, and the URL of each page code."""
    visits = Ragged.of(_nasa() if name == "nasa" else _clickstream(name), object)
    urls, codes = np.unique(visits.values.astype(str), return_inverse=True)
    return Ragged(visits.offsets, codes.astype(np.int32)), urls.tolist()


def split(visits, share):
    """The oldest visits, and the rest."""
    older = np.arange(len(visits)) < share * len(visits)
    return visits.take(older), visits.take(~older)


def _clickstream(name):
    with gzip.open(SHARED / "clickstreams" / f"{name}.txt.gz", "rt") as lines:
        return [[f"/{page}" for page in line.split()] for line in lines]


def _nasa():
    with nasa_warehouse() as engine:
        return nasa_visits(engine)


def nasa_visits(engine):
    with engine.connect() as db:
        return [pages for (pages,) in query(db, VISITS)]


def nasa_warehouse():
    return warehouse("nasa", timezone="America/New_York")


@contextmanager
def warehouse(name, **settings):
    """A home of its own, in which one of the shared logs has been run."""
    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, FOOTPATH_HOME=home, FOOTPATH_DATABASE_URL=""),
    ):
        editing.add_site(name, {"logs": str(SHARED / name / "access.log*"), **settings})
        try:
            engine = connect()
            pipeline.run(engine, load_site(name))
            yield engine
        finally:
            server.stop(Path(home))
