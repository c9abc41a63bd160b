"""Counts one day's insights on its reconstruction graphs, and stores them."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from footpath.algorithms.insights.counts import Counts
from footpath.algorithms.insights.flows import count_flows
from footpath.algorithms.ragged import Ragged
from footpath.algorithms.reconstruction import Reconstruction
from footpath.patterns.insights.filters import count_filters
from footpath.results.job import Job
from footpath.workers import spread

RUNS_IN_A_BLOCK = 2000


def compute(job: Job) -> dict[str, int]:
    flows = count_flows(partial(_graphs, job), spread)
    for counts in flows.runs:
        _write_blocks(job, counts, backward=False)
        _write_blocks(job, Counts(counts.runs[:, ::-1], counts.visits), backward=True)
    shortcuts = flows.shortcuts
    job.write(
        "detours",
        from_page=shortcuts.pairs[:, 0],
        to_page=shortcuts.pairs[:, 1],
        via=shortcuts.via,
        detours=shortcuts.detours,
        direct_visits=shortcuts.direct_visits,
    )
    pages = flows.busy_pages
    job.write("back_outs", page=pages.runs[:, 0], visits=pages.visits, back_outs=flows.back_outs)
    count_filters(job, _graphs(job))
    return {
        "runs": sum(len(counts.visits) for counts in flows.runs),
        "filters": len(job.site.insights.filters),
    }


def _graphs(job: Job) -> Iterator[Reconstruction]:
    return (Reconstruction(**part) for part in job.load("graph"))


def _write_blocks(job: Job, counts: Counts, backward: bool) -> None:
    runs, visits = counts.take(np.lexsort(counts.runs.T[::-1]))
    pages, steps = runs[:, 0], runs.shape[1] - 1
    offsets = np.append(np.arange(0, len(runs), RUNS_IN_A_BLOCK), len(runs))
    job.write(
        "flow_blocks",
        backward=backward,
        steps=steps,
        lowest_page=pages[offsets[:-1]],
        highest_page=pages[offsets[1:] - 1],
        pages=Ragged(offsets, pages),
        visits=Ragged(offsets, visits),
        **{f"step_{step}": Ragged(offsets, runs[:, step]) for step in range(1, steps + 1)},
    )
