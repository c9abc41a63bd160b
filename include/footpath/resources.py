"""Finds the folders that lie beside the package in a checkout, and inside it in a wheel."""

from pathlib import Path
from typing import Literal

PACKAGE = Path(__file__).parent


def folder(name: Literal["dags", "plugins", "sql"]) -> Path:
    in_wheel = PACKAGE / "bundled" / name
    return in_wheel if in_wheel.is_dir() else PACKAGE.parents[1] / name
