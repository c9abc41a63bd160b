"""Rebuilds a day's profiles and link model from a sample of its trailing window."""

from typing import Any

from footpath.algorithms.ragged import Ragged
from footpath.profiles import links
from footpath.profiles.describing import find_profiles, write_profiles
from footpath.results.job import Job
from footpath.sessionize.visits import window
from footpath.warehouse.texts import PAGES

SAMPLE = 20_000
TOO_FEW_VISITS = 20


def compute(job: Job) -> dict[str, Any]:
    sample = window.sample(job, SAMPLE)
    urls = PAGES.fetch(job.db, job.site_id, sample.page_ids).to_pylist()
    days = job.summaries("visits")
    # One page says little of a visitor, and such visits would outnumber all the others.
    visits = Ragged(sample.offsets, sample.pages).take(sample.lengths > 1)
    scale = sum(day["visits"] for day in days.values()) / max(len(sample), 1)
    summary: dict[str, Any] = {"days_covered": len(days), "visits": round(len(visits) * scale)}
    profiles = find_profiles(visits, urls, job.site.profiles)
    if len(visits) < TOO_FEW_VISITS:
        summary |= {"profiles": 0, "note": "too few visits"}
    else:
        summary["profiles"] = write_profiles(job, profiles, visits, sample.page_ids, scale)
    summary["suggestible_pages"] = links.rebuild(job, sample, urls, profiles.of_pages)
    return summary
