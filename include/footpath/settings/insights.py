"""Saved filters and funnels."""

from footpath.settings.section import Section


class Insights(Section):
    pass
