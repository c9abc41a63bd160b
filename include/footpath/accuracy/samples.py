"""The visits that a day's report rests on."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from footpath.algorithms.visits import Visits
from footpath.results.job import Job

SAMPLE_SIZE = 20_000
WANTED_VISITS = 1000  # Of two views or more. A day with fewer is pooled with the days before it.


@dataclass(frozen=True)
class Samples:
    latest: Visits  # To be scored.
    days: int  # How many `latest` covers.
    window: Visits  # To be learned from. It overlaps `latest`.


def load_samples(job: Job, reconstructions: dict[date, dict[str, Any]]) -> Samples:
    """Only days whose referrers are like today's, so that a new format or policy stands alone."""
    referrers = reconstructions[job.day]["referrers"]
    days, total = [], 0
    for day, summary in sorted(reconstructions.items(), reverse=True):
        if summary["referrers"] == referrers and total < SAMPLE_SIZE:
            days.append(day)
            total += summary["visits"]
    parts = [Visits(**part) for _, part in job.load_days("sample", days)][::-1]
    pooled = moving = 0
    while pooled < len(parts) and moving < WANTED_VISITS:
        moving += (parts[pooled].lengths > 1).sum()
        pooled += 1
    return Samples(
        latest=Visits.concat(parts[:pooled]).sample(SAMPLE_SIZE),
        days=pooled,
        window=Visits.concat(parts).sample(SAMPLE_SIZE),
    )
