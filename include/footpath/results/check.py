"""The outcome of one quality check."""

from typing import Literal, NamedTuple


class Check(NamedTuple):
    name: str
    severity: Literal["critical", "warning"]
    passed: bool
    observed: float | None
    message: str  # What was seen and, on failure, what to do.
