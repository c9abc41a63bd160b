"""Keeps Airflow's logs from filling the disk, which Airflow leaves to its operator."""

import os
import shutil
import time
from pathlib import Path

LARGEST_SERVICE_LOG = 20 * 2**20
# By Airflow's folders of one run's tasks, and of one day's parsing.
DAYS_KEPT = {"dag_id=*/run_id=*": 90, "dag_processor/????-??-??": 7}


def rotate(file: Path) -> None:
    """Copies and truncates, because the service keeps the file open."""
    if file.exists() and file.stat().st_size > LARGEST_SERVICE_LOG:
        shutil.copyfile(file, file.with_suffix(".log.1"))
        os.truncate(file, 0)


def delete_old(logs: Path) -> None:
    for pattern, days in DAYS_KEPT.items():
        oldest = time.time() - days * 86_400
        for folder in logs.glob(pattern):
            # A run that was cleared has new logs in an old folder.
            if folder.stat().st_mtime < oldest and all(
                path.stat().st_mtime < oldest for path in folder.rglob("*")
            ):
                shutil.rmtree(folder)
