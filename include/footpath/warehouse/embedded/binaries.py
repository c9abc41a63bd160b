"""Finds Postgres's programs on this machine, or fetches conda-forge's build of them."""

import asyncio
import fcntl
import logging
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from footpath.errors import FootpathError
from footpath.warehouse.embedded import account

OLDEST_MAJOR = 15
FETCHED_MAJOR = 18
PROGRAMS = ("postgres", "initdb", "pg_ctl", "pg_dump", "pg_restore")
SYSTEM_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql@*/bin",
    "usr/local/opt/postgresql@*/bin",
)

log = logging.getLogger(__name__)


def locate(major: int, *, or_later: bool = False) -> Path:
    """The folder with the programs of a major version."""
    for folder in _system_folders():
        found = _usable_major(folder)
        if found == major or (or_later and found > major):
            return folder
    return fetch(max(major, FETCHED_MAJOR) if or_later else major)


def fetch(major: int) -> Path:
    """The folder with conda-forge's programs, installed once into a cache that homes share."""
    prefix = _cache() / f"postgresql-{major}"
    complete = prefix / "complete"
    if complete.exists():
        return prefix / "bin"
    umask = os.umask(0o022)  # Under root, another account runs these programs.
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with (prefix.parent / "fetch.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not complete.exists():
                log.info("Fetching PostgreSQL %d from conda-forge into %s", major, prefix)
                shutil.rmtree(prefix, ignore_errors=True)
                asyncio.run(_install(major, prefix))
                complete.touch()
    except Exception as error:  # rattler's errors share no base class.
        raise FootpathError(
            f"PostgreSQL {major} is not installed, and fetching it from conda-forge failed: "
            f"{error}. Install it, or set FOOTPATH_DATABASE_URL to a server of your own."
        ) from error
    finally:
        os.umask(umask)
    return prefix / "bin"


async def _install(major: int, prefix: Path) -> None:
    import rattler

    downloads = prefix.parent / "downloads"
    records = await rattler.solve(
        ["conda-forge"],
        [f"postgresql {major}.*"],
        gateway=rattler.Gateway(cache_dir=downloads),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads, show_progress=False)
    shutil.rmtree(downloads)


def _cache() -> Path:
    if os.geteuid() == 0:
        return Path("/var/cache/footpath")  # Root's own cache is closed to the server's account.
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "footpath"


def _system_folders() -> Iterator[Path]:
    for pattern in SYSTEM_FOLDERS:
        yield from sorted(Path("/").glob(pattern), reverse=True)
    if on_path := shutil.which("postgres"):
        yield Path(on_path).resolve().parent


def _usable_major(folder: Path) -> int:
    """The folder's major version; 0 if it lacks a program or lz4, or the server cannot run it."""
    if not all((folder / program).exists() for program in PROGRAMS):
        return 0
    try:
        version = account.run([folder / "postgres", "--version"]).stdout
        options = account.run([folder / "pg_config", "--configure"]).stdout
    except (OSError, subprocess.CalledProcessError):
        return 0
    number = re.search(r"\) (\d+)", version)
    return int(number[1]) if number and "lz4" in options else 0
