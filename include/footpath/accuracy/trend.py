"""Warns when the accuracy of paths falls below that of the days before."""

from statistics import median
from typing import Any

from sqlalchemy import Row

from footpath.results.check import Check
from footpath.results.job import Job
from footpath.warehouse.connection import query

FEWEST_EARLIER_DAYS = 3
SMALLEST_FALL = 0.05
ADVICE = {
    "accuracy": "See whether the site's links have changed, or robots now pass for people.",
    "coverage": "See whether the site's Referrer-Policy or log format has changed.",
}


def compute(job: Job) -> dict[str, Any]:
    figures = query(
        job.db,
        """SELECT day, method, truth, metric, value, low, high, in_use FROM accuracy
           WHERE site_id = :site_id AND day = ANY (:days) AND task = 'paths'
             AND metric IN ('accuracy', 'coverage')""",
        site_id=job.site_id,
        days=list(job.days("accuracy")),
    )
    for watched in _watched([figure for figure in figures if figure.day == job.day]):
        earlier = [
            figure
            for figure in figures
            if figure.day < job.day
            and (figure.method, figure.truth) == (watched.method, watched.truth)
        ]
        if len(earlier) >= FEWEST_EARLIER_DAYS:
            job.check(_fall(watched, earlier))
    return {"falls": sum(not check.passed for check in job.checks)}


def _watched(figures: list[Row[Any]]) -> list[Row[Any]]:
    """Coverage, and the accuracy of the method in use or, where that has none, of `learned`."""
    scored = (figure.method for figure in figures if figure.in_use and figure.metric == "accuracy")
    watched = ("referrer", next(scored, "learned"))
    return sorted((row for row in figures if row.method in watched), key=lambda row: row.metric)


def _fall(figure: Row[Any], earlier: list[Row[Any]]) -> Check:
    """Both figures are uncertain, so a fall counts only where their intervals do not meet."""
    usual, usual_low = median(day.value for day in earlier), median(day.low for day in earlier)
    fell = figure.high < usual_low and usual - figure.value >= SMALLEST_FALL
    seen = (
        f"The {figure.metric} of {figure.method} is {figure.value:.2f}; it was about {usual:.2f}."
    )
    message = f"{seen} {ADVICE[figure.metric]}" if fell else seen
    return Check(f"{figure.metric}_fall", "warning", not fell, usual - figure.value, message)
