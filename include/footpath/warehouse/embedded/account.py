"""Runs Postgres's programs, which refuse to run as root, under an account that they accept."""

import os
import pwd
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from footpath.errors import FootpathError

UNPRIVILEGED_ACCOUNTS = ("postgres", "nobody")


def run(command: Sequence[str | Path], **options: Any) -> subprocess.CompletedProcess[str]:
    """Runs a program to its end, with none of the caller's PG* variables or secrets."""
    if os.geteuid() == 0:
        account = _unprivileged()
        options |= {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
    return subprocess.run(
        command,
        **{"input": "", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **options},
        env={"PATH": os.defpath, "LC_ALL": "C", "TZ": "UTC"},
        cwd="/",
        text=True,
        check=True,
    )


def hand_over(folder: Path) -> None:
    """Makes a data folder private to the server's account; a copied one is not."""
    folder.chmod(0o700)
    if os.geteuid() != 0:
        return
    account = _unprivileged()
    if folder.stat().st_uid != account.pw_uid:
        for path in (*folder.rglob("*"), folder):
            os.chown(path, account.pw_uid, account.pw_gid, follow_symlinks=False)


def path_to(folder: Path, descriptor: int) -> Path:
    """The path by which a program that inherits the open folder reaches it.

    Root's home is closed to other accounts. Going through the descriptor lets the data stay in
    the home, to be copied, moved and deleted with it, while no folder's permissions change.
    """
    inherited = Path(f"/proc/self/fd/{descriptor}")
    return inherited if os.geteuid() == 0 and inherited.exists() else folder


def _unprivileged() -> pwd.struct_passwd:
    for name in UNPRIVILEGED_ACCOUNTS:
        with suppress(KeyError):
            return pwd.getpwnam(name)
    raise FootpathError(
        "Postgres cannot run as root, and this machine has no account named postgres or nobody. "
        "Run Footpath as an ordinary user."
    )
