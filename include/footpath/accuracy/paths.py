"""The day's figures for the reconstruction methods."""

from collections.abc import Iterator

from footpath.accuracy.figure import Figure
from footpath.algorithms import methods, trials
from footpath.algorithms.scoring import wilson
from footpath.algorithms.visits import Visits
from footpath.results.job import Job
from footpath.sessionize.links.snapshots import links_for
from footpath.sessionize.visits import window

SAMPLE_SIZE = 20_000
WANTED_VISITS = 1000  # Of two views or more. A day with fewer is pooled with the days before it.


def path_figures(job: Job) -> Iterator[Figure]:
    in_use = job.summaries("paths").get(job.day, {}).get("method")
    visits, days = _latest_visits(job)
    for figure in _figures(job, visits):
        yield figure._replace(days=days, in_use=figure.method == in_use)


def _latest_visits(job: Job) -> tuple[Visits, int]:
    """A sample of the fewest latest days that have enough visits, and how many days those are."""
    parts: list[Visits] = []
    moving = 0
    for day in sorted(job.days("visits"), reverse=True):
        for part in job.load("sample", day):
            parts.append(Visits(**part))
            moving += (parts[-1].lengths > 1).sum()
        if moving >= WANTED_VISITS:
            break
    return Visits.concat(parts).sample(SAMPLE_SIZE), len(parts)


def _figures(job: Job, visits: Visits) -> Iterator[Figure]:
    moving = int((visits.lengths > 1).sum())
    if moving < trials.ENOUGH_VISITS:
        return
    trailing = window.sample(job, SAMPLE_SIZE)
    snapshot = links_for(job)
    links = snapshot[1:] if snapshot else None
    if methods.referrers_usable(visits) and methods.referrers_usable(trailing):
        coverage = methods.referrer_coverage(visits)
        interval = wilson(coverage * moving, moving)
        yield Figure("paths", "referrer", "none", "coverage", coverage, moving, *interval)
        trial = trials.against_referrers(visits, trailing, links)
        yield from _scored(trial, "referrers", snapshot[0] if snapshot else "referrers")
    elif simulated := trials.against_simulation(visits, trailing, links):
        yield from _scored(simulated, "simulation", snapshot[0] if snapshot else "transitions")


def _scored(trial: trials.Trial, truth: str, links: str) -> Iterator[Figure]:
    for method, score in trial.scores().items():
        for metric, interval in score.intervals().items():
            figure = Figure(
                "paths", method, truth, metric, getattr(score, metric), len(trial.scored), *interval
            )
            yield figure._replace(patterns=score.true, links=links)
