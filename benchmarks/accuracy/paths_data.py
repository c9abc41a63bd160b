"""Real visits whose true paths are known: from back clicks, or from referrers."""

import gzip

import numpy as np

from benchmarks.accuracy.link_data import SHARED, warehouse
from footpath.algorithms.methods import Links
from footpath.algorithms.methods.graphs import NO_PARENT, forest
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.visits import Visits
from footpath.warehouse.arrays import unpack
from footpath.warehouse.connection import query

SITES = {
    "company-site": {"hosts": ["www.hurence.com", "hurence.com"], "timezone": "Europe/Paris"},
    "wordpress-site": {"hosts": ["sundog-soft.com", "www.sundog-soft.com"]},
}


def site_visits(name: str) -> Visits:
    """People's visits with their referrers, as Footpath cuts them."""
    with warehouse(name, **SITES[name]) as engine, engine.connect() as db:
        parts = query(db, "SELECT arrays FROM parts WHERE name = 'visits' ORDER BY day")
    return Visits.concat([Visits(**unpack(part)) for (part,) in parts])


def wikispeedia() -> tuple[Visits, Reconstruction, Links]:
    """What a server would log of each game, the true paths, and the true links."""
    links = _rows("links")
    codes = {name: code for code, name in enumerate(sorted({n for link in links for n in link}))}
    games = [row[3].split(";") for row in _rows("paths")]
    logged = [_logged(game) for game in games]
    pages = [[codes.setdefault(name, len(codes)) for name in game] for game in logged]
    # The games have no times for their clicks.
    visits = Visits.of(pages, [20 * (1000 * n + np.arange(len(g))) for n, g in enumerate(pages)])
    parents = [
        NO_PARENT if parent is None else first + list(game).index(parent)
        for first, game in zip(visits.offsets, logged, strict=False)
        for parent in game.values()
    ]
    sources, targets = np.array([[codes[name] for name in link] for link in links]).T
    return visits, forest(visits, np.array(parents)), (sources, targets)


def _logged(clicks: list[str]) -> dict[str, str | None]:
    """Each page's first view, with the page that it came from. `<` is the back button."""
    history: list[str | None] = [None]
    came_from: dict[str, str | None] = {}
    for page in clicks:
        if page == "<":
            history.pop()
        else:
            came_from.setdefault(page, history[-1])
            history.append(page)
    return came_from


def _rows(name: str) -> list[list[str]]:
    with gzip.open(SHARED / "wikispeedia" / f"{name}.tsv.gz", "rt") as lines:
        return [line.split() for line in lines if line.strip() and not line.startswith("#")]
