"""The validate stage: quality checks on a day's requests."""

from datetime import timedelta

from footpath.results.step import Step, whole_day

VALIDATE = Step(
    name="validate",
    version=1,
    compute="footpath.validate.step:compute",
    settings=lambda site: site.checks,
    requests=lambda site, day: [whole_day(site, day - timedelta(weeks=n)) for n in range(5)],
    gate=None,
)
