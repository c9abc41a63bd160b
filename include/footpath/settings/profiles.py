"""How profiles and link suggestions are built."""

from typing import Literal

from pydantic import Field

from footpath.settings.listed import Listed
from footpath.settings.pages import Template
from footpath.settings.section import Section


class Profiles(Section):
    count: int | None = Field(default=None, ge=2, le=64)  # None: chosen from the data.
    alpha: float = Field(default=0.5, ge=0, le=1)  # The share of a URL that its section leaves out.
    method: Literal["blend", "paper"] = "blend"
    min_visitors: int = Field(default=5, ge=2)  # A page with fewer is never suggested.
    exclude: Listed[Template] = ()  # More pages that are never suggested.
