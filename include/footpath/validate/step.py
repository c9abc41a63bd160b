"""Checks one day."""

from footpath.results.job import Job
from footpath.results.step import whole_day
from footpath.validate.figures import Figures, sample
from footpath.validate.rules import rules_on_figures, rules_on_sample
from footpath.validate.suite import run_suite
from footpath.warehouse import requests


def compute(job: Job) -> dict[str, int]:
    figures = Figures.of(job.site, job.day, job.traffic)
    sampled = sample(requests.slices(job.db, job.site_id, *whole_day(job.site, job.day)))
    rules = rules_on_figures(job.site, figures) + rules_on_sample(job.site, figures, sampled)
    job.check(*run_suite(rules))
    return {
        "requests": figures.requests,
        "rejected": figures.rejected,
        "failed_checks": sum(not check.passed for check in job.checks),
    }
