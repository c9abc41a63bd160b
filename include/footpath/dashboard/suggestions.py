"""Answers typed pages with the link service's own code."""

from sqlalchemy import Engine

from footpath.dashboard.rows import Rows, Table
from footpath.settings.file import load_site

LINKS = 4
MODEL = "SELECT day, pages FROM footpath.link_models WHERE site = '{site}'"


def suggest(engine: Engine, site: str, pages: list[str]) -> Rows:
    return Rows(lambda: _links(engine, site, pages))


def _links(engine: Engine, site: str, pages: list[str]) -> Table:
    from footpath.profiles.suggester import Suggester, newest_model  # Loads numba.

    with engine.connect() as db:
        stored = newest_model(db, site)
    links = Suggester(load_site(site), stored).suggest(pages, LINKS) if stored else []
    sql = f"-- The link service answers from this model.\n{MODEL.format(site=site)}"
    return Table(sql, ["url", "score"], [link._asdict() for link in links])
