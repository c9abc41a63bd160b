"""How paths are reconstructed."""

from footpath.settings.section import Section


class Sessions(Section):
    method: str = "auto"
