"""The validate stage: quality checks on a day's requests."""

from datetime import date, timedelta

from footpath.results.step import Step, whole_day


def same_weekdays(day: date) -> list[date]:
    return [day - timedelta(weeks=weeks) for weeks in range(1, 5)]


def earlier_days(day: date) -> list[date]:
    """Those that a day is compared with."""
    return [day - timedelta(1), *same_weekdays(day)]


VALIDATE = Step(
    name="validate",
    version=1,
    compute="footpath.validate.step:compute",
    settings=lambda site: (site.checks, site.clients.id_field),
    requests=lambda site, day: [whole_day(site, each) for each in (day, *earlier_days(day))],
    gate=None,
)
