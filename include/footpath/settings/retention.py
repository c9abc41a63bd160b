"""How long visitor-level rows are kept."""

from pydantic import Field

from footpath.settings.section import Section


class Retention(Section):
    # Yesterday is provisional until today's log is in, so it has to outlive today.
    days: int | None = Field(default=None, ge=2, le=36_500)
