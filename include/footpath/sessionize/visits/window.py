"""A seeded sample of the visits in the days that a step reads."""

from footpath.algorithms.visits import Visits
from footpath.results.job import Job


def sample(job: Job, size: int) -> Visits:
    """The lowest draws among the daily samples."""
    days = [Visits(**part) for _, part in job.load_days("sample", job.days("visits"))]
    return Visits.concat(days).sample(size)
