"""Which patterns are frequent."""

from typing import Annotated

from pydantic import Field, field_validator

from footpath.settings.listed import Listed
from footpath.settings.section import Section


class Patterns(Section):
    # The share decides on a large site, the count on a small one.
    min_support: float = Field(default=0.001, ge=0, lt=1)
    min_visits: int = Field(default=3, ge=1)
    windows: Listed[Annotated[int, Field(ge=1, le=366)]] = Field(default=(1, 7, 28), min_length=1)

    @field_validator("windows")
    @classmethod
    def _in_order(cls, windows: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted(set(windows)))
