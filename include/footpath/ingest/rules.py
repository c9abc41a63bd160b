"""The few settings that must act at ingest, because what they leave out is not stored."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from footpath.settings.queries import kept_pair
from footpath.settings.site import Site

# Raise it when a release reads the same line differently: files that are still there reload.
VERSION = 1


@dataclass(frozen=True)
class Rules:
    """How a line becomes a request. Sites that agree on these can share the work."""

    format: str | None
    kept_pair: str
    trusted_proxies: tuple[str, ...]
    id_field: str | None
    address_hosts: tuple[str, ...]  # The site's hosts that are IP addresses, and no secret.

    @classmethod
    def of(cls, site: Site) -> Self:
        return cls(
            site.format,
            kept_pair(site.pages),
            site.clients.trusted_proxies,
            site.clients.id_field,
            tuple(host for host in site.hosts if ":" in host or host.replace(".", "").isdigit()),
        )


# These matter only to a file that logs hosts, or times without an offset.
OPTIONAL = {"hosts", "timezone"}


def recorded(site: Site) -> dict[str, Any]:
    """The settings that a file is loaded under, as JSON holds them."""
    values = {"version": VERSION, "hosts": site.hosts, "timezone": site.timezone}
    values |= asdict(Rules.of(site))
    return {name: list(v) if isinstance(v, tuple) else v for name, v in values.items()}
