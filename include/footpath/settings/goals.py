"""Requests that a site counts as goals."""

from footpath.settings.section import Section


class Goal(Section):
    url: str
