"""How pages are named."""

from footpath.settings.listed import Listed
from footpath.settings.section import Section


class Pages(Section):
    keep_query: Listed[str] = ()
