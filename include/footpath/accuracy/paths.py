"""The day's figures for the reconstruction methods."""

from collections.abc import Iterator

from footpath.accuracy.figure import Figure
from footpath.accuracy.samples import Samples, load_samples
from footpath.algorithms import methods, trials
from footpath.algorithms.scoring import wilson
from footpath.results.job import Job
from footpath.sessionize.links.snapshots import links_for


def path_figures(job: Job) -> list[Figure]:
    reconstructions = job.summaries("paths")
    today = reconstructions[job.day]
    samples = load_samples(job, reconstructions)
    return [
        figure._replace(days=samples.days, in_use=figure.method == today["method"])
        for figure in _figures(job, samples, has_referrers=today["referrers"] == "usable")
    ]


def _figures(job: Job, samples: Samples, has_referrers: bool) -> Iterator[Figure]:
    moving = int((samples.latest.lengths > 1).sum())
    if moving < trials.ENOUGH_VISITS:
        return
    snapshot = links_for(job)
    given, links = (snapshot[0], snapshot[1:]) if snapshot else (None, None)
    if has_referrers:
        coverage = methods.referrer_coverage(samples.latest)
        interval = wilson(coverage * moving, moving)
        yield Figure("paths", "referrer", "none", "coverage", coverage, moving, *interval)
        trial = trials.against_referrers(samples.latest, samples.window, links)
        yield from _scored(trial, "referrers", given or "referrers")
    elif simulated := trials.against_simulation(samples.latest, samples.window, links):
        yield from _scored(simulated, "simulation", given or "transitions")


def _scored(trial: trials.Trial, truth: str, links: str) -> Iterator[Figure]:
    for method, score in trial.scores().items():
        for metric, interval in score.intervals().items():
            value = getattr(score, metric)
            figure = Figure("paths", method, truth, metric, value, len(trial.truth), *interval)
            yield figure._replace(patterns=score.true, links=links)
