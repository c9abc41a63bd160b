"""Checks a loopback port before and after a server is started on it."""

import socket

from footpath.errors import FootpathError

LOOPBACK = "127.0.0.1"


def is_free(port: int) -> bool:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError:
        return False
    return True


def answers(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(5)
        return probe.connect_ex((LOOPBACK, port)) == 0


def require_free(port: int) -> None:
    if not is_free(port):
        raise FootpathError(
            f"Port {port} is in use or reserved. Stop what uses it, or choose another with --port."
        )
