"""One entry of sites.yaml."""

import re
from datetime import date, datetime, time
from typing import Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import Field, field_validator, model_validator

from footpath.settings.checks import Checks
from footpath.settings.clients import Clients
from footpath.settings.goals import Goal
from footpath.settings.insights import Insights
from footpath.settings.listed import Listed
from footpath.settings.operations import Operations
from footpath.settings.pages import Pages
from footpath.settings.patterns import Patterns
from footpath.settings.profiles import Profiles
from footpath.settings.retention import Retention
from footpath.settings.robots import Robots
from footpath.settings.section import Section
from footpath.settings.sessions import Sessions


class Site(Section):
    name: str
    logs: Listed[str] = Field(min_length=1)
    hosts: Listed[str] = ()
    timezone: str = "UTC"
    format: str | None = None
    links: str | None = None
    clients: Clients = Clients()
    pages: Pages = Pages()
    robots: Robots = Robots()
    checks: Checks = Checks()
    goals: dict[str, Goal] = Field(default_factory=dict)
    sessions: Sessions = Sessions()
    patterns: Patterns = Patterns()
    insights: Insights = Insights()
    profiles: Profiles = Profiles()
    operations: Operations = Operations()
    retention: Retention = Retention()

    @field_validator("name")
    @classmethod
    def _fits_a_dag_id(cls, name: str) -> str:
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,99}", name) or ".." in name:
            raise ValueError("use up to 100 letters, digits, dots, dashes and underscores")
        return name

    @field_validator("hosts")
    @classmethod
    def _bare_hosts(cls, hosts: tuple[str, ...]) -> tuple[str, ...]:
        """People paste `https://Example.com/` where `example.com` is meant."""
        bare = [urlsplit(host if "//" in host else f"//{host.strip()}").hostname for host in hosts]
        if not all(host and not re.search(r"[\s,]", host) for host in bare):
            raise ValueError("list each host by itself, such as [example.com, www.example.com]")
        return tuple(sorted({host.rstrip(".").encode("idna").decode() for host in bare if host}))

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            return ZoneInfo(name).key
        except (KeyError, ValueError, OSError):
            raise ValueError(
                f"{name!r} is not a time zone; use a name such as Europe/Paris or UTC"
            ) from None

    @model_validator(mode="after")
    def _funnels_name_known_goals(self) -> Self:
        if unknown := sorted(set(self.insights.goals_used()) - set(self.goals)):
            raise ValueError(f"a funnel names the goal {unknown[0]}, which is not under `goals`")
        return self

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def today(self) -> date:
        return datetime.now(self.zone).date()

    def day_of(self, moment: int) -> date:
        return datetime.fromtimestamp(moment, self.zone).date()

    def moment(self, day: date, hour: int = 0) -> int:
        """When the site's clocks show this hour of this day, in seconds since 1970."""
        return int(datetime.combine(day, time(hour), self.zone).timestamp())
