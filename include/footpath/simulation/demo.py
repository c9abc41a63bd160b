"""Two weeks of logs for the demo's three sites."""

from datetime import date
from pathlib import Path
from typing import Any

from footpath.algorithms.simulator import Behaviour
from footpath.simulation import demo_sites
from footpath.simulation.folder import write_site
from footpath.simulation.traffic import Traffic
from footpath.simulation.website import Website

DAYS = 14


def write_demo_sites(folder: Path, last_day: date) -> list[dict[str, Any]]:
    """Write each site into its own new folder, and return their entries for sites.yaml."""
    return [write(folder, last_day) for write in (_shop, _docs, _blog)]


def _shop(folder: Path, last_day: date) -> dict[str, Any]:
    """Combined logs, so paths follow referrers."""
    behaviour = Behaviour(stp=0.17, nip=0.02, lpp=0.14, lpc=0.67, reach=0.4, cache=0.8, interest=3)
    traffic = Traffic(
        last_day, DAYS, 900, behaviour, "Europe/London", 1.3, assets=True, robots=0.15, outside=0.7
    )
    return _entry(folder / "shop", demo_sites.shop(), traffic, combined=True) | {
        "goals": {"cart": "/cart", "order": demo_sites.CHECKOUT[-1]},
        "insights": {"funnels": {"checkout": {"steps": list(demo_sites.CHECKOUT)}}},
    }


def _docs(folder: Path, last_day: date) -> dict[str, Any]:
    """Common logs and a links file."""
    behaviour = Behaviour(stp=0.14, nip=0.04, lpp=0.24, lpc=0.58, reach=0.6, interest=4, stay=70)
    traffic = Traffic(last_day, DAYS, 700, behaviour, "America/New_York", 0.4, robots=0.1, seed=1)
    entry = _entry(folder / "docs", demo_sites.docs(), traffic, combined=False)
    return entry | {"links": str(folder / "docs" / "links.tsv")}


def _blog(folder: Path, last_day: date) -> dict[str, Any]:
    """Common logs and nothing else."""
    behaviour = Behaviour(stp=0.28, nip=0.02, lpp=0.15, lpc=0.55, reach=0.4, interest=5, stay=90)
    traffic = Traffic(last_day, DAYS, 600, behaviour, "Asia/Tokyo", 1.4, robots=0.2, seed=2)
    return _entry(folder / "blog", demo_sites.blog(), traffic, combined=False)


def _entry(folder: Path, site: Website, traffic: Traffic, combined: bool) -> dict[str, Any]:
    write_site(folder, site, traffic, combined=combined)
    return {
        "name": folder.name,
        "logs": str(folder / "access-*.log"),
        "hosts": [site.host],
        "timezone": traffic.timezone,
    }
