"""One row of the accuracy report."""

from typing import NamedTuple


class Figure(NamedTuple):
    task: str
    method: str
    truth: str
    metric: str
    value: float
    sample_size: int
    low: float | None = None
    high: float | None = None
    days: int = 1
    patterns: int | None = None
    links: str | None = None
    in_use: bool | None = None
