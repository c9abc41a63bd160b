"""Works through a day slice by slice, so that memory does not grow with its size."""

import pickle
from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryFile

import numpy as np

from footpath.algorithms.visits import Visits
from footpath.results.job import Job
from footpath.sessionize.visits import request_span
from footpath.sessionize.visits.checks import checks_of
from footpath.sessionize.visits.coding import Slice
from footpath.sessionize.visits.findings import Findings, examine
from footpath.sessionize.visits.labels import Labelled
from footpath.sessionize.visits.survey import Survey
from footpath.sessionize.visits.totals import Totals, broken
from footpath.sessionize.visits.views import day_of
from footpath.warehouse import requests
from footpath.warehouse.texts import PAGES, TEXTS
from footpath.workers import spread

SAMPLE_VISITS = 20_000


def compute(job: Job) -> dict[str, int]:
    totals, survey, sample = Totals(), Survey(), Visits.of([])
    for found in _after_surveying(job, survey):
        labelled = Labelled.of(job.site, found, survey)
        _store_names(job, labelled)
        job.write("visits", **labelled.rows())
        counted = labelled.visits.take(labelled.counted)
        if len(counted):
            # In the order of draws, which unlike that of visitors does not depend on the key.
            counted = counted.sample(len(counted))
            job.save("visits", vars(counted))
        sample = Visits.concat([sample, counted.sample(SAMPLE_VISITS)]).sample(SAMPLE_VISITS)
        totals.add(labelled)
    job.save("sample", vars(sample))
    for table, columns in totals.tables().items():
        job.write(table, **columns)
    job.check(*checks_of(job.site, totals.counts, survey))
    return {name: totals.counts[name] for name in ("visits", "page_views", "robot_visits")}


def _after_surveying(job: Job, survey: Survey) -> Iterator[Findings]:
    """Add every slice to the survey, and only then yield them. They wait on disk meanwhile."""
    fetch = partial(TEXTS.fetch, job.db, job.site_id)
    stored = requests.slices(job.db, job.site_id, *request_span(job.site, job.day))
    slices = (Slice.of(part, fetch) for part in stored if len(part))
    waiting = 0
    with TemporaryFile() as spill:
        for found in spread(partial(examine, job.site, day_of(job.site, job.day)), slices):
            survey.add(found.survey)
            pickle.dump(found, spill, pickle.HIGHEST_PROTOCOL)
            waiting += 1
        spill.seek(0)
        for _ in range(waiting):
            yield pickle.load(spill)


def _store_names(job: Job, labelled: Labelled) -> None:
    """Only of pages that a view can show: not all that scanners guess or other sites refer from."""
    refusals, links = labelled.found.refusals, broken(labelled)
    visits = labelled.visits
    named = np.zeros(len(visits.page_ids), bool)
    named[visits.pages] = named[visits.referrers[visits.referrers >= 0]] = True
    named[refusals.pages[links]] = named[refusals.sources[links & labelled.own[refusals.hosts]]] = (
        True
    )
    PAGES.store(
        job.engine, job.site_id, visits.page_ids[named], labelled.found.page_names.filter(named)
    )
