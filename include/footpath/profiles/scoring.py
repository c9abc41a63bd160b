"""Scores yesterday's link model on today's visits, for the accuracy report."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

import numpy as np

from footpath.algorithms.clustering.sequences import heads, where
from footpath.algorithms.ragged import Ragged
from footpath.algorithms.suggestions import measures
from footpath.algorithms.suggestions.measures import LONG_VISIT, PERCENTS
from footpath.algorithms.suggestions.model import LinkModel
from footpath.algorithms.visits import Visits
from footpath.profiles.finding import MOST_VIEWS
from footpath.profiles.links import LINKS, in_codes_of
from footpath.profiles.packing import unpacked
from footpath.results.job import Job
from footpath.warehouse import copy

SCORED_VISITS = 2_000
FEWEST_FOR_INTERVAL = 30


class Score(NamedTuple):
    method: str
    metric: str
    value: float
    sample_size: int
    low: float | None = None
    high: float | None = None


def score(job: Job) -> list[Score]:
    """On the day's long visits, with the suggestions after 10, 25 and 50% of each pooled."""
    yesterday = job.day - timedelta(1)
    today = Visits.concat([Visits(**part) for part in job.load("sample")])
    today = today.take(today.lengths >= LONG_VISIT).sample(SCORED_VISITS)
    if len(today) == 0 or yesterday not in job.days("profiles"):
        return []
    [(pages, arrays)] = copy.read(
        job.db,
        "SELECT pages, arrays FROM link_models WHERE site_id = %(site_id)s AND day = %(day)s",
        site_id=job.site_id,
        day=yesterday,
    )
    visits = heads(in_codes_of(copy.array_values(pages, np.int64), today), MOST_VIEWS)
    visits = visits.take(np.repeat(np.arange(len(today)), len(PERCENTS)))
    seen = measures.beginnings(visits, np.tile(PERCENTS, len(today)))
    offers = _offers(unpacked(arrays), seen)
    return [row for method in offers for row in _scores(method, visits, seen, offers[method])]


def _offers(model: LinkModel, seen: Ragged) -> dict[str, Ragged]:
    known = where(seen, seen.values < len(model.allowed))
    proposed, _ = model.clusters.propose(known)
    return {
        "blend": model.suggest("blend", known, LINKS)[0],
        "paper": where(proposed, model.allowed[proposed.values]),
        "popularity": model.suggest("popularity", known, LINKS)[0],
    }


def _scores(method: str, visits: Ragged, seen: Ragged, links: Ragged) -> Iterator[Score]:
    # A visit's cuts are not independent, so the interval is over whole visits.
    opened = measures.new_links_opened(visits, seen, links).reshape(-1, len(PERCENTS)).mean(axis=1)
    for metric, value in measures.measure(visits, seen, links).items():
        row = Score(method, metric, value, len(opened))
        if metric == "new_links_opened" and len(opened) >= FEWEST_FOR_INTERVAL:
            margin = measures.margin(opened)
            row = row._replace(low=max(value - margin, 0), high=value + margin)
        yield row
