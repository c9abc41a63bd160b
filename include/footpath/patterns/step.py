"""Mines the windows that end on a day."""

import math
from collections.abc import Iterator
from datetime import date
from functools import partial

from footpath.algorithms.mining.counting import ONE, TooManyPatternsError
from footpath.algorithms.mining.patterns import Patterns, least_weight
from footpath.algorithms.mining.window import Window
from footpath.algorithms.reconstruction import Reconstruction
from footpath.errors import FootpathError
from footpath.patterns import tallies
from footpath.results.job import Job
from footpath.workers import spread


def compute(job: Job) -> dict[str, int]:
    settings = job.site.patterns
    daily = {day: summary["visits"] for day, summary in job.summaries("paths").items()}
    mined: dict[int, Patterns] = {}
    counts = {}
    # On a young site several windows hold the same days, and the longest stands for them all.
    for window_days in reversed(settings.windows):
        visits = {day: count for day, count in daily.items() if (job.day - day).days < window_days}
        least = least_weight(sum(visits.values()), settings.min_support, settings.min_visits)
        if len(visits) not in mined:
            mined[len(visits)] = _mine(job, window_days, visits, least)
        patterns = mined[len(visits)]
        job.write("patterns", window_days=window_days, **vars(patterns))
        job.write(
            "pattern_windows",
            window_days=window_days,
            days_covered=len(visits),
            visits=sum(visits.values()),
            min_visits=math.ceil(least / ONE),
        )
        counts[f"patterns_in_{window_days}_days"] = len(patterns)
    return counts


def _mine(job: Job, window_days: int, visits: dict[date, int], least: int) -> Patterns:
    days = {day for day, count in visits.items() if count}
    window = Window(
        {day.toordinal(): visits[day] for day in days}, least, partial(_load, job), spread
    )
    start = tallies.nearest(job, window_days, days) if len(days) > 1 else None
    try:
        tally = window.update(*start) if start else window.mine()
        patterns = Patterns.of(tally, sum(visits.values()), least)
    except TooManyPatternsError as error:
        raise FootpathError(
            f"In the {window_days} days to {job.day} of site {job.site.name}, {error}, which is "
            "the limit. Raise patterns.min_support or patterns.min_visits in sites.yaml."
        ) from None
    if window_days > 1 and days:
        tallies.save(job, window_days, days, tally)
    return patterns


def _load(job: Job, days: list[int]) -> Iterator[tuple[int, Reconstruction]]:
    for day, part in job.load_days("graph", map(date.fromordinal, days)):
        yield day.toordinal(), Reconstruction(**part)
