"""Counts the visits that match each of a site's saved filters."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from footpath.algorithms.insights.filters import PathFilter, count_matches
from footpath.algorithms.reconstruction import Reconstruction
from footpath.results.job import Job
from footpath.settings.insights import Filter
from footpath.warehouse.connection import query
from footpath.workers import spread


def count_filters(job: Job, graphs: Iterable[Reconstruction]) -> None:
    saved = dict(sorted(job.site.insights.filters.items()))
    if not saved:
        return
    counting = partial(_count, [_with_ids(job, each) for each in saved.values()])
    counts = sum(spread(counting, graphs), np.zeros(len(saved) + 1))
    job.write("filter_counts", name=list(saved), visits=counts[1:], all_visits=counts[0])


def _count(filters: list[PathFilter], graph: Reconstruction) -> np.ndarray:
    return np.array([len(graph), *(count_matches(each, graph) for each in filters)])


def _with_ids(job: Job, saved: Filter) -> PathFilter:
    """SQL reads the wildcards, so that they mean just what they do in a query."""

    def ids(choice: str) -> np.ndarray:
        sql = "SELECT chosen_pages(:site_id, :choice)"
        return np.array(query(job.db, sql, site_id=job.site_id, choice=choice)[0][0], np.int64)

    return PathFilter(
        starts_at=ids(saved.starts_at) if saved.starts_at else None,
        through=[ids(choice) for choice in saved.through.split(">")] if saved.through else [],
        avoids=ids(saved.avoids) if saved.avoids else None,
        ends_at=ids(saved.ends_at) if saved.ends_at else None,
    )
