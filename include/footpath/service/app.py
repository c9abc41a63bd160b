"""The link service's routes."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date
from pathlib import Path
from threading import Event, Thread
from typing import Annotated

from fastapi import FastAPI, HTTPException, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, StringConstraints

from footpath.service.catalogue import Catalogue, ServedSite
from footpath.sessionize.naming import bare_host

MOST_PAGES = 200
LONGEST_PAGE = 4096
MOST_LINKS = 50
ORIGIN = re.compile(r"https?://(\[[\da-f:]+\]|[\w.-]+)(?::\d+)?", re.ASCII | re.IGNORECASE)
SNIPPET = Path(__file__).with_name("snippet.js")

Pages = Annotated[
    list[Annotated[str, StringConstraints(max_length=LONGEST_PAGE)]],
    Query(
        default_factory=list,
        max_length=MOST_PAGES,
        description="The pages of the visit so far, oldest first: paths or full URLs.",
    ),
]
Limit = Annotated[int, Query(ge=1, le=MOST_LINKS, description="The most links to return.")]


class Suggestion(BaseModel):
    url: str
    score: float


class Suggestions(BaseModel):
    links: list[Suggestion]


class Health(BaseModel):
    status: str
    warehouse_reachable: bool
    oldest_model: date | None


def create_app(catalogue: Catalogue) -> FastAPI:
    @asynccontextmanager
    async def refreshing(_: FastAPI) -> AsyncIterator[None]:
        stop = Event()
        Thread(target=catalogue.keep_fresh, args=(stop,), daemon=True).start()
        yield
        stop.set()

    app = FastAPI(title="Footpath link service", version="1", lifespan=refreshing, redoc_url=None)

    def served(name: str) -> ServedSite:
        if site := catalogue.sites.get(name):
            return site
        raise HTTPException(404, "There is no such site.")

    @app.get("/v1/sites/{site}/links", response_model=Suggestions, responses={404: {}})
    async def links(request: Request, site: str, page: Pages, limit: Limit = 4) -> Response:
        """Pages that this visitor has not seen and is likely to open, best first."""
        found = served(site)
        answer = {"links": [link._asdict() for link in found.suggest(page, limit)]}
        return JSONResponse(answer, headers=_cross_origin(request, found))

    @app.options("/v1/sites/{site}/links", include_in_schema=False)
    async def preflight(request: Request, site: str) -> Response:
        headers = _cross_origin(request, served(site)) | {"Access-Control-Allow-Methods": "GET"}
        return Response(headers=headers | {"Access-Control-Allow-Headers": "*"})

    @app.get("/v1/sites/{site}/snippet.js", response_class=Response, responses={404: {}})
    def snippet(site: str) -> Response:
        """A script that shows the links where its tag stands."""
        served(site)
        headers = {"Cache-Control": "max-age=3600"}
        return Response(SNIPPET.read_bytes(), media_type="text/javascript", headers=headers)

    @app.get("/health")
    async def health() -> Health:
        """Answers 200 while links are served, as they are without the warehouse."""
        days = [site.stored.day for site in catalogue.sites.values() if site.stored]
        return Health(
            status="ok",
            warehouse_reachable=catalogue.warehouse_reachable,
            oldest_model=min(days, default=None),
        )

    return app


def _cross_origin(request: Request, site: ServedSite) -> dict[str, str]:
    """Starlette's middleware has one list of origins, and each site needs its own."""
    origin = ORIGIN.fullmatch(request.headers.get("origin", ""))
    if origin and bare_host(origin[1]) in site.hosts:
        return {"Vary": "Origin", "Access-Control-Allow-Origin": origin[0]}
    return {"Vary": "Origin"}
