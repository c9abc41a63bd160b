"""The folder that holds the site list, the key, and the embedded Postgres and Airflow."""

import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from footpath.errors import FootpathError

SHORTEST_KEY = 16


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def locate(cls) -> Self:
        return cls(Path(os.environ.get("FOOTPATH_HOME") or "~/.footpath").expanduser().absolute())

    @property
    def sites_file(self) -> Path:
        named = os.environ.get("FOOTPATH_SITES")
        return Path(named).expanduser() if named else self.path / "sites.yaml"

    @property
    def key_file(self) -> Path:
        return self.path / "key"

    def create(self) -> Path:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self.path

    def has_key(self) -> bool:
        return bool(os.environ.get("FOOTPATH_KEY")) or self.key_file.exists()

    def key(self) -> bytes:
        """The 16 bytes that visitors are hashed with, made on first use.

        Code that hashes for the warehouse takes it from `warehouse.key.checked_key`.
        """
        if not self.has_key():
            self._make_key()
        secret = os.environ.get("FOOTPATH_KEY", "").encode() or self.key_file.read_bytes()
        if len(secret.strip()) < SHORTEST_KEY:
            raise FootpathError(
                f"The key (FOOTPATH_KEY, or else {self.key_file}) has fewer than {SHORTEST_KEY} "
                "characters. Restore it or, for a new warehouse, use a long random text."
            )
        return hashlib.blake2b(secret.strip(), digest_size=16).digest()

    def _make_key(self) -> None:
        with tempfile.NamedTemporaryFile("w", dir=self.create()) as draft:
            print(secrets.token_hex(32), file=draft, flush=True)
            os.fsync(draft.fileno())
            # A link appears whole or not at all, and the first of two racing processes wins.
            with suppress(FileExistsError):
                self.key_file.hardlink_to(draft.name)
