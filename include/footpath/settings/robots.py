"""How robots are treated."""

from footpath.settings.section import Section


class Robots(Section):
    exclude: bool = True
