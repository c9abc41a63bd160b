"""Who the visitor is."""

import re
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

    @field_validator("id_field")
    @classmethod
    def _in_nginxs_words(cls, name: str | None) -> str | None:
        """People write it as their log format does."""
        name = re.sub(r"^(?:cookie[:.](.+)|%\{(.+)\}C)$", r"cookie_\1\2", (name or "").strip())
        name = re.sub(r"^%\{(.+)\}.$", r"\1", name.removeprefix("$"))
        return "remote_user" if name == "%u" else name or None
