"""How a step declares what it reads and writes. Staleness follows from this alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from footpath.settings.site import Site

# Spans of days, counted from the day being computed.
SAME_DAY = range(1)
TRAILING_DAYS = range(-27, 1)


@dataclass(frozen=True)
class Step:
    name: str
    version: int  # Raise it when the same inputs would now give another result.
    compute: str  # "module:function", imported on first use. It takes a Job and returns counts.
    settings: Callable[[Site], object] = lambda site: None
    reads: Callable[[Site], Mapping[str, range]] = lambda site: {}  # Other steps' days.
    requests: Callable[[Site, date], Sequence[tuple[int, int]]] = lambda site, day: ()  # Spans.
    reads_links: bool = False
    gate: str | None = "validate"  # It runs only on days that passed this step.
    tables: tuple[str, ...] = ()  # It replaces their rows of the (site, day).
    personal: tuple[str, ...] = ()  # Those of its tables and parts that follow single visitors.
    in_order: bool = False  # One day at a time, oldest first, where that is cheaper.

    def inputs(self, site: Site, day: date) -> list[tuple[str, date]]:
        """The results that it reads for a day."""
        return [
            (step, day + timedelta(offset))
            for step, offsets in self.reads(site).items()
            for offset in offsets
        ]

    def prerequisites(self, site: Site, day: date) -> list[tuple[str, date]]:
        return self.inputs(site, day) + ([(self.gate, day)] if self.gate else [])


def whole_day(site: Site, day: date) -> tuple[int, int]:
    return site.moment(day), site.moment(day + timedelta(1))
