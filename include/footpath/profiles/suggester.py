"""Suggestions for URLs, from a site's newest model: what the service and the dashboard call."""

from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from footpath.algorithms.ragged import Ragged
from footpath.algorithms.suggestions.model import LinkModel
from footpath.profiles.guards import safe_by_name
from footpath.profiles.packing import unpacked
from footpath.sessionize.naming import Naming
from footpath.settings.site import Site
from footpath.warehouse.connection import query

NAMES_REMEMBERED = 1024


class Link(NamedTuple):
    url: str
    score: float


@dataclass(frozen=True)
class StoredModel:
    day: date
    fingerprint: str
    urls: list[str]
    model: LinkModel


def newest_model(db: Connection, site: str) -> StoredModel | None:
    """Reads only the `footpath` schema."""
    sql = "SELECT day, fingerprint, pages, model FROM footpath.link_models WHERE site = :site"
    for row in query(db, sql, site=site):
        return StoredModel(row.day, row.fingerprint, row.pages, unpacked(row.model))
    return None


class Suggester:
    def __init__(self, site: Site, stored: StoredModel) -> None:
        self._method, self._urls = site.profiles.method, stored.urls
        # Again, so that a page which the site has just excluded need not wait for a new model.
        allowed = stored.model.allowed & safe_by_name(site, stored.urls)
        self._model = replace(stored.model, allowed=allowed)
        naming, codes = Naming(site), {url: code for code, url in enumerate(stored.urls)}
        self._code = lru_cache(NAMES_REMEMBERED)(lambda page: codes.get(naming.name(page)))

    def suggest(self, pages: list[str], limit: int) -> list[Link]:
        """Links for a visitor who has opened these paths or URLs, oldest first."""
        codes = [code for page in pages if page.strip() and (code := self._code(page)) is not None]
        seen = Ragged(np.array([0, len(codes)]), np.array(codes, np.int32))
        # The paper has no answer for a visitor who has seen nothing.
        links, scores = self._model.suggest(self._method if codes else "blend", seen, limit)
        return [
            Link(self._urls[link], float(f"{score:.4g}"))
            for link, score in zip(links.values.tolist(), scores.values.tolist(), strict=True)
        ]
