"""Checks a loopback port before a server is started on it."""

import socket

from footpath.errors import FootpathError

LOOPBACK = "127.0.0.1"


def is_free(port: int) -> bool:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError:
        return False
    return True


def require_free(port: int) -> None:
    if not is_free(port):
        raise FootpathError(
            f"Port {port} is in use or reserved. Stop what uses it, or choose another with --port."
        )
