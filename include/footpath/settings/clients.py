"""Who the visitor is."""

from footpath.settings.listed import Listed
from footpath.settings.section import Section


class Clients(Section):
    trusted_proxies: Listed[str] = ()
    id_field: str | None = None
