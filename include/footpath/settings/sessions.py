"""How paths are reconstructed."""

from typing import Literal

from footpath.settings.section import Section


class Sessions(Section):
    method: Literal[
        "auto",
        "referrer",
        "smart-sra-referrer",
        "learned",
        "smart-sra",
        "navigation",
        "duration",
        "page-stay",
    ] = "auto"
