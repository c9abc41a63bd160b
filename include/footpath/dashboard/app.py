"""The dashboard's routes. Whoever mounts them says who may read which site."""

import logging
from collections.abc import Callable
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, FastAPI, Request
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse, Response
from sqlalchemy import Engine
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from footpath.dashboard.options import PAGES, Options
from footpath.dashboard.rendering import POLICY, Dashboard, assets, templates
from footpath.dashboard.rows import query
from footpath.errors import FootpathError
from footpath.orchestration.naming import SITE_DAG_PREFIX
from footpath.settings.file import load_sites

# Given some sites, those that the user may read.
Readable = Callable[[set[str]], set[str]]

HEADERS = {
    "Content-Security-Policy": POLICY.format(scripts="'self'") + "; frame-ancestors 'self'",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}

log = logging.getLogger(__name__)


def create_app(warehouse: Callable[[], Engine], access: Callable[..., Readable]) -> FastAPI:
    """`access` is a FastAPI dependency of every route. It refuses whoever is not logged in."""
    app = FastAPI(dependencies=[Depends(access)], openapi_url=None)
    Access = Annotated[Readable, Depends(access)]

    @app.get("/")
    def first_site(request: Request, readable: Access) -> Response:
        sites = readable(_known_sites(warehouse()))
        return _redirect(request, min(sites)) if sites else _notice(request, 200)

    @app.get("/dags/{dag}")
    def site_of_dag(request: Request, dag: str, readable: Access) -> Response:
        return _redirect(request, _require(readable, dag.removeprefix(SITE_DAG_PREFIX)))

    @app.get("/sites/{site}/{page}")
    def site_page(request: Request, site: str, page: str, readable: Access) -> Response:
        _require(readable, site)
        engine = warehouse()
        sites = readable(_known_sites(engine))
        if site not in sites or page not in PAGES:
            raise HTTPException(404)
        options = Options.parse(request.query_params.multi_items())
        dashboard = Dashboard(engine, site, options)
        body = dashboard.body(page, options)
        values = {"page": page, "body": body, "sites": sorted(sites), "assets": assets()}
        return HTMLResponse(dashboard.render("live.html", **values), headers=HEADERS)

    @app.get("/static/{name}")
    def asset(name: str) -> Response:
        if name not in assets():
            raise HTTPException(404)
        # Links to it carry the file's time, so an upgrade is seen at once.
        return FileResponse(assets()[name], headers={"Cache-Control": "private, max-age=31536000"})

    for kind in (HTTPException, FootpathError, OperationalError):
        app.add_exception_handler(kind, _explain)
    return app


def _require(readable: Readable, site: str) -> str:
    if not readable({site}):
        raise HTTPException(403)
    return site


def _known_sites(engine: Engine) -> set[str]:
    """A new site is only in sites.yaml, which an API server may not have at all."""
    stored = {row["site"] for row in query(engine, "sites")}
    try:
        return stored | set(load_sites().sites)
    except FootpathError as error:
        log.warning("%s", error)
        return stored


def _redirect(request: Request, site: str) -> Response:
    return RedirectResponse(f"{request.scope['root_path']}/sites/{quote(site)}/overview")


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _notice(request, error.status_code)
    if isinstance(error, FootpathError):
        return _notice(request, 400, str(error))
    log.error("The warehouse does not answer: %s", error)
    return _notice(request, 503)


def _notice(request: Request, status: int, message: str = "") -> Response:
    """Its style is inline, because whoever is refused cannot load the style sheets either."""
    styles = [
        file.read_text(encoding="utf-8") for file in assets().values() if file.suffix == ".css"
    ]
    page = templates.get_template("notice.html").render(
        status=status, message=message, styles=styles, root=request.scope["root_path"]
    )
    return HTMLResponse(page, status, HEADERS)
