"""Requests that a site counts as goals."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from footpath.settings.listed import Listed
from footpath.settings.pages import Template
from footpath.settings.section import Section

Method = Annotated[
    Literal["GET", "POST", "HEAD", "PUT", "DELETE", "PATCH", "OPTIONS"],
    BeforeValidator(lambda method: str(method).upper()),
]


class Goal(Section):
    url: Template
    method: Listed[Method] = ()  # Empty: any but HEAD and OPTIONS, which do nothing.
    status: Listed[Annotated[int, Field(ge=100, le=599)]] = ()  # Empty: any success.

    @model_validator(mode="before")
    @classmethod
    def _url_alone(cls, goal: Any) -> Any:
        return {"url": goal} if isinstance(goal, str) else goal
