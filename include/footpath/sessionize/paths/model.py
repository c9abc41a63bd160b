"""Chooses and fits a day's method."""

from dataclasses import replace

from footpath.algorithms.methods.choice import PLAIN, Model, choose, fit
from footpath.algorithms.methods.referrers import (
    origin_only,
    referrers_usable,
    without_internal_referrers,
)
from footpath.algorithms.visits import Visits
from footpath.results.job import Job
from footpath.sessionize.links.snapshots import links_for
from footpath.sessionize.visits import window

SAMPLE_VISITS = 20_000
# A log format or a referrer policy changes overnight, so a day with this many clicks speaks for
# itself. A quieter one goes by its window.
DECISIVE_CLICKS = 100


def model_for(job: Job) -> tuple[Model, str]:
    """The day's model, and its referrers' state: `usable`, `absent` or `origin-only`."""
    today = Visits.concat([Visits(**part) for part in job.load("sample")])
    decisive = len(today.pages) - len(today) >= DECISIVE_CLICKS or origin_only(today)
    judged = today if decisive else window.sample(job, SAMPLE_VISITS)
    state = (
        "usable" if referrers_usable(judged) else "origin-only" if origin_only(judged) else "absent"
    )
    method = choose(job.site.sessions.method, judged)
    if method in PLAIN:
        return fit(method, judged), state
    sample = window.sample(job, SAMPLE_VISITS) if decisive else judged
    if state == "origin-only":
        sample = without_internal_referrers(sample)
    elif state == "usable" and not referrers_usable(sample):
        sample = today
    snapshot = links_for(job)
    if snapshot is None:
        return fit(method, sample), state
    return replace(fit(method, sample, snapshot[1:]), link_source=snapshot[0]), state
