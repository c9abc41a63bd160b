"""Rebuilds a day's profiles and link model from a sample of its trailing window."""

from typing import Any

from footpath.profiles import links
from footpath.profiles.describing import write_profiles
from footpath.profiles.finding import find_profiles, profiled
from footpath.results.job import Job
from footpath.sessionize.visits import window
from footpath.warehouse.texts import PAGES

TOO_FEW_VISITS = 20


def compute(job: Job) -> dict[str, Any]:
    sample, days = window.sample(job, links.SAMPLE), job.summaries("visits")
    visits, share = profiled(sample)
    urls = PAGES.fetch(job.db, job.site_id, visits.page_ids).to_pylist()
    found = find_profiles(visits, urls, job.site.profiles)
    total = round(share * sum(day["visits"] for day in days.values()))
    summary: dict[str, Any] = {"days_covered": len(days), "visits": total}
    if len(visits) < TOO_FEW_VISITS:
        summary |= {"profiles": 0, "note": "too few visits"}
    else:
        summary["profiles"] = write_profiles(job, found, visits, total)
    summary["suggestible_pages"] = links.rebuild(job, sample, found)
    return summary
