"""Who the visitor is."""

from ipaddress import ip_network

from pydantic import field_validator

from footpath.settings.listed import Listed
from footpath.settings.section import Section


class Clients(Section):
    trusted_proxies: Listed[str] = ()  # Besides private networks and the big CDNs.
    id_field: str | None = None

    @field_validator("trusted_proxies")
    @classmethod
    def _networks(cls, networks: tuple[str, ...]) -> tuple[str, ...]:
        try:
            return tuple(sorted({str(ip_network(net.strip(), strict=False)) for net in networks}))
        except ValueError:
            raise ValueError("list networks, such as [203.0.113.0/24, 2001:db8::/32]") from None
