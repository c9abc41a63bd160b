"""Carries a whole home in one tar file: its files, and a dump of each of its databases."""

import json
import os
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from sqlalchemy import URL

from footpath.errors import FootpathError
from footpath.home import Home
from footpath.orchestration.local import database
from footpath.orchestration.local.instance import DATABASE as AIRFLOW
from footpath.orchestration.local.instance import write_private
from footpath.warehouse.connection import connect
from footpath.warehouse.embedded import server
from footpath.warehouse.embedded.cluster import DATABASE as WAREHOUSE
from footpath.warehouse.embedded.cluster import Cluster

FORMAT = 1
MANIFEST = "footpath-backup.json"
DRAFT = ".restoring"
LEFT_OUT = {"home/postgres", "home/airflow/logs", "home/airflow/airflow.cfg"}


def back_up(home: Home, target: Path) -> None:
    """Safe beside running stages: a dump is one snapshot."""
    _require_embedded()
    cluster = Cluster(home.path)
    if not cluster.data.exists():
        raise FootpathError(f"{home.path} holds no warehouse. Check FOOTPATH_HOME.")
    if target.exists():
        raise FootpathError(f"{target} exists already. Name a new file.")
    if not target.parent.is_dir() or target.resolve().is_relative_to(home.path.resolve()):
        raise FootpathError(f"Name a file in an existing folder outside {home.path}.")
    server.start(home.path)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".footpath-") as folder:
        parts, draft = Path(folder, "parts"), Path(folder, "draft")
        parts.mkdir()
        (parts / MANIFEST).write_text(json.dumps({"format": FORMAT, "postgres": cluster.major()}))
        for name in (WAREHOUSE, AIRFLOW):
            if database.exists(url := server.url(home.path, name)):
                _run(cluster, "pg_dump", url, "-Fc", "-Z1", "-f", str(parts / f"{name}.dump"))
        _copy_what_lies_elsewhere(home, parts / "home")
        draft.touch(mode=0o600)
        with draft.open("wb") as stream:
            with tarfile.open(fileobj=stream, mode="w", dereference=True) as archive:
                archive.add(home.path, "home", filter=lambda m: None if m.name in LEFT_OUT else m)
                for part in parts.iterdir():
                    archive.add(part, part.name)
            stream.flush()
            os.fsync(stream.fileno())
        draft.rename(target)


def restore(home: Home, source: Path) -> None:
    """Builds the home aside, so that a restore that fails can simply be run again."""
    _require_embedded()
    if any(path.name != DRAFT for path in home.create().iterdir()):
        raise FootpathError(
            f"{home.path} is not empty, and a restore overwrites nothing. Set FOOTPATH_HOME to a "
            "new folder, or run `footpath down` and move this one away."
        )
    draft = home.path / DRAFT
    _discard(draft)
    try:
        draft.mkdir(mode=0o700)
        major = _unpack(source, draft)
        _load_dumps(draft, major)
        server.stop(draft / "home")
        home.path.chmod(0o700)
        for path in (draft / "home").iterdir():
            path.rename(home.path / path.name)
    finally:
        _discard(draft)


def _require_embedded() -> None:
    if os.environ.get("FOOTPATH_DATABASE_URL"):
        raise FootpathError(
            "Backups cover the embedded Postgres, and FOOTPATH_DATABASE_URL names another. Use "
            "pg_dump on its schemas footpath and footpath_data, and keep the key and sites.yaml."
        )


def _copy_what_lies_elsewhere(home: Home, folder: Path) -> None:
    """FOOTPATH_SITES and FOOTPATH_KEY stand in for files of the home."""
    folder.mkdir(mode=0o700)
    if home.sites_file.parent != home.path and home.sites_file.exists():
        shutil.copy(home.sites_file, folder / "sites.yaml")
    if key := os.environ.get("FOOTPATH_KEY"):
        write_private(folder / home.key_file.name, key)


def _unpack(source: Path, folder: Path) -> int:
    """Returns the major version of the Postgres that wrote the dumps."""
    try:
        with tarfile.open(source) as archive:
            manifest = json.load(archive.extractfile(MANIFEST))  # type: ignore[arg-type]
            if manifest["format"] > FORMAT:
                raise FootpathError(f"A newer Footpath wrote {source}. Upgrade Footpath.")
            archive.extractall(folder, filter="data")
        if not (folder / f"{WAREHOUSE}.dump").exists():
            raise EOFError
    except (tarfile.TarError, EOFError, KeyError, ValueError):
        raise FootpathError(f"{source} is not a whole file from `footpath backup`.") from None
    for path in (folder / "home").rglob("*/"):
        path.chmod(0o700)
    return int(manifest["postgres"])


def _load_dumps(folder: Path, major: int) -> None:
    home = folder / "home"
    cluster = Cluster(home)
    with cluster.exclusively():
        cluster.create(major)
    server.start(home)
    for name in (WAREHOUSE, AIRFLOW):
        if (dump := folder / f"{name}.dump").exists():
            database.create(url := server.url(home, name))
            _run(cluster, "pg_restore", url, "--exit-on-error", "--no-acl", "-O", str(dump))
    engine = connect(server.url(home))  # Refuses a warehouse that is newer than this code.
    with engine.begin() as db:
        db.exec_driver_sql("ANALYZE")
    engine.dispose()


def _run(cluster: Cluster, program: str, url: URL, *arguments: str) -> None:
    place = [f"--{option}={value}" for option, value in url.query.items()]
    login = [f"--username={url.username}", f"--dbname={url.database}"]
    command = [str(cluster.programs() / program), *place, *login, *arguments]
    ended = subprocess.run(command, capture_output=True, text=True, env={}, check=False)
    if ended.returncode:
        raise FootpathError(f"{ended.stderr.strip()[:500]}\nIs the disk full, or the file damaged?")


def _discard(draft: Path) -> None:
    server.stop(draft / "home")
    shutil.rmtree(draft, ignore_errors=True)
