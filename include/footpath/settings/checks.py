"""Thresholds of the quality checks."""

from footpath.settings.section import Section


class Checks(Section):
    pass
