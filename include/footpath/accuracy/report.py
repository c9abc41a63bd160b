"""Writes the day's accuracy report."""

from typing import Any

from footpath.accuracy.figure import Figure
from footpath.accuracy.paths import path_figures
from footpath.profiles import scoring
from footpath.results.job import Job


def compute(job: Job) -> dict[str, Any]:
    paths = path_figures(job)
    links = [
        Figure("links", truth="next-day visits", **score._asdict()) for score in scoring.score(job)
    ]
    if figures := paths + links:
        columns = map(list, zip(*figures, strict=True))
        job.write("accuracy", **dict(zip(Figure._fields, columns, strict=True)))
    return {"figures": len(figures)}
