"""Thresholds of the quality checks."""

from typing import Annotated

from pydantic import Field

from footpath.settings.section import Section

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0)]


class Checks(Section):
    # Below these, shares and comparisons are noise, and their checks pass.
    min_requests: Count = 100
    min_usual_requests: Count = 500
    min_hourly_requests: Count = 30

    max_rejected_share: Share = 0.2
    warn_rejected_share: Share = 0.01
    max_future_share: Share = 0.5
    min_volume_ratio: float = Field(default=0.33, ge=0)
    max_volume_ratio: float = Field(default=5, ge=1)
    max_missing_hours: Count = 0
    max_error_share: Share = 0.1
    max_refused_share: Share = 0.6
    min_referrer_ratio: Share = 0.1
    max_proxy_share: Share = 0.5
    max_collapsed_share: Share = 0.8
    max_robot_share: Share = 0.98
    max_shared_share: Share = 0.2
    max_unlogged_share: Share = 0.25
