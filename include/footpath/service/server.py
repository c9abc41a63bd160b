"""Runs the link service until it is stopped."""

import gc
import socket

import uvicorn

from footpath.errors import FootpathError
from footpath.service.app import create_app
from footpath.service.catalogue import Catalogue


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise FootpathError(
            f"Cannot listen on {host} port {port}: {error.strerror}. Try another --port or --host."
        ) from None


def server_of(catalogue: Catalogue) -> uvicorn.Server:
    # An access log would hold visitors' addresses and the pages that they saw.
    config = uvicorn.Config(create_app(catalogue), access_log=False, log_level="warning", ws="none")
    return uvicorn.Server(config)


def serve(catalogue: Catalogue, listener: socket.socket) -> None:
    server = server_of(catalogue)
    gc.freeze()  # Or a full collection walks all that was imported, while requests wait.
    server.run([listener])
