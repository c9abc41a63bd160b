"""Scores yesterday's link model on today's visits, for the accuracy report."""

from datetime import timedelta

import numpy as np

from footpath.algorithms.clustering.sequences import heads, where
from footpath.algorithms.suggestions.measures import LONG_VISIT, PERCENTS, beginnings, measure
from footpath.algorithms.visits import Visits
from footpath.profiles.finding import MOST_VIEWS
from footpath.profiles.links import LINKS, in_codes_of
from footpath.profiles.packing import unpacked
from footpath.results.job import Job
from footpath.warehouse import copy

SCORED_VISITS = 2_000


def score(job: Job) -> list[tuple[str, str, float, int]]:
    """(method, metric, value, visits) on the day's long visits; none without those or a model.

    A value pools the suggestions made after 10, 25 and 50% of a visit.
    """
    yesterday = job.day - timedelta(1)
    if yesterday not in job.days("profiles"):
        return []
    today = Visits.concat([Visits(**part) for part in job.load("sample")])
    today = today.take(today.lengths >= LONG_VISIT).sample(SCORED_VISITS)
    if len(today) == 0:
        return []
    [(pages, arrays)] = copy.read(
        job.db,
        "SELECT pages, arrays FROM link_models WHERE site_id = %(site_id)s AND day = %(day)s",
        site_id=job.site_id,
        day=yesterday,
    )
    page_ids, model = copy.array_values(pages, np.int64), unpacked(arrays)
    visits = heads(in_codes_of(page_ids, today), MOST_VIEWS)
    visits = visits.take(np.repeat(np.arange(len(today)), len(PERCENTS)))
    seen = beginnings(visits, np.tile(PERCENTS, len(today)))
    known = where(seen, seen.values < len(page_ids))
    proposed, _ = model.clusters.propose(known)
    offers = {
        "blend": model.suggest("blend", known, LINKS)[0],
        "paper": where(proposed, model.allowed[proposed.values]),
        "popularity": model.suggest("popularity", known, LINKS)[0],
    }
    return [
        (method, metric, value, len(today))
        for method, links in offers.items()
        for metric, value in measure(visits, seen, links).items()
    ]
