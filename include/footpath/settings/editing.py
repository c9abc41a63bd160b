"""Changes sites.yaml, and keeps its comments and order."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ruamel.yaml import YAML

from footpath.errors import FootpathError
from footpath.home import Home
from footpath.settings.file import load_sites, parse_site


def add_site(name: str, entry: dict[str, Any], replace: bool = False) -> None:
    path = Home.locate().sites_file
    parse_site(name, entry, path.parent)
    with _editing() as sites:
        key = _key_of(name, sites)
        if key in sites and sites[key] != entry and not replace:
            raise FootpathError(
                f"Site {name} already exists with other settings. "
                f"Edit it in {path}, or pass --replace; its data is kept."
            )
        if sites.get(key) != entry:
            sites[key] = entry


def remove_site(name: str) -> None:
    with _editing() as sites:
        sites.pop(_key_of(name, sites), None)


def _key_of(name: str, sites: dict[Any, Any]) -> Any:
    """A name typed without quotes may have been read as a number."""
    return next((key for key in sites if str(key) == name), name)


@contextmanager
def _editing() -> Iterator[dict[Any, Any]]:
    home = Home.locate()
    path = home.sites_file.resolve()
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 4096
    with (home.create() / "sites.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        load_sites(path)
        document = (yaml.load(path) if path.exists() else None) or {}
        document["sites"] = document.get("sites") or {}
        yield document["sites"]
        draft = path.with_name(f".{path.name}.new")
        with draft.open("wb") as stream:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            yaml.dump(document, stream)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
