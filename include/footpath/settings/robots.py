"""How robots are told from people."""

from typing import Annotated

from pydantic import Field

from footpath.settings.listed import Listed
from footpath.settings.section import Section

AgentText = Annotated[str, Field(min_length=1)]


class Robots(Section):
    exclude: bool = True
    agents: Listed[AgentText] = ()  # An agent that holds one of these texts is a robot's,
    people: Listed[AgentText] = ()  # or a person's, whatever it does.
    behaviour: bool = True  # False: judge by the agent alone.
    expect_assets: bool | None = None  # None: find out each day whether browsers load assets.
