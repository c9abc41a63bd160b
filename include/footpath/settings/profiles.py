"""How profiles and link suggestions are built."""

from footpath.settings.section import Section


class Profiles(Section):
    pass
