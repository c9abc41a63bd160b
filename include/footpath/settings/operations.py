"""How Airflow runs the site."""

from pydantic import Field

from footpath.settings.section import Section


class Operations(Section):
    owner: str = Field(default="footpath", min_length=1, max_length=100)
    hour: int = Field(default=0, ge=0, le=23)
    retries: int = Field(default=4, ge=0, le=20)
    retry_seconds: int = Field(default=30, ge=1, le=3600)
    timeout_minutes: int = Field(default=360, ge=1, le=10_080)
    # The site needs attention after this many days with no new request. None: never.
    quiet_days: int | None = Field(default=3, ge=1, le=3650)
