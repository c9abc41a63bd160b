"""Finds a site's log files, on disk or in an object store."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import IO, Any

from fsspec import AbstractFileSystem
from fsspec.core import url_to_fs

from footpath.errors import FootpathError, PassingError
from footpath.settings.site import Site


@dataclass(frozen=True)
class Source:
    store: AbstractFileSystem
    path: str
    name: str
    size: int
    modified: float
    stamp: str  # Changes whenever the content does, but not with the name.

    def open(self) -> IO[bytes]:
        return self.store.open(self.path, "rb")


def find_sources(locations: Iterable[str]) -> list[Source]:
    """The files that these globs, files and folders stand for, oldest first."""
    found = {source.name: source for location in locations for source in _sources(location)}
    return sorted(found.values(), key=lambda source: (source.modified, source.name))


def nothing_found(site: Site) -> FootpathError:
    return FootpathError(
        f"No file with any content matches {', '.join(map(_shown, site.logs))}. Correct `logs` of "
        f"site {site.name} in sites.yaml: a file, a folder or a glob that this user may read."
    )


def _shown(location: str) -> str:
    return re.sub("://[^/]*@", "://", location)


def _sources(location: str) -> list[Source]:
    try:
        store, pattern = url_to_fs(location)
        store.invalidate_cache()
        files = (info for info in _files(store, pattern) if info["type"] == "file")
        return [_source(store, info) for info in files if info["size"]]
    except ImportError as error:
        raise FootpathError(
            f"Reading {_shown(location)} needs another package: {error}. "
            "For S3, install Footpath with its `s3` extra."
        ) from None
    except (PermissionError, ValueError) as error:
        raise FootpathError(f"Cannot list {_shown(location)}: {_shown(str(error))}.") from None
    except Exception as error:  # Each store has errors of its own, with no common base.
        raise PassingError(f"Cannot list {_shown(location)}: {_shown(str(error))}.") from None


def _files(store: AbstractFileSystem, pattern: str) -> Iterator[dict[str, Any]]:
    # A real name may hold brackets, so it is tried before the glob.
    found = (
        {pattern: store.info(pattern)}
        if store.exists(pattern)
        else store.glob(pattern, detail=True)
    )
    for match in _followed(store, found.values()):
        if match["type"] == "directory":
            inside = store.find(match["name"], detail=True).values()
            shown = (info for info in inside if "/." not in info["name"][len(match["name"]) :])
            yield from _followed(store, shown)
        else:
            yield match


def _followed(
    store: AbstractFileSystem, infos: Iterable[dict[str, Any]]
) -> Iterator[dict[str, Any]]:
    """A listing describes a link, and not what it leads to."""
    for info in infos:
        try:
            yield store.info(info["name"]) if info.get("islink") else info
        except FileNotFoundError:
            continue
        except OSError:  # Opening it will say why, and the other files still load.
            yield info | {"type": "file", "size": 1}


def _source(store: AbstractFileSystem, info: dict[str, Any]) -> Source:
    path = info["name"]
    times = (info[key] for key in ("mtime", "LastModified", "last_modified") if key in info)
    time = next(times, 0)
    modified = time.timestamp() if isinstance(time, datetime) else float(time)
    stamp = f"{info['size']} {modified} {info.get('ino') or info.get('ETag') or path}"
    name = path if "file" in store.protocol else store.unstrip_protocol(path)
    # A name need not be UTF-8, but the warehouse's text must.
    printable = name.encode(errors="backslashreplace").decode()
    return Source(store, path, printable, info["size"], modified, stamp)
