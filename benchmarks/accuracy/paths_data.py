"""Real visits whose true paths are known: from back clicks, or from referrers."""

import gzip
import os
import tempfile
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.accuracy.link_data import SHARED
from footpath import pipeline
from footpath.algorithms.methods import Links
from footpath.algorithms.methods.graphs import NO_PARENT, forest
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.visits import Visits
from footpath.settings.site import Site
from footpath.warehouse.arrays import unpack
from footpath.warehouse.connection import connect, query
from footpath.warehouse.embedded import server

SITES = {
    "company-site": {"hosts": ["www.hurence.com", "hurence.com"], "timezone": "Europe/Paris"},
    "wordpress-site": {"hosts": ["sundog-soft.com", "www.sundog-soft.com"]},
}
SECONDS_PER_CLICK = 20  # Wikispeedia has no times.


def site_visits(name: str) -> Visits:
    """People's visits with their referrers, as Footpath cuts them in a home of its own."""
    site = Site(name=name, logs=[str(SHARED / name / "access.log*")], **SITES[name])
    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, FOOTPATH_HOME=home, FOOTPATH_DATABASE_URL=""),
    ):
        try:
            engine = connect()
            for stage in pipeline.STAGES[:3]:
                pipeline.run_stage(engine, site, stage)
            with engine.connect() as db:
                parts = query(db, "SELECT arrays FROM parts WHERE name = 'visits' ORDER BY day")
            return Visits.concat([Visits(**unpack(part)) for (part,) in parts])
        finally:
            server.stop(Path(home))


def wikispeedia() -> tuple[Visits, Reconstruction, Links]:
    """What a server would log of each game, the true paths, and the true links."""
    links = _rows("links")
    codes = {name: code for code, name in enumerate(sorted({n for link in links for n in link}))}
    games = [row[3].split(";") for row in _rows("paths")]
    logged = [
        _logged([codes.setdefault(n, len(codes)) if n != "<" else None for n in g]) for g in games
    ]
    visits = Visits.of(
        [list(game) for game in logged],
        [
            [SECONDS_PER_CLICK * (1000 * n + step) for step in range(len(g))]
            for n, g in enumerate(logged)
        ],
    )
    parents = [
        NO_PARENT if parent is None else first + list(game).index(parent)
        for first, game in zip(visits.offsets, logged, strict=False)
        for parent in game.values()
    ]
    sources, targets = np.array([[codes[name] for name in link] for link in links]).T
    return visits, forest(visits, np.array(parents)), (sources, targets)


def _logged(clicks: list[int | None]) -> dict[int, int | None]:
    """Each page's first view, with the page that it came from. None is the back button."""
    history: list[int | None] = [None]
    came_from: dict[int, int | None] = {}
    for page in clicks:
        if page is None:
            history.pop()
        else:
            came_from.setdefault(page, history[-1])
            history.append(page)
    return came_from


def _rows(name: str) -> list[list[str]]:
    with gzip.open(SHARED / "wikispeedia" / f"{name}.tsv.gz", "rt") as lines:
        return [line.split() for line in lines if line.strip() and not line.startswith("#")]
