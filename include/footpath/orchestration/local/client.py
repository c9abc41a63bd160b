"""Talks to the REST API of a home's Airflow."""

from typing import Any

import httpx

from footpath.errors import FootpathError, PassingError
from footpath.orchestration.local.instance import ADMIN, Instance

PAGE = 100


class NotFoundError(FootpathError):
    """Airflow does not know the thing, or not yet."""


class Client:
    def __init__(self, instance: Instance) -> None:
        self._instance = instance
        self._http = httpx.Client(base_url=instance.url, timeout=300, trust_env=False)

    def call(self, method: str, path: str, body: object = None, **query: Any) -> Any:
        try:
            request = {"method": method, "url": f"/api/v2/{path}", "json": body, "params": query}
            response = self._http.request(**request)  # type: ignore[arg-type]
            if response.status_code in (401, 403):
                self._log_in()
                response = self._http.request(**request)  # type: ignore[arg-type]
        except httpx.TransportError as error:
            raise PassingError(f"Airflow does not answer at {self._instance.url}.") from error
        return _content(response)

    def list(self, path: str, key: str, **query: Any) -> list[Any]:
        """Every page of a collection."""
        items: list[Any] = []
        while True:
            page = self.call("GET", path, limit=PAGE, offset=len(items), **query)[key]
            items += page
            if len(page) < PAGE:
                return items

    def _log_in(self) -> None:
        login = {"username": ADMIN, "password": self._instance.password}
        token = _content(self._http.post("/auth/token", json=login))["access_token"]
        self._http.headers["Authorization"] = f"Bearer {token}"


def _content(response: httpx.Response) -> Any:
    if response.is_success:
        return response.json() if response.content else None
    message = f"Airflow answered {response.status_code}: {response.text[:500]}"
    if response.is_server_error:
        raise PassingError(message)
    raise NotFoundError(message) if response.status_code == 404 else FootpathError(message)
