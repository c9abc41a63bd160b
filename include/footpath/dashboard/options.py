"""The dashboard's pages, and what a reader can choose on them. Both are in the URL."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, StringConstraints, ValidationError, model_validator

from footpath.errors import FootpathError

PAGES = {
    "overview": "Overview",
    "flow": "Flow",
    "patterns": "Patterns",
    "funnels": "Funnels",
    "profiles": "Profiles",
    "improve": "Improve",
    "accuracy": "Accuracy",
    "quality": "Data quality",
}
REPEATED = ("step", "seen")

Text = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]
Day = Annotated[date, Field(ge=date(1970, 1, 1), le=date(2999, 12, 31))]


class Options(BaseModel):
    first: Day | None = Field(default=None, alias="from")
    last: Day | None = Field(default=None, alias="to")
    # Flow
    page: Text | None = None
    direction: Literal["next", "previous"] = "next"
    # Patterns
    window: int | None = None
    starts_at: Text | None = None
    through: Text | None = None
    avoids: Text | None = None
    ends_at: Text | None = None
    # Funnels
    funnel: Text | None = None
    step: list[Text] = []
    strict: bool = False
    channel: Text | None = None
    # Profiles
    seen: list[Text] = []

    @classmethod
    def parse(cls, pairs: Iterable[tuple[str, str]]) -> Self:
        """From a URL's query, in which a form sends its empty fields too."""
        filled = [(name, value.strip()) for name, value in pairs if value.strip()]
        lists = {key: [value for name, value in filled if name == key] for key in REPEATED}
        try:
            return cls.model_validate(dict(filled) | lists)
        except ValidationError as error:
            fault = error.errors()[0]
            where = f"“{fault['loc'][0]}” in the address: " if fault["loc"] else ""
            raise FootpathError(where + fault["msg"].removeprefix("Value error, ")) from None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.first and self.last and self.first > self.last:
            raise ValueError(f"The first day, {self.first}, is after the last, {self.last}.")
        return self

    def dates(self) -> dict[str, Any]:
        """What stays chosen from page to page."""
        return {"from": self.first, "to": self.last}
