"""Writes a day's graphs, its listed paths, and how they were made."""

from collections import Counter
from functools import partial
from typing import Any

import numpy as np

from footpath.algorithms.methods import REFERRER_METHODS, Model
from footpath.algorithms.methods.listing import list_paths
from footpath.algorithms.ragged import Ragged
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.visits import Visits
from footpath.results.check import Check
from footpath.results.job import Job, Part
from footpath.sessionize.paths.model import model_for
from footpath.workers import spread

COUNTS = ("visits", "page_views", "inferred_views", "paths", "capped_visits")
REFERRER_FAULTS = {
    "origin-only": "Every click names the home page, so referrers were ignored. To have them "
    "followed, serve the site with Referrer-Policy: strict-origin-when-cross-origin.",
    "absent": "No referrer names a page of the site, so `learned` ran instead. Check the site's "
    "hosts and that its log format has referrers, or set sessions.method to auto.",
}


def compute(job: Job) -> dict[str, Any]:
    model, referrers = model_for(job)
    totals = Counter(dict.fromkeys(COUNTS, 0))
    for graph, rows, counts in spread(partial(_reconstruct, model), job.load("visits")):
        job.save("graph", vars(graph))
        job.write("paths", **rows)
        totals.update(counts)
    summary = {"method": model.method, "link_source": model.link_source, "referrers": referrers}
    job.write("reconstructions", setting=job.site.sessions.method, **summary, **totals)
    if referrers != "absent" or job.site.sessions.method in REFERRER_METHODS:
        message = REFERRER_FAULTS.get(referrers, "Referrers name the pages that were clicked on.")
        job.check(Check("referrers_usable", "warning", referrers == "usable", None, message))
    return {**summary, **totals}


def _reconstruct(model: Model, part: Part) -> tuple[Reconstruction, dict[str, Any], dict[str, int]]:
    visits = Visits(**part)
    graph = model.paths(visits)
    pages, takers, capped = list_paths(graph)
    rows = {
        "is_capped": capped,
        "pages": Ragged(pages.offsets, graph.page_ids[pages.values]),
        "visit_ids": Ragged(takers.offsets, visits.visit_ids[takers.values]),
    }
    counts = (
        len(visits),
        len(visits.pages),
        int(graph.inferred.sum()),
        len(takers.values),
        len(np.unique(takers.take(capped).values)),
    )
    return model.counted(graph), rows, dict(zip(COUNTS, counts, strict=True))
