"""What a simulation is asked for."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from footpath.algorithms.simulator import Behaviour


@dataclass(frozen=True)
class Traffic:
    last_day: date
    days: int = 7
    visitors: int = 1000  # A day, on average.
    behaviour: Behaviour = field(default_factory=Behaviour)
    timezone: str = "UTC"
    weekend: float = 0.8  # A Saturday's or Sunday's visitors, over a weekday's.
    assets: bool = False
    robots: float = 0.0  # Robots' requests for each page view of a person.
    outside: float = 0.0  # Share of visits that come from a link on another site.
    seed: int = 0

    @property
    def dates(self) -> list[date]:
        return [self.last_day - timedelta(back) for back in reversed(range(self.days))]
