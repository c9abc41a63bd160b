"""Saved filters and funnels. Their values are text as the SQL functions take it."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from footpath.settings.section import Section

MOST_STEPS = 20
GOAL = "goal:"


def _joined_by(separator: str) -> BeforeValidator:
    def join(value: Any) -> Any:
        if not isinstance(value, list | tuple):
            return value
        return separator.join(
            " | ".join(map(str, each)) if isinstance(each, list) else str(each) for each in value
        )

    return BeforeValidator(join)


def _checked(most_steps: int, *other_starts: str) -> AfterValidator:
    def check(text: str) -> str:
        steps = [step.strip() for step in text.split(">")]
        if len(steps) > most_steps:
            raise ValueError(f"{text!r} has {len(steps)} steps; at most {most_steps} can go here")
        for step in steps:
            for page in map(str.strip, re.split(r"(?<!\\)\|", step)):
                if not page.startswith(("/", "*", "http://", "https://", *other_starts)):
                    raise ValueError(f"{page!r} must start with / or *, as in /blog/* or *.html")
        return " > ".join(steps)

    return AfterValidator(check)


Choice = Annotated[str, _joined_by(" | "), _checked(1)]
Choices = Annotated[str, _joined_by(" > "), _checked(MOST_STEPS)]
Steps = Annotated[str, _joined_by(" > "), _checked(MOST_STEPS, GOAL)]


class Filter(Section):
    starts_at: Choice | None = None
    through: Choices | None = None
    avoids: Choice | None = None
    ends_at: Choice | None = None

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if not (self.starts_at or self.through or self.avoids or self.ends_at):
            raise ValueError("give at least one of starts_at, through, avoids and ends_at")
        return self


class Funnel(Section):
    steps: Steps
    strict: bool = False
    channel: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _steps_alone(cls, funnel: Any) -> Any:
        return {"steps": funnel} if isinstance(funnel, str | list) else funnel


class Insights(Section):
    filters: dict[str, Filter] = Field(default_factory=dict)
    funnels: dict[str, Funnel] = Field(default_factory=dict)

    def goals_used(self) -> set[str]:
        steps = " > ".join(funnel.steps for funnel in self.funnels.values())
        return {name.strip() for name in re.findall(rf"(?:^|[>|])\s*{GOAL}([^>|]*)", steps)}
