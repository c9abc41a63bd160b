"""Keeps each site's settings and newest model in memory, and keeps them fresh."""

import logging
from threading import Event

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import SQLAlchemyError

from footpath.errors import FootpathError
from footpath.profiles.suggester import Link, StoredModel, Suggester, newest_model
from footpath.sessionize.naming import bare_host
from footpath.settings.file import load_sites
from footpath.settings.site import Site
from footpath.warehouse.connection import query

POLL_SECONDS = 2.0

log = logging.getLogger(__name__)


class ServedSite:
    def __init__(self, site: Site, stored: StoredModel | None) -> None:
        self.site, self.stored = site, stored
        self.hosts = frozenset(map(bare_host, site.hosts))
        self._suggester = stored and Suggester(site, stored)
        self.suggest([], 1)  # Loads the compiled code before a visitor has to wait for it.

    def suggest(self, pages: list[str], limit: int) -> list[Link]:
        return self._suggester.suggest(pages, limit) if self._suggester else []


class Catalogue:
    """Requests only read `sites`, which a refresh replaces whole: they never wait for Postgres."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.sites: dict[str, ServedSite] = {}
        self.warehouse_reachable = True
        self._faults: set[str] = set()

    def keep_fresh(self, stop: Event) -> None:
        while not stop.wait(POLL_SECONDS):
            try:
                self.refresh()
            except Exception:
                log.exception("Could not refresh the models; serving those in memory")

    def refresh(self) -> None:
        """Take up changed settings and models. What cannot be read stays as it was."""
        faults: set[str] = set()
        sites = self._settings(faults)
        models = {name: self.sites[name].stored if name in self.sites else None for name in sites}
        try:
            with self.engine.connect() as db:
                models = _newest(db, models)
            self.warehouse_reachable = True
        except SQLAlchemyError:
            self.warehouse_reachable = False
            faults.add("The warehouse does not answer; serving the models in memory.")
        self.sites = {name: self._served(site, models[name]) for name, site in sites.items()}
        for fault in sorted(faults - self._faults):
            log.warning("%s", fault)
        self._faults = faults

    def _settings(self, faults: set[str]) -> dict[str, Site]:
        before = {name: served.site for name, served in self.sites.items()}
        try:
            found = load_sites()
        except FootpathError as error:
            faults.add(str(error))
            return before
        faults.update(found.errors.values())
        return {name: before[name] for name in found.errors if name in before} | found.sites

    def _served(self, site: Site, stored: StoredModel | None) -> ServedSite:
        served = self.sites.get(site.name)
        if served and served.site == site and served.stored is stored:
            return served
        return ServedSite(site, stored)


def _newest(db: Connection, held: dict[str, StoredModel | None]) -> dict[str, StoredModel | None]:
    rows = query(db, "SELECT site, day, fingerprint FROM footpath.link_models")
    versions = {row.site: (row.day, row.fingerprint) for row in rows}
    return {
        name: stored
        if (stored and (stored.day, stored.fingerprint)) == versions.get(name)
        else newest_model(db, name)
        for name, stored in held.items()
    }
